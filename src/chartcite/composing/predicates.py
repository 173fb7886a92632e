"""Finding a fragment's verb, and supplying the "was" that a note leaves out: "Drain removed", "Sodium 128"."""

from collections.abc import Sequence

from chartcite.composing.lexicon import is_plural
from chartcite.composing.words import Word, inserted, read_words, reworded, skip, word_at

_MAX_SUBJECT_WORDS = 9
_WITHIN_SUBJECT = ("of", "in", "from", "on", "at")
_COMPARISONS = ("less", "greater", "more", "about", "approximately", "above", "below", "over", "under", "up", "down")
_EXTENTS = ("no", "diffuse", "small", "large", "mild", "moderate", "severe", "single", "multiple", "new")
_TIMES = ("morning", "evening", "night", "afternoon", "day", "admission", "time", "week", "visit", "stay")
_TOLD = ("counsel", "tell", "advise", "warn", "instruct", "give", "offer", "teach", "inform", "prescribe", "provide")


def finite_verb(words: Sequence[Word]) -> int | None:
    """The position of the main verb, if the words have one with a subject before it."""
    for position, word in enumerate(words):
        if word.key == "because" and word_at(words, position + 1).key == "of":
            continue
        if word.tag == "sub" or (position and word.key == "that" and not _is_time(words, position)):
            return None
        if position and word_at(words, position - 1).key != "to" and _is_finite(words, position):
            return position
        if word.tag == "aux" and "'" in word.key and not word.key.endswith("n't"):
            return position
    return None


def with_copula(words: Sequence[Word], *, only_states: bool = False) -> list[Word] | None:
    """A subject and what is said of it, joined by "was" or "were"; None if the words are not plainly that."""
    for position in range(1, min(len(words), _MAX_SUBJECT_WORDS + 1)):
        start = skip(words, position - 1, "adv", step=-1) + 1
        subject = words[:start]
        if not _is_subject(subject):
            continue
        passive = not only_states and _is_passive(words, position, subject)
        if words[position].key == "from" and subject[-1].among("measures") and word_at(words, position + 2).key == "to":
            return inserted(words, start, "went")
        if words[position].text == "=" and subject[-1].among("measures") and word_at(words, position + 1).tag == "num":
            return inserted([*subject, *words[position + 1 :]], start, "were" if is_plural_subject(subject) else "was")
        if passive or _is_state(words, position) or _is_value(words, position, subject):
            if _has_second_predicate(words, position):
                return None
            return inserted(words, start, "were" if is_plural_subject(subject) else "was")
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
            if _is_subject(subject) and (is_compared or (ends and words[end].among("states"))):
                result = inserted(result, end, "are" if is_plural_subject(subject) else "is")
                break
    return result


def with_showed(words: Sequence[Word]) -> list[Word] | None:
    """ "CT with a mass" as "CT showed a mass". "CT with contrast" names no finding, and stays."""
    for position, word in enumerate(words[1:6], 1):
        measured = word.tag == "num" and word_at(words, position + 1).key in ("mm", "cm")
        if (
            words[position - 1].among("studies")
            and _is_subject(words[:position])
            and (measured or word.key in _EXTENTS)
        ):
            end = skip(words, position + 1, "word", "num")
            if words[end - 1].is_finding:
                return inserted(words, position, "showed")
        if word.key in ("with", "without") and _is_subject(words[:position]):
            found = words[position + 1 : position + 8]
            is_study = any(before.among("studies") for before in words[:position])
            is_method = any(after.key in ("contrast", "sedation", "for", "to") for after in found[:3])
            if is_study and not is_method and any(after.is_finding for after in found):
                verb = "showed no" if word.key == "without" else "showed"
                return [*words[:position], reworded(word, verb), *words[position + 1 :]]
    return None


def with_is_to(words: Sequence[Word]) -> list[Word] | None:
    """ "Family to call" as "Family is to call"."""
    for position, word in enumerate(words[1:5], 1):
        subject, verb = words[:position], word_at(words, position + 1)
        if word.key == "to" and verb.can_be("base") and _is_subject(subject):
            head = subject_head(subject)
            is_thing = head is subject[-1] and (head.is_treatment or head.among("countable", "studies"))
            is_planned = is_thing and verb.key in ("be", "stop", "start", "continue", "stay")
            is_actor = head is subject[-1] and (head.is_person or head.key in ("plan", "goal"))
            if (is_actor or is_planned) and all(part.tag != "adv" for part in subject):
                return inserted(words, position, "are" if is_plural_subject(subject) else "is")
    return None


def with_means(words: Sequence[Word]) -> list[Word] | None:
    """A note's "=" between two statements, which draws a conclusion."""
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
            return [*left, *inserted(right, 0, "mean" if is_plural_subject(left) else "means")]
    return None


def is_measure(word: Word) -> bool:
    return word.among("measures") or (word.kind == "test" and not word.among("studies", "countable"))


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


def takes_object(words: Sequence[Word], position: int) -> bool:
    after = word_at(words, position + 1)
    return after.tag in ("det", "pron", "num", "word") and not _is_time(words, position + 1)


def _is_time(words: Sequence[Word], position: int) -> bool:
    word, after = word_at(words, position), word_at(words, position + 1)
    if word.key in ("this", "that", "next", "last", "same"):
        return after.key in _TIMES
    if word.tag == "num":
        unit = after.among("time_units")
        return unit and (after.key == "times" or word_at(words, position + 2).key in ("ago", "later", "after", "prior"))
    return word.key in ("daily", "weekly", "nightly") and after.tag != "word"


def _is_finite(words: Sequence[Word], position: int) -> bool:
    word, after = words[position], word_at(words, position + 1)
    start = skip(words, position - 1, "adv", "aside", step=-1)
    before = word_at(words, start)
    if start < 0 or before.tag in ("conj", "mark"):
        return False
    if word.tag == "aux":
        return before.key not in ("the", "a", "living") and word.text != "May"
    if before.tag == "pron" or (before.key in ("this", "that", "these", "those", "both") and after.tag != "word"):
        is_unknown_verb = before.key in ("he", "she", "it") and is_plural(word.key)
        return word.can_be("base", "third", "past") or word.key.endswith("ed") or is_unknown_verb
    if before.key == "this" and word.can_be("third", "past"):
        return True
    if before.tag in ("det", "prep") or before.among("modifiers"):
        return False
    subject = words[: start + 1]
    if word.can_be("past") or word.key.endswith("ed"):
        return _is_active_past(words, position, subject)
    if word.can_be("third") or (word.can_be("base") and is_plural_subject(subject)):
        if word.can_be("base", "third", of="also_nouns"):
            return (
                after.tag in ("det", "pron")
                or (start < position - 1 and word.can_be("third"))
                or (subject_head(subject).is_person and word.can_be("third"))
            )
        return not word.among("states") and before.tag != "num"
    return (
        is_plural(word.key)
        and before.tag == "word"
        and after.key in ("the", "his", "her", "your", "a", "an", "it", "its")
    )


def _is_active_past(words: Sequence[Word], position: int, subject: Sequence[Word]) -> bool:
    word, after = words[position], word_at(words, position + 1)
    if not word.can_be("participle") and word.can_be("past"):
        return True
    if _is_passive(words, position, subject) or (words[position - 1].key == "well" and word.among("states")):
        return False
    if subject_head(subject).is_person and not any(part.tag == "prep" for part in subject):
        return word.key != "left" and not word.among("states")
    if after.tag in ("det", "pron") and not _is_time(words, position + 1):
        return True
    if word_at(words, position - 2).key == "the" and after.tag in ("word", "num") and not word.among("modifiers"):
        return after.tag == "num" or after.key in ("one", "two", "three", "four", "five", "six")
    if (
        word.can_be("past", of="active team patient others")
        and takes_object(words, position)
        and not word.among("modifiers")
    ):
        return True
    if (
        word.can_be("past", of="patient others")
        and after.key in ("to", "that", "for")
        and not word.can_be("past", of="passive")
    ):
        return True
    return word.can_be("past", of="course either") and (after.tag != "word" or after.among("states"))


def _is_subject(words: Sequence[Word]) -> bool:
    if (
        word_at(words, 0).key in ("prescription", "prescriptions", "order", "referral")
        and word_at(words, 1).key == "for"
    ):
        return _is_subject(words[2:])
    if not words or words[0].tag not in ("word", "det", "num") or words[-1].tag not in ("word", "num", "aside"):
        return False
    if all(word.tag != "word" or word.among("modifiers", "states", "time_units") for word in words):
        return False
    if words[-1].among("modifiers") and not words[-1].among("definite") and words[-1].key not in ("daily", "weekly"):
        return False
    for position, word in enumerate(words):
        if word.key == "not" or (word.can_be("past") and not word.can_be("base", "participle")):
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


def _is_passive(words: Sequence[Word], position: int, subject: Sequence[Word]) -> bool:
    word, after, head = words[position], word_at(words, position + 1), subject_head(subject)
    if not word.can_be("participle") or word.can_be("base"):
        return False
    if head.is_person:
        if head.key in ("patient", "family", "parents") and word.base in _TOLD:
            return after.tag != "pron" and after.key not in ("the", "his", "her", "staff")
        if head.key == "patient":
            done = word.can_be("participle", of="done_to_patient") or word.base in ("treat", "find", "note", "take")
            return not takes_object(words, position) and (done or (word.base == "start" and after.key == "on"))
        return word.base in ("consult", "notify", "inform", "update", "educate") and not takes_object(words, position)
    if takes_object(words, position) and not after.among("states"):
        return False
    if after.key == "to" and word.base in ("offer", "request", "try", "attempt", "plan", "decline", "need", "arrange"):
        return False  # "Podiatry offered to operate"
    if word.key == "left":
        return after.key in ("in", "alone", "open") and word_at(words, position + 2).key != "the"
    if (word.key == "given" and after.tag in ("det", "word")) or (word.key, after.key) == ("signed", "off"):
        return False
    if word.can_be("participle", of="either"):
        return any(part.is_treatment for part in subject) or word.base in ("close", "advance", "accept")
    return word.can_be("participle", of="passive")


def _is_state(words: Sequence[Word], position: int) -> bool:
    word, after = words[position], word_at(words, position + 1)
    ends = after.tag in ("mark", "prep", "conj", "sub", "aside", "adv") or _is_time(words, position + 1)
    if word.key in ("out", "off", "back"):
        return (
            after.key in ("on", "by")
            or word_at(words, position + 2).key in ("baseline", "normal")
            or _is_time(words, position + 1)
        )
    if word.key == "within":
        return after.key == "normal"
    if word.key == "in":
        return after.key == "place" or (after.key == "good" and word_at(words, position + 2).key == "position")
    if word.can_be("ing", of="course") and word.key not in ("bleeding", "lasting", "ranging", "radiating", "running"):
        return ends and word.key not in ("resulting", "depending", "appearing", "looking", "going", "coming")
    return ends and word.among("states") and word.key != "due" and (word.key != "likely" or after.tag != "adv")


def _is_value(words: Sequence[Word], position: int, subject: Sequence[Word]) -> bool:
    """A test and its number. "Calcium 500 mg daily" is a dose, and "2 units" a count."""
    word, head = words[position], subject[-1]
    if any(part.tag in ("prep", "num") for part in subject) or not is_measure(head):
        return False
    if word.key in ("up", "down") and word_at(words, position + 1).tag == "mark":
        return True
    if word.key in _COMPARISONS:
        return any(part.tag == "num" for part in words[position + 1 : position + 4])
    is_dose = any(
        part.key in ("daily", "mouth", "tablet", "given", "iv") or part.text == "mg" for part in words[position:]
    )
    return word.tag == "num" and not is_dose and not word_at(words, position + 1).among("time_units")


def _has_second_predicate(words: Sequence[Word], position: int) -> bool:
    """In "Mass seen on CT benign" the first candidate only describes the subject."""
    for later in range(position + 2, len(words)):
        word, before = words[later], word_at(words, skip(words, later - 1, "adv", step=-1))
        if word.tag in ("sub", "conj") or word.key in ("with", "as", "that", "be", "for", "after"):
            return False
        done = word.can_be("participle", of="passive") and not takes_object(words, later) and not word.can_be("base")
        if before.tag == "word" and (done or (word.among("states") and word_at(words, later + 1).tag == "mark")):
            return True
    return False
