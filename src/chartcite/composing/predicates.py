"""Finding a fragment's verb, and supplying the "was" that a note leaves out: "Drain removed", "Sodium 128"."""

from collections.abc import Sequence

from chartcite.composing.lexicon import is_plural
from chartcite.composing.words import Word, inserted, skip, word_at

_MAX_SUBJECT_WORDS = 9
_WITHIN_SUBJECT = ("of", "in", "from", "on", "at")
_COMPARISONS = ("less", "greater", "more", "about", "approximately", "above", "below", "over", "under", "up", "down")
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


def with_copula(words: Sequence[Word], *, passives: bool = True, states: bool = True) -> list[Word] | None:
    """A subject and what is said of it, joined by "was" or "were"; None if the words are not plainly that."""
    for position in range(1, min(len(words), _MAX_SUBJECT_WORDS + 1)):
        start = skip(words, position - 1, "adv", step=-1) + 1
        subject = words[:start]
        if not is_subject(subject):
            continue
        passive = passives and _is_passive(words, position, subject)
        if words[position].key == "from" and subject[-1].among("measures") and word_at(words, position + 2).key == "to":
            return inserted(words, start, "went")
        if words[position].text == "=" and subject[-1].among("measures") and word_at(words, position + 1).tag == "num":
            return inserted([*subject, *words[position + 1 :]], start, "were" if is_plural_subject(subject) else "was")
        if passive or (states and _is_state(words, position)) or _is_value(words, position, subject):
            if _has_second_predicate(words, position):
                return None
            if not passive and any(word.key in ("goal", "target") for word in subject):
                return inserted(words, start, "is")  # A goal still stands.
            return inserted(words, start, "were" if is_plural_subject(subject) else "was")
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
    if before.key in ("this", "that") and not start and is_plural(word.key):
        return True  # "That irritates the colon"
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
                or (word.key == "needs" and words[0].tag == "det" and after.tag == "word")
                or (start < position - 1 and word.can_be("third"))
                or (subject_head(subject).is_person and word.can_be("third"))
            )
        return not word.among("states") and before.tag != "num"
    if is_plural(word.key) and words[position - 1].key in ("now", "often", "usually", "always"):
        return after.tag in ("adv", "prep", "det")  # "Bile now drips into the gut"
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


def is_subject(words: Sequence[Word]) -> bool:
    if (
        word_at(words, 0).key in ("prescription", "prescriptions", "order", "referral")
        and word_at(words, 1).key == "for"
    ):
        return is_subject(words[2:])
    if not words or words[0].tag not in ("word", "det", "num") or words[-1].tag not in ("word", "num", "aside"):
        return False
    if all(word.tag != "word" or word.among("modifiers", "states", "time_units") for word in words):
        return False
    if words[-1].among("modifiers") and not words[-1].among("definite") and words[-1].key not in ("daily", "weekly"):
        return False
    if words[-1].key in ("age", "best") or (len(words) == 1 and _is_only_participle(words[0])):
        return False  # "MRI age appropriate", "Sent out on"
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


def _is_only_participle(word: Word) -> bool:
    return word.can_be("participle") and not word.can_be("base") and word.key != "left"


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
    if word.key == "related" and after.key != "to":
        return False  # "Dose related"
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
