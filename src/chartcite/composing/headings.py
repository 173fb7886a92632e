"""Keeping a heading's meaning: "Allergies: penicillin" must never become a bare "Penicillin"."""

import re
from functools import lru_cache
from typing import NamedTuple

from chartcite.clinical.facts import extract_facts
from chartcite.clinical.glossary import Glossary
from chartcite.clinical.layout.sections import section_kind
from chartcite.clinical.rules import load_yaml
from chartcite.composing.patterns import fits
from chartcite.composing.prose import is_prose
from chartcite.composing.words import read_words
from chartcite.data.records import Sentence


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


def wording_of(sentence: Sentence) -> Wording:
    return wording_for(sentence.heading, sentence.section)


@lru_cache(maxsize=256)
def wording_for(heading: str, kind: str = "") -> Wording:
    name, kind = " ".join(heading.lower().split()), kind or section_kind(heading)
    for position, entry in enumerate(load_yaml("heading_wordings.yaml")):
        if entry.get("kind") == kind or ("heading" in entry and re.fullmatch(entry["heading"], name)):
            return _wording(position)
    return Wording()


@lru_cache
def _wording(position: int) -> Wording:
    entry = load_yaml("heading_wordings.yaml")[position]
    return Wording(entry.get("phrase", ""), entry.get("clause", ""), *(flag in entry for flag in Wording._fields[2:]))


def leans_on_problem(text: str, problem: str, glossary: Glossary) -> bool:
    """False if a statement gives its own reason, or is written out and names its own drug or condition.

    The problem's name then adds little, and may mislead. One with a side, a doubt or a denial in it is always said.
    """
    if extract_facts(problem, glossary=glossary).of("side", "doubt", "negation"):
        return True
    words = read_words(glossary.expand(text), glossary)
    if any(word.key in ("this", "it", "these", "they") for word in words[:4]):
        return True
    if is_prose(words) and any(word.kind in ("drug", "condition") for word in words):
        return False
    return not any(fits(words, "own_reason", start) for start, word in enumerate(words) if word.tag in ("prep", "sub"))
