"""Tracking how far a denial, a condition, an order or a subject reaches through the parts of a statement."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from chartcite.composing.frames import category
from chartcite.composing.nouns import (
    subject_head,
)
from chartcite.composing.parts import DENIALS, Part
from chartcite.composing.patterns import fits, match_end
from chartcite.composing.predicates import finite_verb
from chartcite.composing.subjects import Setting
from chartcite.composing.words import END, Word, skip, word_at

CONDITIONS = ("if", "unless", "when", "once", "until", "should")


@dataclass
class Scope:
    """What the earlier parts still govern."""

    denied: bool = False
    hedged: bool = False
    unsettled: bool = False
    ordered: bool = False
    prose: bool = False
    governed: bool = False
    in_condition: bool = False
    """The last part ended in a condition, whose list may go on."""
    other_person: Word = END
    """Someone other than the patient who opened an earlier part, and of whom the later ones may be said."""
    subject: Word = END
    infinitive: bool = False
    """The last clause has a bare verb, so that a later one may be next in its list and no order."""


def widen(scope: Scope, part: Part) -> None:
    words = part.words
    keys = [word.key for word in words]
    denials = [at for at, key in enumerate(keys) if key in DENIALS]
    if denials:
        after = words[denials[-1] + 1 :]
        scope.denied = bool(after) and not any(word.key in ("or", "nor") for word in after)
        scope.denied &= keys[denials[-1]] not in ("not", "never") or not _is_closed_denial(after)
    elif "or" in keys or "nor" in keys or part.is_clause:
        scope.denied = False
    own = part.own_words
    hedge = max((at for at, word in enumerate(own) if word.among("hedging")), default=-1)
    ends_in_noun = own[-1].tag == "word" and all(word.tag != "prep" for word in own[hedge + 3 :])
    scope.hedged = ends_in_noun and (0 <= hedge < len(own) - 1 or (part.hedged and not part.is_clause))
    opener = own[own[0].tag == "det" and len(own) > 1]
    if opener.is_person or opener.key in ("he", "she"):
        is_patient = opener.tag == "pron" or opener.key == "patient" or "-year-old" in opener.text
        scope.other_person = END if is_patient else opener
    scope.unsettled |= any(word.among("unsettled", "aims") for word in words)
    scope.ordered |= part.role == "order"
    scope.prose |= part.role == "clause" and (words[0].tag in ("det", "pron") or words[0].is_person)
    scope.governed |= word_at(words, skip(words, 0, "adv")).key in CONDITIONS or ":" in keys or part.mark == ":"
    is_warning = part.role == "order" and any(
        match_end(words, "* ..#finding|@measures", at) for at, key in enumerate(keys) if key in ("when", "until", "for")
    )
    scope.in_condition = part.role != "opening" and (is_warning or "if" in keys[1:] or "unless" in keys[1:])
    if part.is_clause:
        scope.subject = words[0] if words[0].tag == "pron" else subject_head(words[: finite_verb(words) or 1])
        scope.infinitive = part.role == "clause" and any(
            word.can_be("base") and (before.key == "to" or before.among("modals") or at == finite_verb(words))
            for at, (before, word) in enumerate(pairwise(words), 1)
        )


def is_new_matter(words: Sequence[Word], previous: Part, rest: Sequence[Part]) -> bool:
    """True for what cannot be one more item of a denied list: "No dizziness, pulse 70", "No mass, CT in 6 months"."""
    if any(word.key in ("or", "nor", "than") for part in rest for word in part.words):
        return False
    if words[0].tag == "num" and all(word.tag != "num" for word in previous.words):
        return True
    if previous.words[0].key == "no" and match_end(words, "@patient_states $"):
        return True
    kind = category(words)
    is_unlike = kind != "finding" and kind != category(previous.words[-1:])
    return bool(fits(words, "after_denial")) or (is_unlike and bool(kind) and any(word.tag == "num" for word in words))


def may_be_listed(part: Part, previous: Part) -> bool:
    """False for a part that is plainly of another kind than the one before: "Possible pneumonia, azithromycin"."""
    kinds = {category(part.words), category(previous.words[-1:])}
    is_unlike = (len(kinds) > 1 and "" not in kinds and "finding" in kinds) or bool(fits(part.words, "after_denial"))
    return part.mark == "," and not part.link and not is_unlike


def suits_subject(words: Sequence[Word], scope: Scope) -> bool:
    """True if the last clause's subject can be this verb's too. In "Hemoglobin stable, skipped a dose" it cannot."""
    verb = word_at(words, skip(words, 0, "adv", "aux"))
    if scope.subject.is_person and scope.subject.key not in ("it", "there"):
        is_staff = scope.subject.key in ("we", "i", "team") or scope.subject.among("services", "roles")
        is_anothers = verb.can_be("third", "past", of="patient") if is_staff else verb.can_be("past", of="team")
        return not (is_anothers or match_end(words, "@modals be"))
    is_own = word_at(words, skip(words, 0, "adv")).tag == "aux" or verb.can_be("third", "past", of="course active")
    is_own &= not verb.can_be("past", of="team")
    return is_own and not scope.ordered and not match_end(words, "had|has|got|took|needs|needed")


def may_be_future(words: Sequence[Word], setting: Setting) -> bool:
    keys = [word.key for word in words]
    if setting.plan and any(key in ("out", "off", "back") for key in keys):
        return True
    is_timed = any(
        match_end(words, "at|in :num ..weeks|months !ago&!of", at) for at, key in enumerate(keys) if key in ("at", "in")
    )
    arranged = any(
        word.base
        in (
            "schedule",
            "plan",
            "order",
            "recommend",
            "advise",
            "hold",
            "defer",
            "book",
            "expect",
            "teach",
            "tell",
            "instruct",
            "warn",
        )
        for word in words
    )
    return not arranged and (
        is_timed or any(key in ("tomorrow", "tonight", "if", "unless", "once", "when") for key in keys)
    )


def _is_closed_denial(after: Sequence[Word]) -> bool:
    """ "Not indicated" denies nothing further, whereas "not taking aspirin" may open a list."""
    return len(after) == 1 and (after[0].can_be("participle") or after[0].among("states"))
