"""Reading a noun phrase: its head, its number, and whether it can be a subject or an object."""

from collections.abc import Sequence

from chartcite.composing.lexicon import is_plural
from chartcite.composing.words import Word, word_at

ISSUED = ("prescription", "prescriptions", "order", "referral")
_WITHIN_SUBJECT = ("of", "in", "from", "on", "at")
_TIMES = ("morning", "evening", "night", "afternoon", "day", "admission", "time", "week", "visit", "stay")


def subject_head(subject: Sequence[Word]) -> Word:
    """The last noun before any preposition or dose."""
    head = subject[0]
    for word in subject[1:]:
        if word.tag == "prep" or (word.tag == "num" and (head.is_treatment or head.among("studies", "measures"))):
            break
        if word.tag == "word":
            head = word
    return head


def is_plural_subject(subject: Sequence[Word]) -> bool:
    for word in subject:
        if word.tag == "prep" or ("/" in word.key and len(word.key) == 3):
            break
        if word.key == "and":
            return True
    head = subject_head(subject)
    return is_plural(head.key) and head.kind != "drug" and not (head.text[1:].isupper() and head.text[-1] == "S")


def is_subject(words: Sequence[Word]) -> bool:
    if word_at(words, 0).key in ISSUED and word_at(words, 1).key == "for":
        return is_subject(words[2:])
    if not words or words[0].tag not in ("word", "det", "num") or words[-1].tag not in ("word", "num", "aside"):
        return False
    if all(word.tag != "word" or word.among("modifiers", "states", "time_units") for word in words):
        return False
    if words[-1].among("modifiers") and not words[-1].among("definite") and words[-1].key not in ("daily", "weekly"):
        return False
    if words[0].tag == "num" and words[-1].key in ("milliliters", "cc", "ml", "liters"):
        return False  # "850 mL bloody"
    if (
        len(words) == 1
        and words[0].can_be("base")
        and not words[0].can_be("base", of="also_nouns")
        and not words[0].among("countable", "studies", "measures", "definite")
    ):
        return False
    if len(words) > 1 and words[-1].key in ("lying", "sitting", "standing", "enhancing", "appearing", "looking"):
        return False
    if words[0].can_be("ing") and not (words[0].is_finding or words[0].among("modifiers", "countable", "studies")):
        return False  # "Holding off"
    if words[0].key in ("stays", "remains", "looks", "held", "kept"):
        return False
    if words[-1].key in ("age", "best", "being", "low", "high") or (len(words) == 1 and _is_only_participle(words[0])):
        return False  # "MRI age appropriate", "Sent out on"
    for position, word in enumerate(words):
        if (
            word.key == "not"
            or (position and word.tag == "adv" and word.key != "first")
            or (word.can_be("past") and not word.can_be("base", "participle"))
        ):
            return False
        if word.tag in ("sub", "aux", "pron") or (word.tag == "mark" and word.text not in "-/"):
            return False
        if (
            word.tag == "prep"
            and word.key not in _WITHIN_SUBJECT
            and (word.key, word_at(words, position + 1).key) != ("after", "surgery")
        ):
            return False
        if position and word.can_be("participle", of="passive") and not word.can_be("base") and word.tag == "word":
            return False
    return not subject_head(words).among("abstractions") or all(word.tag != "prep" for word in words)


def is_measure(word: Word) -> bool:
    return (word.among("measures") and word.kind != "condition") or (
        word.kind == "test" and not word.among("studies", "countable")
    )


def takes_object(words: Sequence[Word], position: int) -> bool:
    after = word_at(words, position + 1)
    is_amount = after.key == "about" and word_at(words, position + 2).tag == "num" and not is_time(words, position + 2)
    return is_amount or (after.tag in ("det", "pron", "num", "word") and not is_time(words, position + 1))


def is_time(words: Sequence[Word], position: int) -> bool:
    word, after = word_at(words, position), word_at(words, position + 1)
    if word.key in ("this", "that", "next", "last", "same"):
        return after.key in _TIMES or (word.key == "last" and after.tag == "num")
    if word.tag == "num":
        unit = after.among("time_units")
        return unit and (after.key == "times" or word_at(words, position + 2).key in ("ago", "later", "after", "prior"))
    return word.key in ("daily", "weekly", "nightly") and after.tag != "word"


def _is_only_participle(word: Word) -> bool:
    return word.can_be("participle") and not word.can_be("base") and word.key != "left"
