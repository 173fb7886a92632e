"""The closed word lists and the verb forms that the edits rely on, from `clinical/resources/`."""

import re
from functools import cache
from typing import Literal, NamedTuple

from chartcite.clinical.people import relatives
from chartcite.clinical.rules import load_yaml

Form = Literal["base", "third", "past", "participle", "ing"]


class Verb(NamedTuple):
    """What a word can be as a verb: "held" is `Verb("hold", {"past", "participle"})`."""

    base: str
    forms: frozenset[Form]


@cache
def listed(*names: str) -> frozenset[str]:
    """The words of these classes of `words.yaml`."""
    return frozenset(word for name in names for word in load_yaml("words.yaml")[name].split())


@cache
def verbs(*names: str) -> frozenset[str]:
    """The base forms of these classes of `verbs.yaml`."""
    return frozenset(word for name in names for word in load_yaml("verbs.yaml")[name].split())


def verb_of(word: str) -> Verb | None:
    return _verb_forms().get(word)


@cache
def verb_forms(forms: tuple[Form, ...], classes: str) -> frozenset[str]:
    """The words that are one of these forms of a verb in one of these classes, or in any."""
    return frozenset(
        word
        for word, verb in _verb_forms().items()
        if not verb.forms.isdisjoint(forms) and (not classes or verb.base in verbs(*classes.split()))
    )


def forms_of(base: str) -> set[str]:
    return {word for word, verb in _verb_forms().items() if verb.base == base}


def is_known(word: str) -> bool:
    """True for a word of English that the grammar has in one of its lists."""
    return word in _vocabulary() or word.removesuffix("s") in _vocabulary()


@cache
def _vocabulary() -> frozenset[str]:
    classes = [name for name in load_yaml("words.yaml") if name not in ("studies", "measures", "clinicians_shorthand")]
    return (listed(*classes) | _verb_forms().keys() | relatives().keys()) - listed("initials")


def third_person(base: str) -> str:
    """The form that goes with "he" or "she"."""
    if base in ("be", "have"):
        return {"be": "is", "have": "has"}[base]
    if re.search(r"[^aeiou]y$", base):
        return base[:-1] + "ies"
    return base + ("es" if base.endswith(("s", "x", "z", "ch", "sh", "o")) else "s")


def is_plural(noun: str) -> bool:
    if noun in listed("plurals"):
        return True
    return noun.endswith("s") and not noun.endswith(("ss", "us", "is", "'s")) and noun not in listed("singulars")


def indefinite_article(word: str) -> str:
    """ "a" or "an", by the sound that the word, the number or the initials begin with."""
    if re.match(r"[A-Z]{2}|[A-Za-z][-\d]", word):
        return "an" if word[0].upper() in "AEFHILMNORSX" else "a"
    vowel_sound = re.match(r"(?!eu|one|u[rs][aeio]|uni[^mn]|ut[ei])[aeiou]|hour|8|1[18](?!\d)", word.lower())
    return "an" if vowel_sound else "a"


@cache
def _verb_forms() -> dict[str, Verb]:
    irregular = {base: rest for base, *rest in (entry.split("/") for entry in verbs("irregular"))}
    bases = verbs(*(name for name in load_yaml("verbs.yaml") if name not in ("irregular", "also_nouns")))
    found: dict[str, Verb] = {}
    for base in sorted(bases | irregular.keys()):
        stem = base + base[-1] if base in verbs("doubles_last_letter") else base.removesuffix("e")
        regular = re.sub(r"(?<=[^aeiou])y$", "i", stem) + "ed"
        past, participle = irregular.get(base, (regular, regular))
        forms: dict[Form, str] = {
            "base": base,
            "third": third_person(base),
            "past": past,
            "participle": participle,
            "ing": stem + "ing",
        }
        for form, word in forms.items():
            known = found.get(word, Verb(base, frozenset()))
            found[word] = Verb(known.base, known.forms | {form})
    return found
