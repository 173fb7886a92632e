"""Making a chain of parts into sentences that are grammatical by construction.

Each sentence is built round a clause or a framed noun phrase. The parts after it join it as clauses, list items or a
short aside in brackets, or else start the next sentence. What cannot be read at all is quoted after "The note says:".
No sentence ends where a condition or a denial may still reach.
"""

from collections.abc import Sequence

from chartcite.composing.fragments import completed_parts
from chartcite.composing.frames import as_said, category, in_frame
from chartcite.composing.joints import is_list_item, joined
from chartcite.composing.linking_verbs import after_age
from chartcite.composing.parts import Part
from chartcite.composing.patterns import fits, match_end
from chartcite.composing.predicates import finite_verb
from chartcite.composing.prose import is_prose
from chartcite.composing.subjects import Setting
from chartcite.composing.words import Word, inserted, read_words, word_at

_MOST_CLAUSES = 3


def as_sentences(words: Sequence[Word], setting: Setting, frame: Sequence[Word] = ()) -> list[list[Word]]:
    """The statement as whole sentences. `frame` stands before an opening noun phrase, in place of a neutral one."""
    if any(word.text == "→" for word in words) and not is_prose(words):
        return [[*frame, *inserted(words, 0, "")] if frame else as_said(words)]
    words = after_age(words)
    parts = completed_parts(words, setting)
    if _is_divided_clause(parts):
        return [list(words)]
    if _head(parts).role not in ("order", "completed") and not _opens_in_shorthand(parts) and is_prose(words):
        _respect_prose(parts)
    runs: list[list[Part]] = [[]]
    for position, part in enumerate(parts):
        if runs[-1] and _starts_sentence(runs[-1], part, parts[position + 1 : position + 7]):
            part.joint, part.written = _without_marks(part.joint), _without_marks(part.written)
            runs.append([])
        runs[-1].append(part)
    runs = [piece for run in runs for piece in _without_unreadable_end(run)]
    return [_sentence(run, words, setting, frame if run is runs[0] else ()) for run in runs]


def has_clause(words: Sequence[Word]) -> bool:
    """True if the words open with a statement, or with one that lacks only its subject or verb."""
    parts = completed_parts(words, Setting())
    return _head(parts).is_clause or is_prose(words) or _is_divided_clause(parts)


def is_noun_phrase(words: Sequence[Word]) -> bool:
    """True if the words open with something that can be a verb's object, and not with a statement."""
    parts = completed_parts(words, Setting())
    is_specimen = len(words[0].key) == 1 and words[0].text.endswith(".")
    is_plain = parts[0].role == "phrase" and not (parts[0].joint or is_specimen or fits(words, "openings"))
    return is_plain and not is_prose(words) and not _is_divided_clause(parts)


def is_list(words: Sequence[Word]) -> bool:
    """True for noun phrases alone, with whatever trails them."""
    parts = completed_parts(words, Setting())
    return is_noun_phrase(words) and all(part.role in ("phrase", "trailing") for part in parts)


def as_list(words: Sequence[Word]) -> list[Word]:
    """Noun phrases of one kind with "and" before the last. Any other words stay as they are."""
    parts = completed_parts(words, Setting())
    kinds = {category(part.words) if part.role == "phrase" and not part.link else "" for part in parts}
    if len(parts) < 2 or len(kinds) > 1 or "" in kinds or any(part.mark not in ("", ",") for part in parts):
        return list(words)
    return joined(parts) or list(words)


def _head(parts: Sequence[Part]) -> Part:
    return next((part for part in parts if part.role != "opening"), parts[0])


def _without_marks(words: list[Word]) -> list[Word]:
    return inserted(words[word_at(words, 0).tag == "mark" :], 0, "")


def _opens_in_shorthand(parts: Sequence[Part]) -> bool:
    """True for a bare noun phrase before prose: "Ankle edema, which she noticed", "Scan 780 mL, so they drained it"."""
    first, *rest = parts
    if first.role != "phrase" or first.words[0].tag != "word":
        return False
    is_entry = word_at(first.words, 1).tag == "prep" or any(word.key == "if" for word in first.words[:5])
    if is_entry and category(first.words) and all(part.role == "trailing" for part in rest):
        return True
    if not rest:
        return False
    is_described = len(rest) == 1 and word_at(rest[0].words, 0).key in ("which", "who")
    return is_described or (len(first.words) <= 6 and any(word.tag == "num" for word in first.words))


def _respect_prose(parts: Sequence[Part]) -> None:
    """In a written-out sentence, only a comma splice, a bare "so" and a loose last part are mended."""
    head = _head(parts)
    for position, part in enumerate(parts):
        first, is_last = word_at(part.words, 0), part is parts[-1]
        is_loose = is_last and part.mark == "," and not part.link and first.tag == "word" and first.text.islower()
        is_loose &= part.role in ("completed", "predicate") or (part.role == "phrase" and bool(category(part.words)))
        is_loose &= position == 1 and head.role == "clause" and all(word.tag != "conj" for word in part.words)
        if part is head or (part.role == "opening" and position < parts.index(head)):
            part.role = "clause" if part is head else "opening"
            part.words = part.own_words
        elif not (part.role in ("clause", "order") or part.link == "so" or is_loose) or finite_verb(head.words) is None:
            part.role, part.words = "trailing", part.own_words


def _starts_sentence(run: Sequence[Part], part: Part, ahead: Sequence[Part]) -> bool:
    head, previous = _head(run), run[-1]
    leads_in = previous.role == "opening" or (previous.role == "trailing" and previous.link != "")
    leads_in |= previous.role == "trailing" and word_at(previous.words, 0).key in ("if", "when", "once", "unless")
    if leads_in or part.governed or part.link or not part.words:
        return False
    if part.is_clause and part.mark != ":":
        if not head.is_clause or part.mark == ";":
            return True
        is_simple = all(before.role in ("completed", "opening") and len(before.words) < 12 for before in [*run, part])
        if is_simple:
            return sum(before.is_clause for before in run) >= _MOST_CLAUSES
        is_listed = any(later.link == "and" and later.is_clause for later in ahead[:3])
        is_listed |= bool(match_end(previous.words[-2:], ":det :word&@modifiers|@states"))  # "A small, firm mass was"
        return not is_listed and all(word.key != "that" for word in previous.words)
    if part.denied or part.hedged or any(before.is_appended for before in [*run[1:], part]):
        return False
    if part.role == "phrase" and head.role != "other":
        return not is_list_item(previous, part, ahead) and not _is_aside(part)
    return part.role == "other" and head.role != "other" and not _is_aside(part)


def _without_unreadable_end(run: list[Part]) -> list[list[Part]]:
    """The run cut in two, if its start makes a sentence, so that only the rest has to be quoted."""
    if not _head(run).is_clause or joined(run):
        return [run]
    for at in reversed(range(1, min(len(run), 8))):
        part = run[at]
        is_free = (
            not (part.denied or part.hedged or part.governed or part.link)
            and part.role != "trailing"
            and run[at - 1].role != "opening"
        )
        if is_free and joined(run[:at]):
            part.joint, part.written = _without_marks(part.joint), _without_marks(part.written)
            return [run[:at], run[at:]]
    return [run]


def _is_aside(part: Part) -> bool:
    return part.fits_in_brackets and not (part.role == "phrase" and category(part.words))


def _sentence(run: Sequence[Part], statement: Sequence[Word], setting: Setting, frame: Sequence[Word]) -> list[Word]:
    head = _head(run)
    said = [word for part in run for word in part.written]
    is_led = all(map(_is_short_opening, run[: run.index(head)]))
    if head.role == "phrase" and is_led and not head.governed and (words := joined(run)):
        start = len(words) - len(joined(run[run.index(head) :]) or ()) + len(head.joint) + fits(head.words, "openings")
        phrase = [*frame, *inserted(words[start:], 0, "")] if frame else in_frame(words[start:], statement, setting)
        if word_at(phrase, 1).key == "note" and word_at(words, 0).tag == "prep":
            when = [word for word in words[:start] if word.text != ","]  # It dates the finding, not the note.
            return [*phrase[:3], *read_words(","), *inserted(when, 0, ""), *read_words(","), *phrase[3:]]
        if word_at(phrase, 1).key == "note" and start == 1 and words[0].tag == "adv":
            return [*phrase[:2], *inserted(words[:1], 0, ""), *phrase[2:]]
        return [*words[:start], *phrase]
    return (head.is_clause and joined(run)) or ([*frame, *inserted(said, 0, "")] if frame else as_said(said))


def _is_short_opening(part: Part) -> bool:
    """ "On admission", but not "on warfarin", which is a statement."""
    is_time = word_at(part.words, 0).key in (
        "on",
        "at",
        "by",
        "overall",
        "today",
        "overnight",
        "initially",
        "per",
        "after",
    )
    return is_time and len(part.words) <= 5 and not any(word.is_treatment for word in part.words)


def _is_divided_clause(parts: Sequence[Part]) -> bool:
    """True if commas part a subject from its verb: "The mass, a cyst, was drained", "Hair, skin and nails are dry"."""
    if _head(parts).is_clause or parts[0].role == "opening":
        return False
    for position, part in enumerate(parts[1:], 1):
        words = part.own_words
        first = word_at(words, 0)
        if not part.link and first.tag == "aux" and not first.among("modals") and position > 1:
            return True
        if position > 1 and word_at(parts[0].words, 0).tag == "det" and first.can_be("past", "third"):
            return True
        if position == 2 and word_at(parts[1].words, 0).key in ("along", "together", "including", "which", "who"):
            return first.can_be("past", "third") or first.tag == "aux"
        if part.role == "clause" and first.can_be("participle", of="passive") and word_at(words, 1).tag == "prep":
            return not first.can_be("base") and not any(before.is_clause for before in parts[:position])
        if first.key == "or" and finite_verb(words) and not any(before.is_clause for before in parts[:position]):
            return True
        if part.role == "clause":
            subject = words[: finite_verb(words) or 0]
            listed = (part.link == "and" and position > 1) or any(word.key in ("and", "or") for word in subject)
            return listed and all(not before.is_clause and len(before.words) <= 6 for before in parts[:position])
    return False
