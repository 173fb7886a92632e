"""Supplying the "was" that a note leaves out: "Drain removed", "Graft patent", "Sodium 128"."""

from collections.abc import Sequence
from itertools import pairwise

from chartcite.composing.lexicon import is_plural
from chartcite.composing.nouns import (
    ISSUED,
    is_measure,
    is_plural_subject,
    is_subject,
    is_time,
    subject_head,
    takes_object,
)
from chartcite.composing.predicates import is_passive
from chartcite.composing.words import Word, inserted, skip, word_at

_MAX_SUBJECT_WORDS = 9
_COMPARISONS = ("less", "greater", "more", "about", "approximately", "above", "below", "over", "under", "up", "down")


def with_copula(words: Sequence[Word], *, passives: bool = True, states: bool = True) -> list[Word] | None:
    """A subject and what is said of it, joined by "was" or "were"; None if the words are not plainly that."""
    for position in range(1, min(len(words), _MAX_SUBJECT_WORDS + 1)):
        start = skip(words, position - 1, "adv", step=-1) + 1
        start -= start > 2 and words[start - 1].key in ("all", "both")
        subject = words[:start]
        if not is_subject(subject):
            continue
        passive = passives and is_passive(words, position, subject)
        if (
            words[position].key == "from"
            and (is_measure(subject[-1]) or subject[-1].key == "pain")
            and word_at(words, position + 2).key == "to"
        ):
            return inserted(words, start, "went")
        if is_measure(subject[-1]) and _falls(words[position : position + 3]):
            return inserted(words, start, "went from")
        if words[position].text == "=" and subject[-1].among("measures") and word_at(words, position + 1).tag == "num":
            return inserted([*subject, *words[position + 1 :]], start, "were" if is_plural_subject(subject) else "was")
        if passive or (states and _is_state(words, position)) or _is_value(words, position, subject):
            if _has_second_predicate(words, position):
                return None
            is_current = (
                any(word.key in ("now", "currently") for word in words[start:position])
                or words[position].key == "being"
            )
            if is_current or (not passive and any(word.key in ("goal", "target") for word in subject)):
                return inserted(words, start, "are" if is_plural_subject(subject) else "is")  # A goal still stands.
            return inserted(words, start, "were" if is_plural_subject(subject) else "was")
    is_issued = word_at(words, 0).key in ISSUED and word_at(words, 1).key in ("for", "to")
    if passives and is_issued and words[-1].key in ("provided", "given", "sent", "placed", "written", "issued"):
        return inserted(words, len(words) - 1, "were" if is_plural(words[0].key) else "was")
    return None


def _falls(words: Sequence[Word]) -> bool:
    """ "31 to 22" cannot be a range."""
    numbers = [float(word.key) for word in words[::2] if word.key.replace(".", "", 1).isdecimal()]
    return word_at(words, 1).key == "to" and len(numbers) == 2 and numbers[0] > numbers[1]


def _is_state(words: Sequence[Word], position: int) -> bool:
    word, after = words[position], word_at(words, position + 1)
    ends = after.tag in ("mark", "prep", "conj", "sub", "aside", "adv") or is_time(words, position + 1)
    if word.key in ("out", "off", "back"):
        return (
            after.key in ("on", "by")
            or (after.key == "at" and word_at(words, position + 2).tag == "num")
            or (word.key == "back" and after.key == "to" and is_measure(words[position - 1]))
            or word_at(words, position + 2).key in ("baseline", "normal")
            or is_time(words, position + 1)
        )
    if word.key in ("likely", "unlikely") and after.key == "to":
        return False  # It looks ahead, so "was" would be wrong.
    if word.key == "at":
        return after.key in ("goal", "target", "baseline") and words[position - 1].tag == "adv"
    if word.key == "being":
        return after.can_be("participle", of="passive either")
    if word.key == "within":
        return after.key == "normal"
    if word.key == "in":
        return after.key == "place" or (after.key == "good" and word_at(words, position + 2).key == "position")
    if word.can_be("ing", of="patient others") and subject_head(words[:position]).is_person:
        return not word.is_finding
    if word.can_be("ing", of="course") and word.key not in ("bleeding", "lasting", "ranging", "radiating", "running"):
        return ends and word.key not in ("resulting", "depending", "appearing", "looking", "going", "coming")
    return ends and word.is_state and word.key != "due" and (word.key != "likely" or after.tag != "adv")


def _is_value(words: Sequence[Word], position: int, subject: Sequence[Word]) -> bool:
    """A test and its number. "Calcium 500 mg daily" is a dose, and "2 units" a count."""
    word, head = words[position], subject[-1]
    if any(part.key == "and" for part in subject) and not is_measure(subject[0]):
        return False  # "Hemoptysis and creatinine 5.2"
    is_unnamed = not (head.kind or head.is_finding or head.is_treatment or head.is_person or head.among("definite"))
    is_reading = (
        word.tag == "num"
        and word.key.endswith("%")
        and "-" not in word.key
        and word_at(words, position + 1).tag in ("mark", "prep")
    )
    is_graded = (
        head.among("definite") and word.tag == "num" and (words[position - 1].key == "now" or word.key.endswith("/5"))
    )
    if any(part.tag in ("prep", "num") for part in subject) or not (
        is_measure(head) or is_graded or (is_unnamed and is_reading)
    ):
        return False
    if word.key in ("up", "down") and word_at(words, position + 1).tag == "mark":
        return True
    if word.key == "in":
        return any(part.tag == "num" and part.key.endswith("0s") for part in words[position + 1 : position + 3])
    if word.key in _COMPARISONS:
        return any(part.tag == "num" for part in words[position + 1 : position + 4])
    is_dose = any(
        part.key in ("daily", "mouth", "tablet", "given", "iv")
        or part.text in ("mg", "g", "grams", "mEq", "milliequivalents")
        for part in words[position:]
    )
    return word.tag == "num" and not is_dose and not word_at(words, position + 1).among("time_units")


def _has_second_predicate(words: Sequence[Word], position: int) -> bool:
    """In "Mass seen on CT benign" the first candidate only describes the subject."""
    for word, after in pairwise(words[position + 1 :]):
        if after.tag in ("sub", "conj") or word.tag in ("sub", "conj") or word.key in ("that", "as", "until", "to"):
            break
        if word.tag in ("word", "adv") and after.can_be("past", of="active others") and not after.can_be("base"):
            return True  # "CT done for pain also served as restaging"
    for later in range(position + 2, len(words)):
        word, before = words[later], word_at(words, skip(words, later - 1, "adv", step=-1))
        if word.tag in ("sub", "conj") or word.key in ("with", "as", "that", "be", "for", "after"):
            return False
        done = word.can_be("participle", of="passive") and not takes_object(words, later) and not word.can_be("base")
        if before.tag == "word" and (done or (word.among("states") and word_at(words, later + 1).tag == "mark")):
            return True
    return False
