"""Making a telegraphic statement into a sentence, one comma-separated part at a time.

A part is completed only where its words settle the verb. A part that may belong to a list, a denial, an order or a
condition stays exactly as it is, and a statement with no clause at all gets a frame that asserts nothing new.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from chartcite.composing.frames import as_said, existence, in_frame, is_plain_phrase, time_opening
from chartcite.composing.linking_verbs import with_is_to, with_means, with_showed
from chartcite.composing.parts import DENIALS, Part, joined_parts, split_parts
from chartcite.composing.predicates import finite_verb, with_copula
from chartcite.composing.prose import is_inverted_condition, is_prose
from chartcite.composing.subjects import Setting, as_plan, is_order, with_subject
from chartcite.composing.words import Word, inserted, skip, word_at

_SUBORDINATING = ("as", "since", "before", "after", "until")
_ADVICE = ("take", "call", "go", "seek", "come", "stand", "apply", "keep", "avoid", "contact")
_JUDGEMENTS = ("felt", "thought", "attributed", "presumed")


@dataclass
class _Scope:
    """What the earlier parts still govern."""

    denied: bool = False
    unsettled: bool = False
    ordered: bool = False
    prose: bool = False


def complete(words: Sequence[Word], setting: Setting) -> list[Word] | None:
    """The statement with its missing subjects and verbs; None if it opens with something that needs a frame."""
    parts = _completed_parts(words, setting)
    first = next((part for part in parts if part.role != "opening"), parts[0])
    if first.role not in ("order", "completed") and is_prose(words):
        return list(words)
    if not first.is_clause and _is_conditional_advice(words):
        return _as_advice(words, setting)
    if first.role == "order" and any(word.key == "not" for word in first.words[:6]) and first is not parts[-1]:
        # "Do not drive, call us": after "The advice is not to", the "not" would seem to govern both.
        return _as_advice(words, setting)
    if first.role == "order" and sum(word.tag in ("det", "pron") for word in words) > 2:
        return [word for part in parts for word in (*part.joint, *part.words)]
    return joined_parts(parts) if first.is_clause else list(words) if _is_divided_clause(parts) else None


def _as_advice(words: Sequence[Word], setting: Setting) -> list[Word]:
    return list(words) if setting.reader_is_patient else inserted(words, 0, f"the advice {setting.tense}:")


def _is_conditional_advice(words: Sequence[Word]) -> bool:
    """ "If tingling recurs take two tablets"."""
    return word_at(words, 0).key == "if" and any(
        word.key in _ADVICE and before.key != "to" and before.tag not in ("det", "aux", "pron", "prep")
        for before, word in pairwise(words[1:])
    )


def framed(words: Sequence[Word], setting: Setting, *, again: bool = False) -> list[Word]:
    """The statement after a frame: one that takes it as its object if it is a noun phrase, else "The note says:"."""
    parts = _completed_parts(words, setting)
    main = next((part for part in parts if part.role != "opening"), parts[0])
    lead = time_opening(main.words)
    phrase = main.words[lead:]
    rest_reads = all(
        part.role != "other" or part.link or is_plain_phrase(part.words, or_trailing=True)
        for part in parts
        if part is not main
    )
    opens_well = main is parts[0] or _is_short_opening(parts[0].words)
    may_be_subject = any(part.role == "clause" and not part.link for part in parts[1:4]) and existence(
        phrase or words, words, setting
    )
    if may_be_subject or not (opens_well and rest_reads and is_plain_phrase(phrase)):
        return as_said(joined_parts(parts, link=False), setting, again=again)
    main.words, main.role = [*main.words[:lead], *in_frame(phrase, words, setting, again=again)], "completed"
    return joined_parts(parts)


def _is_short_opening(words: Sequence[Word]) -> bool:
    if any(word.is_treatment for word in words):
        return False  # "On warfarin" is a statement, not a time.
    return len(words) <= 5 and word_at(words, 0).key in ("on", "at", "by", "overall", "today", "overnight", "initially")


def is_noun_phrase(words: Sequence[Word]) -> bool:
    """True if the words open with something that can be a verb's object, and not with a statement."""
    parts = _completed_parts(words, Setting())
    return (
        parts[0].role == "other"
        and not (len(words[0].key) == 1 and words[0].text.endswith("."))  # A specimen's letter
        and not is_prose(words)
        and not _is_divided_clause(parts)
        and is_plain_phrase(parts[0].words)
    )


def _completed_parts(words: Sequence[Word], setting: Setting) -> list[Part]:
    parts, scope = split_parts(words), _Scope()
    for position, part in enumerate(parts):
        earlier = parts[:position] if position < 3 else parts[position - 3 : position]
        if part.link in ("so", "but", "however", "though", "although", "because"):
            scope.denied = False
        _complete(part, earlier, scope, setting)
        keys = {word.key for word in part.words}
        if keys & {"or", "nor"} and not keys.intersection(DENIALS):
            scope.denied = False
        elif keys.intersection(DENIALS):
            last = max(at for at, word in enumerate(part.words) if word.key in DENIALS)
            after = part.words[last + 1 :]
            scope.denied = bool(after) and not any(word.key in ("or", "nor") for word in after)
        scope.unsettled |= any(word.among("unsettled", "aims") for word in part.words)
        scope.ordered |= part.role == "order"
        scope.prose |= part.role == "clause" and (part.words[0].tag in ("det", "pron") or part.words[0].is_person)
    return parts


def _complete(part: Part, earlier: Sequence[Part], scope: _Scope, setting: Setting) -> None:
    words = part.words
    if not words:
        return
    opens = all(before.role == "opening" for before in earlier)
    previous = earlier[-1] if earlier else None
    if is_order(words) and (opens or (not scope.prose and not scope.denied) or part.link == "so"):
        part.role = "other" if scope.ordered and part.link != "so" else "order"
        part.words = words if part.role == "other" else as_plan(words, setting)
        return
    follows_prose = scope.prose and part.link != "so"
    shares_subject = previous is not None and part.link in ("and", "but", "then") and not opens
    may_add_subject = opens or not (follows_prose or shares_subject or scope.denied)
    if may_add_subject and (supplied := with_subject(words, setting)):
        is_past = any(word.key == "was" for word in supplied[:4])
        after_clause = previous is not None and (previous.is_clause or previous.role == "relative")
        is_bare_this = supplied[0].key == "this" and not part.link and not opens
        if is_bare_this and after_clause and words[0].key in _JUDGEMENTS and not (scope.unsettled or scope.ordered):
            part.words, part.role = inserted(supplied[1:], 0, "which"), "relative"
            return
        describes = is_bare_this and (is_past or not after_clause)
        if opens or not (describes or (is_past and (scope.unsettled or scope.ordered))):
            part.words, part.role = supplied, "completed"
            return
    lead = time_opening(words)
    subordinate = words[0].tag == "sub" or word_at(words, skip(words, 0, "adv")).key in _SUBORDINATING
    subordinate |= is_inverted_condition(words)
    if not subordinate and (concluded := with_means(words)):
        part.words, part.role = concluded, "completed"
    elif subordinate or (words[0].tag == "prep" and not lead and finite_verb(words) is None):
        part.role = "opening" if opens else "other"
    elif finite_verb(words) is not None:
        part.role = "clause"
    elif all(word.tag == "adv" for word in words) or words[0].key in ("overall", "regardless", "again"):
        part.role = "opening" if opens else "other"
    elif not follows_prose and (joined := _with_verb(words[lead:], previous, part.link, scope, setting)):
        part.words, part.role = [*words[:lead], *joined], "completed"
    elif lead and may_add_subject and (supplied := with_subject(words[lead:], setting)):
        part.words, part.role = [*words[:lead], *supplied], "completed"
    elif lead == len(words) and opens:
        part.role = "opening"
    elif part.link == "so" and words[0].kind == "drug" and not scope.unsettled:
        part.words, part.role = inserted(words, 0, "the treatment chosen was"), "completed"
    elif (
        part.link == "so"
        and words[0].key == "no"
        and not scope.unsettled
        and (there := existence(words, words, setting))
    ):
        part.words, part.role = inserted(words, 0, there), "completed"


def _with_verb(
    words: Sequence[Word], previous: Part | None, link: str, scope: _Scope, setting: Setting
) -> list[Word] | None:
    if not words:
        return None
    if planned := with_is_to(words):
        return planned
    if scope.unsettled or scope.ordered or _may_be_future(words, setting):
        return None
    if scope.denied and any(word.key in ("or", "and", "present") for word in words):
        return None
    in_list = previous is not None and previous.role == "other" and link in ("", "and") and bool(previous.words)
    if previous and in_list and not scope.denied and all(word.tag in ("word", "det") for word in previous.words):
        return None  # "Aspirin, Plavix held": the verb may belong to both.
    cautious = (scope.denied or in_list) and words[0].key != "no"
    # "Paracetamol regular" under a plan and "patient flat" after an instruction say what is to be, not what was.
    instructs = (setting.plan and any(word.is_treatment for word in words[:2])) or (in_list and words[0].is_person)
    return with_copula(words, passives=not cautious, states=not instructs) or (
        None if setting.plan else with_showed(words)
    )


def _may_be_future(words: Sequence[Word], setting: Setting) -> bool:
    keys = [word.key for word in words]
    if setting.plan and any(key in ("out", "off", "back") for key in keys):
        return True
    arranged = any(word.base in ("schedule", "plan", "order", "recommend", "advise", "hold", "defer") for word in words)
    return not arranged and any(key in ("tomorrow", "tonight", "if", "unless", "once", "when") for key in keys)


def _is_divided_clause(parts: Sequence[Part]) -> bool:
    """True if commas part a subject from its verb: "The mass, a cyst, was drained", "Hair, skin and nails are dry"."""
    for position, part in enumerate(parts[1:], 1):
        first = word_at(part.words, 0)
        if not part.link and first.tag == "aux" and first.key not in ("will", "would", "should", "can", "may"):
            return True
        if position > 1 and word_at(parts[0].words, 0).tag == "det" and first.can_be("past", "third"):
            return True
        if position == 2 and word_at(parts[1].words, 0).key in ("along", "together", "including", "which"):
            return first.can_be("past", "third", of="active course")
        if part.role == "clause":
            subject = part.words[: finite_verb(part.words) or 0]
            listed = (part.link == "and" and position > 1) or any(word.key in ("and", "or") for word in subject)
            return listed and all(before.role == "other" and len(before.words) <= 6 for before in parts[:position])
    return False
