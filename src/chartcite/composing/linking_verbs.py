"""Supplying the other verbs that shorthand leaves out: "showed", "meaning", "is to" and a condition's "is"."""

from collections.abc import Sequence

from chartcite.composing.predicates import finite_verb, is_measure, is_plural_subject, is_subject, subject_head
from chartcite.composing.words import Word, inserted, read_words, reworded, skip, word_at

_EXTENTS = ("no", "diffuse", "small", "large", "mild", "moderate", "severe", "single", "multiple", "new")


def with_showed(words: Sequence[Word]) -> list[Word] | None:
    """ "CT with a mass" as "CT showed a mass". "CT with contrast" names no finding, and stays."""
    for position, word in enumerate(words[1:6], 1):
        measured = word.tag == "num" and word_at(words, position + 1).key in ("mm", "cm")
        is_test = is_subject(words[:position]) and subject_head(words[:position]).among("studies")
        if is_test and words[position - 1].tag == "word" and (measured or word.key in _EXTENTS):
            end = skip(words, position + 1, "word", "num")
            if words[end - 1].is_finding:
                return inserted(words, position, "showed")
        if word.key in ("with", "without") and is_subject(words[:position]):
            found = words[position + 1 : position + 8]
            is_study = any(before.among("studies") for before in words[:position])
            is_method = any(after.key in ("contrast", "sedation", "for", "to") for after in found[:3])
            if is_study and not is_method and any(after.is_finding for after in found):
                verb = "showed no" if word.key == "without" else "showed"
                return [*words[:position], reworded(word, verb), *words[position + 1 :]]
    return None


def with_means(words: Sequence[Word]) -> list[Word] | None:
    """A note's "=" after a statement or a test. After any other noun it has too many senses, and stays."""
    for position, word in enumerate(words[1:], 1):
        if word.text == "=" and word_at(words, position + 1).tag in ("word", "det"):
            left, right = words[:position], words[position + 1 :]
            if finite_verb(left) is not None or any(
                part.can_be("past", "third", of="active course") and not part.can_be("base", "third", of="also_nouns")
                for part in left
            ):
                return [*left, *read_words(", meaning"), *inserted(right, 0, "")]
            if left[-1].key.endswith(("scopy", "ogram")) or (left[-1].among("studies") and len(left) <= 3):
                return [*left, *inserted(right, 0, "showed")]
    return None


def with_is_to(words: Sequence[Word]) -> list[Word] | None:
    """ "Family to call" as "Family is to call"."""
    for position, word in enumerate(words[1:5], 1):
        subject, verb = words[:position], word_at(words, position + 1)
        if word.key == "to" and verb.can_be("base") and is_subject(subject):
            head = subject_head(subject)
            is_thing = head is subject[-1] and (head.is_treatment or head.among("countable", "studies"))
            is_planned = is_thing and verb.key in ("be", "stop", "start", "continue", "stay")
            is_actor = head is subject[-1] and (head.is_person or head.key in ("plan", "goal"))
            if (is_actor or is_planned) and all(part.tag != "adv" for part in subject):
                return inserted(words, position, "are" if is_plural_subject(subject) else "is")
    return None


def with_present_conditions(words: Sequence[Word]) -> list[Word]:
    """ "If pressure less than 100" as "if pressure is less than 100"."""
    result = list(words)
    for start in reversed(range(1, len(words))):
        if words[start - 1].key not in ("if", "unless", "when", "until", "once"):
            continue
        for end in range(start + 1, min(len(words), start + 4)):
            subject = words[start:end]
            if any(word.tag != "word" or word.can_be("past", "third", of="course") for word in subject):
                break
            is_compared = words[end].key in ("less", "greater", "above", "below") and is_measure(subject[-1])
            ends = word_at(words, end + 1).tag in ("mark", "conj")
            if is_subject(subject) and (is_compared or (ends and words[end].among("states"))):
                result = inserted(result, end, "are" if is_plural_subject(subject) else "is")
                break
    return result
