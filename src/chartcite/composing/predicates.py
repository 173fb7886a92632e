"""Finding a statement's verb, and telling an active one from a passive that lacks its "was"."""

from collections.abc import Sequence

from chartcite.clinical.people import relatives
from chartcite.composing.lexicon import is_known, is_plural
from chartcite.composing.nouns import (
    is_plural_subject,
    is_time,
    subject_head,
    takes_object,
)
from chartcite.composing.words import Word, skip, word_at

_TOLD = (
    "counsel",
    "coach",
    "tell",
    "advise",
    "warn",
    "instruct",
    "give",
    "offer",
    "teach",
    "inform",
    "prescribe",
    "provide",
)


def finite_verb(words: Sequence[Word]) -> int | None:
    """The position of the main verb, if the words have one with a subject before it."""
    for position, word in enumerate(words):
        if word.key == "because" and word_at(words, position + 1).key == "of":
            continue
        if word.tag == "sub" or (position and _opens_clause(words, position)):
            return None
        if (
            word.tag == "aux"
            and position > 1
            and word_at(words, skip(words, position - 1, "adv", step=-1)).tag == "conj"
        ):
            return None  # "Converted and has stayed"
        if position and word_at(words, position - 1).key != "to" and _is_finite(words, position):
            return position
        if word.tag == "aux" and "'" in word.key and not word.key.endswith("n't"):
            return position
    return None


def opens_with_verb(words: Sequence[Word]) -> bool:
    """True for "was admitted" or "drives to work", but not for "increased pain" or "treated with rest"."""
    start = skip(words, 0, "adv")
    first = word_at(words, start)
    if first.tag == "aux":
        return "'" not in first.key or first.key.endswith("n't")
    if first.can_be("third"):
        return not first.can_be("third", of="also_nouns") or word_at(words, start + 1).tag == "det"
    is_active = not first.can_be("participle", of="passive judged") or word_at(words, start + 1).tag in ("det", "pron")
    is_verb = first.can_be("past") and not first.can_be("base") and not first.among("modifiers", "states")
    if first.can_be("past", of="team") and word_at(words, start + 1).tag == "word" and finite_verb(words):
        return not first.among("modifiers") and first.base in ("explain", "advise", "stress", "warn", "emphasize")
    return is_verb and is_active and not (word_at(words, start + 1).tag == "word" and finite_verb(words))


def _opens_clause(words: Sequence[Word], position: int) -> bool:
    """ "As the nerve may recover", but not "such as", "as needed" or "the plan for that"."""
    before, word, after = words[position - 1], words[position], word_at(words, position + 1)
    if word.key == "that":
        return before.tag != "prep" and not is_time(words, position)
    if word.key == "as":
        return (
            before.key not in ("such", "well")
            and not before.can_be("participle")
            and after.key not in ("needed", "well")
        )
    return word.key == "until" or (word.key == "since" and (after.tag == "pron" or after.can_be("ing")))


def _is_finite(words: Sequence[Word], position: int) -> bool:
    word, after = words[position], word_at(words, position + 1)
    start = skip(words, position - 1, "adv", "aside", step=-1)
    before = word_at(words, start)
    if start < 0 or before.tag in ("conj", "mark") or (not start and before.key == "likely"):
        return False
    if word.tag == "aux":
        return before.key not in ("the", "a", "living") and word.text != "May"
    if before.key in ("this", "that") and not start and is_plural(word.key):
        return True  # "That irritates the colon"
    if before.tag == "pron" or (before.key in ("this", "that", "these", "those", "both") and after.tag != "word"):
        is_unknown_verb = before.key in ("he", "she", "it") and is_plural(word.key)
        return word.can_be("base", "third", "past") or word.key.endswith("ed") or is_unknown_verb
    if not start and before.key in ("most", "some", "many") and word.can_be("base", of="course either patient"):
        return not word.can_be("base", of="also_nouns")
    if word.key in ("show", "reveal", "demonstrate") and before.tag == "word" and after.tag == "det":
        return True
    if before.key == "this" and word.can_be("third", "past"):
        return True
    if before.key in ("both", "all", "each") and word_at(words, start - 1).tag == "word" and start > 1:
        return word.can_be("past") and not word.can_be("participle", of="passive")
    if before.tag in ("det", "prep") or before.among("modifiers"):
        return False
    subject = words[: start + 1]
    if word.can_be("past") or word.key.endswith("ed"):
        return _is_active_past(words, position, subject)
    if word.can_be("third") or (word.can_be("base") and is_plural_subject(subject)):
        if word.can_be("base", "third", of="also_nouns"):
            return (
                (after.tag in ("det", "pron") and before.tag != "num")
                or (word.key == "stays" and after.tag == "prep" and before.among("countable"))
                or (
                    word.base in ("look", "last", "stay", "run")
                    and word.key != "last"
                    and (after.among("states") or after.tag in ("num", "adv") or after.key == "about")
                )
                or (word.key == "needs" and words[0].tag == "det" and after.tag == "word")
                or (start < position - 1 and not word.among("states"))
                or word.among("never_nouns")
                or (subject_head(subject).is_person and word.can_be("third"))
            )
        return not word.among("states") and before.tag != "num"
    if before.tag == "word" and start < 2 and is_plural(before.key) and not (word.kind or is_known(word.key)):
        is_bare = (
            word.tag == "word"
            and word.text.isalpha()
            and word.text.islower()
            and not word.key.endswith(("ing", "s", "al", "ic"))
        )
        return is_bare and after.tag in ("prep", "det", "adv") and any(later.tag == "det" for later in words[position:])
    if before.tag == "word" and after.key in ("the", "his", "her") and word.text.isalpha() and word.text.islower():
        is_unknown = word.tag == "word" and not (word.kind or is_known(word.key) or word.key.endswith("ing"))
        if is_unknown and word_at(words, position + 2).among("definite"):
            return not word_at(words, position + 2).key.endswith("ing")  # "Dehydration shut the kidneys down"
    if is_plural(word.key) and words[position - 1].key in ("now", "often", "usually", "always"):
        return after.tag in ("adv", "prep", "det")  # "Bile now drips into the gut"
    return (
        is_plural(word.key)
        and before.tag == "word"
        and not word.among("time_units")
        and after.key in ("the", "his", "her", "your", "a", "an", "it", "its")
    )


def _is_active_past(words: Sequence[Word], position: int, subject: Sequence[Word]) -> bool:
    word, after = words[position], word_at(words, position + 1)
    if not word.can_be("participle") and word.can_be("past"):
        return True
    if is_passive(words, position, subject) or (words[position - 1].key == "well" and word.among("states")):
        return False
    if subject_head(subject).is_person and not any(part.tag == "prep" for part in subject):
        return word.key != "left" and not word.among("states")
    if after.tag in ("det", "pron") and not is_time(words, position + 1):
        return True
    if word.key in ("noted", "found") and len(subject) == 1 and subject[0].text.isupper() and after.tag == "word":
        return not after.is_state  # "PT noted stiffness"
    if word.can_be("past", of="passive either") and (
        after.among("numbers") or after.kind == "drug" or after.key == "putting"
    ):
        return not is_time(words, position + 1) and not word.among("modifiers")
    if (
        after.tag == "num"
        and not is_time(words, position + 1)
        and (subject_head(subject).kind in ("procedure", "device") or word.key == "drained")
    ) or (
        after.key in ("up", "out", "off")
        and word.can_be("past", of="others instructions")
        and not is_passive(words, position, subject)
    ):
        return True  # "Thoracentesis removed 900 mL", "Culture turned up yeast"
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
    if (word.key, after.key) in (("signed", "off"), ("met", "with"), ("sat", "at")):
        return True
    if word.key in ("helped", "worked", "followed", "agreed", "concurred") and after.tag in ("mark", "conj", "adv"):
        return True
    return word.can_be("past", of="course either") and (after.tag != "word" or after.among("states"))


def _is_thing(subject: Sequence[Word]) -> bool:
    """True for a subject that is known to be no person and no service."""
    head = subject_head(subject)
    if any(word.is_person or word.key in ("surgery", "medicine", "therapy", "disease", "care") for word in subject):
        return False
    is_listed = head.among("studies", "measures", "countable", "abstractions", "bookings", "advice")
    is_known_thing = is_listed or head.is_treatment or head.is_finding or bool(head.kind)
    return is_known_thing and head.key not in ("path", "pathology")


def is_passive(words: Sequence[Word], position: int, subject: Sequence[Word]) -> bool:
    word, after, head = words[position], word_at(words, position + 1), subject_head(subject)
    if not word.can_be("participle") or word.can_be("base"):
        return False
    if head.is_person:
        if head.key in ("patient", "family", "parents") and word.base in _TOLD:
            return after.tag != "pron" and after.key not in ("the", "his", "her", "staff")
        if head.key in relatives() and word.base in _TOLD and after.key in ("to", "not", "about", "on"):
            return word.base != "offer"
        if head.key == "patient":
            done = word.can_be("participle", of="done_to_patient") or word.base in ("treat", "find", "note", "take")
            return not takes_object(words, position) and (done or (word.base == "start" and after.key == "on"))
        return word.base in ("consult", "notify", "inform", "update", "educate") and not takes_object(words, position)
    if takes_object(words, position) and not after.among("states") and after.key != "every":
        return False
    if word.can_be("participle", of="agentive") and not _is_thing(subject):
        return False  # "Vascular surgery reviewed"
    if after.key == "by" and word_at(words, position + 2).key == "mouth" and not head.is_treatment:
        return False
    if after.key == "to" and word.base in ("offer", "request", "try", "attempt", "plan", "decline", "need", "arrange"):
        return False  # "Podiatry offered to operate"
    if word.key == "known":
        return after.key == "to"
    if word.key == "related" and after.key != "to":
        return False  # "Dose related"
    if word.key == "left":
        return after.key in ("in", "alone", "open") and word_at(words, position + 2).key != "the"
    if (word.key == "given" and after.tag in ("det", "word")) or (word.key, after.key) == ("signed", "off"):
        return False
    if word.can_be("participle", of="either"):
        return any(part.is_treatment for part in subject) or word.base in ("close", "advance", "accept")
    return word.can_be("participle", of="passive")
