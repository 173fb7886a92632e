"""Keeping a heading's meaning: "Allergies: penicillin" must never become a bare "Penicillin"."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from chartcite.clinical.rules import load_yaml
from chartcite.clinical.sections import section_kind
from chartcite.composing.fragments import is_noun_phrase
from chartcite.composing.predicates import finite_verb, is_plural_subject
from chartcite.composing.words import Word, inserted, read_words

_ABSENT = (
    "no",
    "none",
    "nil",
    "not",
    "negative",
    "noncontributory",
    "non-contributory",
    "unremarkable",
    "unknown",
    "denies",
)


class Wording(NamedTuple):
    """An entry of `heading_wordings.yaml`."""

    phrase: str = ""
    clause: str = ""
    binding: bool = False
    plan: bool = False
    conclusion: bool = False
    about_others: bool = False
    opening_only: bool = False
    """The phrase fits only the statement that comes straight after the heading."""


@lru_cache(maxsize=256)
def wording_for(heading: str) -> Wording:
    name, kind = " ".join(heading.lower().split()), section_kind(heading)
    for position, entry in enumerate(load_yaml("heading_wordings.yaml")):
        if entry.get("kind") == kind or ("heading" in entry and re.fullmatch(entry["heading"], name)):
            return _wording(position)
    return Wording()


@lru_cache
def _wording(position: int) -> Wording:
    entry = load_yaml("heading_wordings.yaml")[position]
    return Wording(entry.get("phrase", ""), entry.get("clause", ""), *(flag in entry for flag in Wording._fields[2:]))


def as_object(heading: Sequence[Word], wording: Wording, words: Sequence[Word]) -> list[Word] | None:
    """A noun phrase as the object of its heading: "The allergy list includes penicillin", "Doppler showed no clot"."""
    if not words or not is_noun_phrase(words):
        return None
    if wording.phrase:
        return None if words[0].key in _ABSENT else [*_filled(wording.phrase, heading), *_spaced(words)]
    if wording.binding or not heading or not wording.clause:
        return None
    if heading[-1].among("measures") and not heading[0].among("states") and words[0].tag == "num":
        return [*heading, *inserted(words, 0, "were" if is_plural_subject(heading) else "was")]
    is_study = any(word.among("studies") for word in heading[:2]) and all(
        word.tag == "word" or word.key in ("of", "the") for word in heading
    )
    if is_study and any(word.is_finding for word in words[:8]) and not any(word.among("unsettled") for word in words):
        return [*heading, *inserted(words, 0, "showed")]
    return None


def after_heading(
    heading: Sequence[Word], wording: Wording, words: Sequence[Word], *, names_problem: bool
) -> list[Word]:
    """The statement after a lead-in such as "Regarding the rash,", or else after the heading as a label."""
    if not wording.clause:
        return list(words)
    fluent = finite_verb(words) is not None if wording.binding else names_problem and finite_verb(heading) is None
    if fluent and wording.clause != "label":
        return [*_filled(wording.clause, heading), *_spaced(words)]
    return [*heading, *read_words(":"), *_spaced(words)]


def _filled(template: str, heading: Sequence[Word]) -> list[Word]:
    before, slot, after = template.partition("{heading}")
    return [*read_words(before.rstrip()), *(_spaced(heading) if slot else ()), *read_words(after)]


def _spaced(words: Sequence[Word]) -> list[Word]:
    return inserted(words, 0, "")
