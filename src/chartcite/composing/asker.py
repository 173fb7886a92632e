"""Who wrote the message: the patient, a relative, or someone who cannot be told."""

import re
from functools import cache
from typing import Literal, NamedTuple

from chartcite.clinical.rules import any_of, load_yaml
from chartcite.composing.lexicon import Relative, relatives
from chartcite.data.records import Case

PRONOUNS = {"male": ("he", "him", "his", "himself"), "female": ("she", "her", "hers", "herself")}

_READ_CHARS = 20_000
_STATED = re.compile(
    r"(?:^|[\n.:] ?|\b(?:[Aa]n?|[Tt]his|[Ss]ee) )(\d{1,3})(?:[ -]?(?:y/?o|y\.o\.|(?:year|yr)s?[ -]old) ?(?:[a-z-]+ ){0,2}?"
    r"(man|male|gentleman|boy|woman|female|lady|girl|[MF])\b|([MF])\b|[ -]?(?:y/?o|(?:year|yr)s?[ -]old))"
)
_INFANT = re.compile(r"\b\d{1,2}[ -](?:day|week|month|wk|mo)s?[ -]old\b(?! (?:baby|son|daughter))")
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


def find_asker(case: Case) -> Asker:
    """Weighs the writer's talk of their own care against their talk of someone who fits the notes' patient."""
    message = case.message.message[:_READ_CHARS].replace("’", "'")
    sex, age = _patient(case)
    own = len(_cue("own_care").findall(message))
    words = re.findall(r"[a-z]+", message.lower())
    pronouns = sum(word in forms for word in words for kind, forms in PRONOUNS.items() if sex in ("any", kind))
    weights: dict[Relative, float] = {}
    for mention in _mentions().finditer(message):
        relative = relatives().get((mention["word"] or mention["name"] or "child").lower(), relatives()["child"])
        if _fits(relative, sex, age):
            weights[relative] = weights.get(relative, 0) + _weight(mention)
    ranked = sorted(weights, key=lambda relative: -weights[relative])
    other = (weights[ranked[0]] + min(pronouns, 4) * 0.75) if ranked else 0
    is_child = age is not None and age < _CHILD_AGE
    if is_child or other >= 2 * own + 1.5:
        clear = ranked and (len(ranked) == 1 or weights[ranked[0]] > weights[ranked[1]])
        return Asker("relative", ranked[0].relation if clear else "", sex)
    if not ranked:
        speaks_of_another = pronouns >= 2 and not own and (pronouns >= 4 or not {"i", "my", "me"}.intersection(words))
        return Asker("unsure" if speaks_of_another else "patient", sex=sex)
    return Asker("patient" if own and own >= other - 1 or other < 1 else "unsure", sex=sex)


def _weight(mention: re.Match[str]) -> float:
    before, after = mention.string[max(0, mention.start() - 30) : mention.start()], mention.string[mention.end() :][:40]
    if re.search(rf"(?:{load_yaml('asker.yaml')['on_behalf']}) $", before, re.IGNORECASE):
        return 4
    if re.match(rf",? {load_yaml('asker.yaml')['bystander']}\b", after, re.IGNORECASE):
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


def _patient(case: Case) -> tuple[str, int | None]:
    """The patient's sex and age, from the first description or else from the pronouns of the newest notes."""
    notes = sorted(case.notes, key=lambda note: (note.date is not None, note.date), reverse=True)[:5]
    text = "\n".join(note.text[:_READ_CHARS] for note in notes) or " ".join(part.text for part in case.sentences[:200])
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
    described = r"(?:(?:\d+|[a-z]+)[ -](?:year|yr|month|week)s?[ -]old |(?:little|elderly|late|older|younger|oldest|youngest|eldest|teenage|adult|baby|poor|dear|twin) ){0,2}"
    return re.compile(
        rf"\b(?:(?:my|our) {described}(?P<word>{any_of(relatives())})(?=s?\b)s?"
        rf"|(?:my|our) (?:\d+|[a-z]+)[ -](?:year|yr|month|week)s?[ -]old"
        rf"|(?<!his )(?<!her )(?<!the )(?<!a )(?P<name>{any_of(_BY_NAME)})(?=s?\b))",
        re.IGNORECASE,
    )
