"""Whom a sentence is about, when it does not say: "Her sister was tested. She is BRCA1 positive"."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from chartcite.clinical.rules import alternatives, any_of, load_table, pattern, word_set
from chartcite.clinical.tokens import tokens
from chartcite.data.records import Sentence

PRONOUNS = {"male": ("he", "him", "his", "himself"), "female": ("she", "her", "hers", "herself")}
_RULES = "ties.yaml"
_AGED_NAME = re.compile(
    r"\b([A-Z][a-z]{2,15})(?: \(|, )(?:aged? \d|\d\d? ?(?:y/?o?|yrs?|mo|(?:year|month)s?(?: old)?)?(?:\)|, \d+ kg))"
)
_STATED_SEX = re.compile(
    r"\b(?:\d+ ?(?:y/?o ?)?(?:(M)|F)|(man|male|gentleman|Mr|[Hh]is|[Hh]e)|woman|female|lady|Mrs?|Ms|[Hh]er|[Ss]he)\b"
)
_SUBJECT_WORDS = 5
_REACH = 4


class Relative(NamedTuple):
    relation: str
    sex: str


@cache
def relatives() -> dict[str, Relative]:
    return {row["word"]: Relative(row["relation"], row["sex"]) for row in load_table("relatives.tsv")}


def other_subject(earlier: Sequence[Sentence], sentence: Sentence, later: Sequence[Sentence]) -> Sentence | None:
    """The earlier sentence that brought in someone else, if this one may still be about them.

    `earlier` and `later` are the rest of its paragraph, in reading order.
    """
    several_named = len({name for other in (*earlier, sentence, *later) for name in _names(other.statement)}) > 1
    opening = " ".join(sentence.statement.split()[:_SUBJECT_WORDS])
    if _person().search(opening) or _names(opening) or pattern(_RULES, "the_patient").search(opening):
        return None
    sex = next((sex for word in tokens(opening) for sex, forms in PRONOUNS.items() if word.key in forms), "any")
    for at, other in reversed(list(enumerate(earlier))[-_REACH:]):
        if other.section == "family history" != sentence.section:
            return None
        people = list(_person().finditer(other.statement))
        patient = [found.start() for found in pattern(_RULES, "the_patient").finditer(other.statement)]
        if several_named and _names(other.statement):
            return other
        if people and _turns_to(other.statement, people, patient):
            is_theirs = sex == "any" or any(_sex_of(person) in ("any", sex) for person in people)
            return other if is_theirs else None
        if people and sex != "any" and _sex_of(people[-1]) == sex != _patients_sex(earlier[: at + 1], sex):
            return other  # "He came with his wife. She takes warfarin."
        if patient or other.heading_id == other.id != sentence.heading_id:
            return None
    return None


def people_in(text: str) -> set[str]:
    """The given names in it, and the words for people other than the patient."""
    kin = (found[1].lower() for found in _person().finditer(text))
    return {*_names(text), *(relatives()[word].relation if word in relatives() else word for word in kin)}


def _turns_to(text: str, people: Sequence[re.Match[str]], patient: Sequence[int]) -> bool:
    """True if one of these people is more than a bystander, and the sentence does not come back to the patient."""
    if patient and patient[-1] > people[-1].start() and not re.search(r"\b(?:also|too)\b", text):
        return False
    last = people[-1]
    if pattern(_RULES, "turns_to").search(text, max(0, last.start() - len("about their "))):
        return True
    marked = (f"{text[: person.start()]}@{text[person.end() :]}" for person in people)
    return any(not pattern(_RULES, "bystander", r"(?<!\w)(?:{})").search(one) for one in marked)


def _patients_sex(sentences: Sequence[Sentence], default: str) -> str:
    stated = _STATED_SEX.search(" ".join(sentence.statement for sentence in sentences))
    return default if not stated else "male" if stated[1] or stated[2] else "female"


def _sex_of(person: re.Match[str]) -> str:
    relative = relatives().get(person[1].lower())
    if relative and person[0] != person[1]:
        return "several"
    return relative.sex if relative else "any"


def _names(text: str) -> list[str]:
    """Given names, but not a clinician's."""
    known = word_set(_RULES, "given_names")
    names = [
        name[1] for name in _AGED_NAME.finditer(text) if name[1].lower() in known or re.search(r"\d ?[ym]|age", name[0])
    ]
    for start, end, word in tokens(text):
        is_clinician = re.search(r"(?:Dr|by|RN|Nurse)\.? $", text[max(0, start - 7) : start]) or re.match(
            r"(?: \w+)?,? (?:MD|RN|DO|NP)\b", text[end:]
        )
        if word.istitle() and word.lower() in known and not is_clinician and not text[end : end + 2].strip().isdigit():
            names.append(word)
    return names


@cache
def _person() -> re.Pattern[str]:
    kin = any_of(word for word in relatives() if word not in ("boy", "girl", "client"))
    return re.compile(
        rf"(?<![\w-])({kin}|{alternatives(_RULES, 'people')})s?\b(?! (?:aspirin|scan|gestation))", re.IGNORECASE
    )


def is_a_relatives(sentence: Sentence) -> bool:
    """True for a relative's history, by its heading or its opening words."""
    return sentence.section == "family history" or bool(_relatives_history().match(sentence.statement))


@cache
def _relatives_history() -> re.Pattern[str]:
    verbs = alternatives(_RULES, "has_a_history")
    return re.compile(rf"\W*(?:\w+(?:'s)? ){{0,2}}?{any_of(relatives())}s? (?:also )?(?:{verbs})(?!\w)", re.IGNORECASE)
