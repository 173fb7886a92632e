"""Who wrote the message: the patient, a relative, or someone who cannot be told."""

import datetime
import re
from functools import cache
from typing import Literal, NamedTuple

from chartcite.clinical.people import PRONOUNS, Relative, relatives
from chartcite.clinical.rules import any_of, load_yaml
from chartcite.clinical.threads import new_words
from chartcite.data.records import Case

_READ_CHARS = 20_000
_STATED = re.compile(
    r"(?:^|[\n.:] ?|\b(?:[Aa]n?|[Tt]his|[Ss]ee) )(\d{1,3})"
    r"(?:[ -]?(?:y/?o|y\.o\.|(?:year|yr)s?[ -]old) ?(?:[a-z-]+ ){0,2}?"
    r"(man|male|gentleman|boy|woman|female|lady|girl|[MF])\b|([MF])\b|[ -]?(?:y/?o|(?:year|yr)s?[ -]old))"
)
_INFANT = re.compile(r"\b\d{1,2}[ -](?:day|week|month|wk|mo)s?[ -]old\b(?! (?:baby|son|daughter))")
_INTRODUCED = re.compile(
    r"\b(?:(?:Mrs?|Ms|Miss)\.? )?((?:[A-Z][a-z]{1,20}|_{2,9})(?: [A-Z][a-z]{1,20})?)"
    r",? (?:is|was) an? [a-z ]{0,20}\d{1,3}[ -]?y"
)
_ADMITTED = re.compile(r"\b(?:Mrs?|Ms|Miss)\.? ([A-Z][a-z]{1,20}|_{2,9}) (?:was admitted|presented|underwent)\b")
_PRONOUN = re.compile(r"\b(he|him|his|she|her)s?\b", re.IGNORECASE)
_BY_NAME = ("dad", "daddy", "mom", "mum", "mother", "father", "mama", "papa", "grandma", "grandpa", "gran", "hubby")
_OLDER = ("father", "mother", "grandfather", "grandmother", "husband", "wife", "partner", "spouse")
_ADULT_AGE = 18
_CHILD_AGE = 13


class Asker(NamedTuple):
    role: Literal["patient", "relative", "unsure"]
    relation: str = ""
    """What the patient is to a relative who writes, such as "father"; empty if the message does not say."""
    sex: str = "any"
    """The patient's, as the notes give it."""
    names: frozenset[str] = frozenset()
    """What the notes call the patient where they introduce them, in lower case."""


def find_asker(case: Case) -> Asker:
    """Weighs the writer's talk of their own care against their talk of someone who fits the notes' patient."""
    message = new_words(case.message.message)[:_READ_CHARS].replace("’", "'")
    text = _newest_notes(case)
    (sex, age), names = _sex_and_age(text), _names(text)
    own = len(_cue("own_care").findall(message)) + 0.4 * len(_cue("own_or_carer").findall(message))
    pronouns = sum(
        sex == "any" or match[1].lower() in PRONOUNS[sex]
        for match in _PRONOUN.finditer(message)
        if not _cue("clinician_acts").match(message, match.end() + 1)
    )
    weights: dict[Relative, float] = {}
    for mention in _mentions().finditer(message):
        relative = relatives()[(mention["word"] or mention["name"] or "child").lower()]
        if _fits(relative, sex, age):
            weights[relative] = weights.get(relative, 0) + _weight(mention)
    ranked = sorted(weights, key=lambda relative: -weights[relative])
    best = weights[ranked[0]] if ranked else 0
    other = best + 0.75 * min(pronouns, 5)
    if _cue("carer").search(message) or (age is not None and age < _CHILD_AGE):
        is_clear = best >= 2 and all(weights[relative] < best for relative in ranked[1:])
        return Asker("relative", ranked[0].relation if is_clear else "", sex, names)
    if best >= 1 and other >= 2 * own + 1.5 and (pronouns or best >= 2):
        is_clear = all(weights[relative] < best for relative in ranked[1:])
        return Asker("relative", ranked[0].relation if is_clear else "", sex, names)
    if _cue("asks_about_another").search(message) and (own < 2 or (not pronouns and not own)):
        return Asker("unsure", "", sex, names)
    is_own = other < 0.75 or (own >= 1 and own >= other - 1) or (own > 0 and other <= 0.75)
    return Asker("patient" if is_own else "unsure", "", sex, names)


def _weight(mention: re.Match[str]) -> float:
    before, after = mention.string[max(0, mention.start() - 30) : mention.start()], mention.string[mention.end() :][:40]
    if re.search(rf"(?:{load_yaml('asker.yaml')['on_behalf']}) $", before, re.IGNORECASE):
        return 4
    if re.match(rf",? {load_yaml('asker.yaml')['bystander']}\b", after, re.IGNORECASE):
        return 0.25
    if re.match(r"'s (?:doctor|friend|wedding|birthday|house|party|\d)| in law", after) or re.search(
        r"\b(?:told|help of|help from|with|according to|like|from) $", before
    ):
        return 0.25
    return 2 if after.startswith("'s") or mention.start() < 40 else 1


def _fits(relative: Relative, sex: str, age: int | None) -> bool:
    if "any" not in (sex, relative.sex) and sex != relative.sex:
        return False
    if age is None:
        return True
    return (
        age >= _ADULT_AGE
        if relative.relation in _OLDER
        else age < _ADULT_AGE or relative.relation not in ("baby", "child")
    )


def _newest_notes(case: Case) -> str:
    notes = sorted(case.notes, key=lambda note: note.date or datetime.date.min, reverse=True)[:5]
    return "\n".join(note.text[:_READ_CHARS] for note in notes) or " ".join(part.text for part in case.sentences[:200])


def _names(text: str) -> frozenset[str]:
    introduced = _INTRODUCED.search(text, 0, 600) or _ADMITTED.search(text, 0, 600)
    names = frozenset(introduced[1].lower().split() if introduced else ())
    return frozenset() if names & {"he", "she", "this", "patient", "pt", "it", *relatives()} else names


def _sex_and_age(text: str) -> tuple[str, int | None]:
    """The patient's, from the first description or else from the pronouns."""
    stated = _STATED.search(text, 0, 600)
    age = 0 if _INFANT.search(text, 0, 300) and not stated else int(stated[1]) if stated else None
    if stated and (named := stated[2] or stated[3]):
        return "male" if named in ("man", "male", "gentleman", "boy", "M") else "female", age
    male = len(re.findall(r"\b(?:[Hh](?:e|im|is)|Mr)\b", text))
    female = len(re.findall(r"\b(?:[Ss]he|[Hh]er|Mr?s)\b", text))
    return "male" if male > 2 * female else "female" if female > 2 * male else "any", age


@cache
def _cue(name: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(load_yaml('asker.yaml')[name])})\b", re.IGNORECASE)


@cache
def _mentions() -> re.Pattern[str]:
    aged = r"(?:\d+|[a-z]+)[ -](?:year|yr|month|week)s?[ -]old"
    described = rf"(?:(?:{aged}|{any_of(load_yaml('asker.yaml')['descriptions'].split())}) ){{0,2}}"
    return re.compile(
        rf"\b(?:(?:my|our) {described}(?P<word>{any_of(relatives())})(?=s?\b)s?"
        rf"|(?:my|our) {aged}"
        rf"|(?<!his )(?<!her )(?<!the )(?<!a )(?P<name>{any_of(_BY_NAME)})(?=s?\b))",
        re.IGNORECASE,
    )
