"""Frames for a fragment that has no verb. Each asserts no more than the fragment did."""

from collections.abc import Sequence

from chartcite.composing.predicates import is_plural_subject
from chartcite.composing.subjects import Setting, is_order
from chartcite.composing.words import Word, inserted, skip, word_at

_DOSING = ("daily", "day", "nightly", "bedtime", "weekly", "needed", "hours")
_GENERAL = ("common", "expected", "normal", "usual", "rare", "can", "may", "must", "call", "means", "report", "return")
_DOUBTS = ("possible", "probable", "likely", "suspected", "presumed", "versus", "vs", "rule", "or", "risk")


def in_frame(phrase: Sequence[Word], statement: Sequence[Word], setting: Setting, *, again: bool) -> list[Word]:
    """A noun phrase of `statement` as a clause. `again` varies the wording."""
    nouns = _nouns(phrase)
    planned = setting.plan or any(word.among("unsettled") for word in statement)
    after = phrase[len(nouns) :]
    if nouns[-1].kind == "procedure" and phrase[0].key != "no" and not planned and time_opening(after):
        return inserted(phrase, len(nouns), "were performed" if is_plural_subject(nouns) else "was performed")
    if frame := existence(phrase, statement, setting):
        return inserted(phrase, 0, frame)
    treats = any(word.is_treatment for word in nouns)
    if phrase[0].key == "no":
        is_ruled_out = treats or setting.plan or any(word.among("activities") for word in nouns)
        is_absent = any(word.is_finding or word.among("absences") for word in nouns)
        frame = "the note specifies" if is_ruled_out else "the note reports" if is_absent else "the note indicates"
    elif _is_due_later(nouns, after):
        frame = f"the plan {'includes' if setting.tense == 'is' else 'included'}"
    elif phrase[0].kind == "drug" and not planned and any(word.key in _DOSING for word in phrase):
        frame = "treatment included"
    elif treats or planned:
        frame = "the note also lists" if again else "the note lists"
    else:
        frame = "the note also records" if again else "the note describes"
    return inserted(phrase, 0, frame)


def as_said(words: Sequence[Word], setting: Setting, *, again: bool) -> list[Word]:
    """Words that no frame can take as its object. A clinician reads them as well without an introduction."""
    if setting.reader_is_clinician:
        return list(words)
    return inserted(words, 0, "the note adds:" if again else "the note says:")


def existence(phrase: Sequence[Word], statement: Sequence[Word], setting: Setting) -> str:
    """ "there was" or "there were" if the phrase names a finding or the absence of one, else ""."""
    nouns = _nouns(phrase)
    head = next((word for word in reversed(nouns) if word.tag == "word"), nouns[0])
    settled = not setting.plan and not any(word.among("unsettled") for word in statement)
    if (
        any(
            word.is_treatment or word.among("activities") or word.key in ("history", "complaint")
            for word in nouns[: len(nouns) - (phrase[0].key == "no")]
        )
        or head.is_treatment
        or head.among("activities")
    ):
        return ""
    if phrase[0].key == "no":
        exists = (settled and (head.is_finding or head.among("absences"))) or head.key in ("need", "indication")
    else:
        certain = not any(word.key in _DOUBTS for word in phrase) and not any(
            word.key in _GENERAL for word in statement
        )
        certain &= word_at(phrase, len(nouns)).key not in ("already", "now", "much")  # "Mass already softer"
        exists = settled and certain and len(phrase) > 1 and (head.among("findings") or head.kind == "symptom")
    return "" if not exists else "there were" if is_plural_subject([head]) else "there was"


def is_plain_phrase(words: Sequence[Word], *, or_trailing: bool = False) -> bool:
    """True for a noun phrase with no loose predicate; `or_trailing` also allows what can trail a clause."""
    first, second = word_at(words, 0), word_at(words, 1)
    is_participle = (first.can_be("participle") or first.key.endswith("ed")) and not first.can_be("base")
    if or_trailing and (
        first.tag in ("prep", "sub", "adv") or is_participle or first.among("states") or first.can_be("ing")
    ):
        return word_at(words, skip(words, 0, "adv")).tag != "aux"
    if (
        first.tag not in ("word", "num", "det")
        or is_order(words)
        or (first.can_be("third", of="course") and not first.can_be("third", of="also_nouns"))
    ):
        return False
    if (
        first.tag == "word"
        and (is_participle or first.among("states"))
        and not (first.among("modifiers", "states") and second.tag in ("word", "num"))
    ):
        return False
    if first.key.endswith(("ous", "ful", "able")) and second.tag != "word":
        return False
    nouns = _nouns(words)
    is_verb = first.can_be("past") and not first.can_be("base", "participle")
    is_verb |= first.can_be("base") and (second.tag in ("det", "pron") or not first.can_be("base", of="also_nouns"))
    if (
        is_verb
        or (first.key == "no" and second.key == "longer")
        or (
            first.can_be("third") and second.tag == "prep" and second.key != "of" and first.can_be("third", of="course")
        )
    ):
        return False
    if all(word.among("modifiers") for word in nouns) or (
        first.can_be("ing") and second.tag != "word" and not first.is_finding
    ):
        return False
    loose = len(nouns) > 1 and (
        nouns[-1].among("states")
        or (nouns[-1].can_be("past") and not nouns[-1].can_be("base") and nouns[-1].key != "left")
    )
    main = words[
        : next((at for at, word in enumerate(words) if word.tag == "sub" or word.key in ("that", "as")), len(words))
    ]
    return not loose and not any(word.text in (":", "=") or word.tag == "aux" for word in main)


def time_opening(words: Sequence[Word]) -> int:
    """The length of an opening such as "On hospital day 3" or "On day 2 after surgery"."""
    if word_at(words, 0).key in ("on", "by") and word_at(words, 1).key == "day" and word_at(words, 2).tag == "num":
        return 5 if word_at(words, 3).key == "after" and word_at(words, 4).tag == "word" else 3
    return 0


def _nouns(phrase: Sequence[Word]) -> Sequence[Word]:
    return phrase[: skip(phrase, 1, "word", "num")]


def _is_due_later(nouns: Sequence[Word], after: Sequence[Word]) -> bool:
    """ "Repeat CT in 6 months". "Relief in 2 days" is no test or visit, and "3 seizures in 2 days" is past."""
    is_booked = (
        nouns[-1].among("studies", "services")
        or nouns[-1].among("bookings")
        or nouns[-1].key in ("test", "removal", "retrieval", "check")
    )
    is_later = (
        word_at(after, 0).key == "in"
        and word_at(after, 1).tag == "num"
        and word_at(after, 2).key in ("week", "weeks", "month", "months", "year", "days")
    )
    return is_booked and is_later and nouns[0].tag != "num"
