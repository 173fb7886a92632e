"""Frames for a fragment that has no verb. Each asserts no more than the fragment did."""

from collections.abc import Sequence

from chartcite.composing.casing import as_sentence
from chartcite.composing.nouns import is_plural_subject, subject_head
from chartcite.composing.patterns import match_end
from chartcite.composing.predicates import finite_verb
from chartcite.composing.subjects import Setting, is_order
from chartcite.composing.words import Word, inserted, read_words, skip, word_at

_LOOSE = ("not", "no", "now", "then", "out", "off", "up", "down")
_PHONES = ("911", "988", "999", "111", "112")
_GENERAL = ("common", "expected", "normal", "usual", "rare", "can", "may", "must", "call", "means", "report", "return")
_DOUBTS = ("possible", "probable", "likely", "suspected", "presumed", "versus", "vs", "rule", "or", "risk")


def in_frame(phrase: Sequence[Word], statement: Sequence[Word], setting: Setting) -> list[Word]:
    """A noun phrase of `statement` as a clause."""
    nouns = _nouns(phrase)
    planned = setting.plan or setting.neutral or any(word.among("unsettled") for word in statement)
    after = phrase[len(nouns) :]
    if frame := existence(phrase, statement, setting):
        return inserted(phrase, 0, frame)
    treats = any(word.is_treatment for word in nouns)
    if phrase[0].key in ("no", "nothing"):
        is_ruled_out = treats or setting.plan or any(word.among("activities") for word in nouns)
        is_absent = any(word.is_finding or word.among("absences") for word in nouns)
        frame = "the note specifies" if is_ruled_out else "the note reports" if is_absent else "the note indicates"
    elif _is_due_later(nouns, after) and not setting.neutral:
        frame = f"the plan {'includes' if setting.tense == 'is' else 'included'}"
    else:
        frame = "the note lists" if treats or planned or category(phrase) == "test" else "the note describes"
    return inserted(phrase, 0, frame)


def as_said(words: Sequence[Word]) -> list[Word]:
    """The last resort, for words that no frame can take as its object: they are quoted."""
    text = as_sentence(words).replace("“", '"').replace("”", '"')
    return [*read_words("the note says:"), Word(f"“{text}”", "", "word")]


def is_said(words: Sequence[Word]) -> bool:
    """True for what `as_said` gives."""
    return [word.key for word in words[:4]] == ["the", "note", "says", ":"] and len(words) == 5


def category(phrase: Sequence[Word]) -> str:
    """What a noun phrase names, so that like can be listed with like: "care", "finding", "test", "person" or ""."""
    nouns = _nouns(phrase)
    head = subject_head(nouns)
    is_size = phrase[0].key.endswith(("mm", "cm")) or word_at(phrase, 1).key in ("mm", "cm")
    if (phrase[0].tag == "num" and not is_size) or phrase[0].among("numbers"):
        return ""
    if (
        any(word.kind == "drug" for word in nouns)
        or head.is_treatment
        or head.kind in ("procedure", "treatment", "device")
    ):
        return "care"
    if head.is_person and head.tag == "word":
        return "person"
    if head.among("studies", "bookings") or (head.kind == "test" and nouns[-1].tag != "num"):
        return "test"
    return "finding" if head.is_finding or head.kind == "organism" or head.among("illnesses") else ""


def existence(phrase: Sequence[Word], statement: Sequence[Word], setting: Setting) -> str:
    """ "there was" or "there were" if the phrase names a finding or the absence of one, else ""."""
    nouns = _nouns(phrase)
    head = next((word for word in reversed(nouns) if word.tag == "word"), nouns[0])
    if phrase[0].key == "nothing":
        return ""
    settled = not (setting.plan or setting.neutral) and not any(word.among("unsettled") for word in statement)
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


def is_sure_phrase(words: Sequence[Word]) -> bool:
    """True for a noun phrase with a known head and no word that could be its verb."""
    if not words or not is_plain_phrase(words) or finite_verb(words) is not None:
        return False
    nouns = _nouns(words)
    for position, word in enumerate(words):
        after = word_at(words, position + 1)
        is_verb = word.can_be("past", "participle", "third") or word.key.endswith("ed")
        is_noun = word.can_be("base", "third", of="also_nouns") and position > 0
        is_adjective = word.among("modifiers", "states") and after.tag == "word"
        is_loose = position > 0 and (word.is_state or word.key in _LOOSE) and not is_adjective
        if word.tag in ("aux", "pron", "sub") or is_loose or (is_verb and not (is_noun or is_adjective)):
            return False
    first = words[0]
    if (first.key.endswith("ing") and not (first.is_finding or first.among("modifiers"))) or first.can_be("third"):
        return False
    has_value = any(word.tag == "num" for word in nouns[1:]) or words[-1].tag == "num"
    if "-year-old" in first.text or (has_value and not first.is_treatment):
        return False
    return first.key == "no" or bool(category(words)) or nouns[-1].among("abstractions")


def is_plain_phrase(words: Sequence[Word]) -> bool:
    """True for a noun phrase with no loose predicate."""
    first, second = word_at(words, 0), word_at(words, 1)
    if first.tag == "adv" and first.key.endswith("ly") and second.tag == "word":
        return is_plain_phrase(words[1:]) and len(words) > 2  # "Mildly dilated aorta"
    if match_end(words, "@modifiers to|on @modifiers :word"):
        return is_plain_phrase(words[2:])
    if first.can_be("third") and not first.can_be("third", of="also_nouns") and first.can_be("third", of="patient"):
        return False
    if first.key == "nothing":
        return len(words) > 1 and finite_verb(words) is None and not second.can_be("participle")
    if first.key in ("further", "more", "less") and second.tag == "word":
        return is_plain_phrase(words[1:])
    is_participle = (first.can_be("participle") or first.key.endswith("ed")) and not first.can_be("base")
    if (
        first.tag not in ("word", "num", "det")
        or is_order(words)
        or (first.can_be("third", of="course") and not first.can_be("third", of="also_nouns"))
    ):
        return False
    if (
        first.tag == "word"
        and (is_participle or first.among("states"))
        and not (
            (second.tag == "word" and not first.can_be("past", of="patient team course others"))
            or (first.among("modifiers", "states") and second.tag in ("word", "num"))
        )
    ):
        return False
    if (first.is_state or first.key.endswith(("ental", "ical"))) and second.tag not in ("word", "num"):
        return False
    nouns = _nouns(words)
    if match_end(words, "all|both @states|=participle", len(nouns)):
        return False
    if all(word.tag == "num" for word in nouns) and (word_at(words, len(nouns)).tag != "prep" or first.key in _PHONES):
        return False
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
        nouns[-1].is_state or (nouns[-1].can_be("past") and not nouns[-1].can_be("base") and nouns[-1].key != "left")
    )
    main = words[
        : next((at for at, word in enumerate(words) if word.tag == "sub" or word.key in ("that", "as")), len(words))
    ]
    return (
        not loose
        and not any(word.text in (":", "=") or word.tag == "aux" for word in main)
        and word_at(words, len(nouns)).key != "not"
    )


def _nouns(phrase: Sequence[Word]) -> Sequence[Word]:
    return phrase[: skip(phrase, 3 if match_end(phrase, "@modifiers to|on @modifiers") else 1, "word", "num")]


def _is_due_later(nouns: Sequence[Word], after: Sequence[Word]) -> bool:
    """ "Repeat CT in 6 months". "Relief in 2 days" is no test or visit, and "3 seizures in 2 days" is past."""
    is_booked = (
        category(nouns) == "test"
        or nouns[-1].among("services", "roles")
        or nouns[-1].key
        in (
            "test",
            "testing",
            "study",
            "removal",
            "retrieval",
            "check",
            "clinic",
        )
    )
    is_later = (
        word_at(after, 0).key in ("in", "within")
        and word_at(after, 1).tag == "num"
        and word_at(after, 2).key in ("week", "weeks", "month", "months", "year", "days", "hours")
    )
    return is_booked and is_later and nouns[0].tag != "num"
