"""Explaining a clinical term, a drug or a familiar short form in brackets, once a draft."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from chartcite.clinical.glossary import Glossary
from chartcite.clinical.phrases import plural
from chartcite.clinical.rules import load_yaml
from chartcite.composing.lexicon import listed
from chartcite.composing.plain_words import is_numeral
from chartcite.composing.words import read_words, word_at
from chartcite.data.records import Edit

_MOST_PER_SENTENCE = 2
_MOST_WORDS_PER_SENTENCE = 14
_FIRST_TO_EXPLAIN = ("condition", "drug", "procedure", "test", "symptom", "treatment", "device", "organism")
_COUNTED = re.compile(
    r"an? ((?:[\w-]+ ){0,2}?(?:medicine|tube|cell|test|nerve|growth|area|lump|clot|drug|pill))\b(?! or| and)"
    r"(?: that (\w+?[^eh])s\b(?!.* (?:and|or) ))?(?= (?:for|of|on|in)\b|$|(?<=s) )"
)


class _Gloss(NamedTuple):
    start: int
    end: int
    name: str
    """What counts as explained from here on."""
    meaning: str
    kind: str


def explain(text: str, glossary: Glossary, explained: set[str]) -> tuple[str, list[Edit]]:
    """The text with the meanings that are not in `explained` yet, which gains them.

    A sentence takes only a few, since brackets are hard to read past. The rest wait for the term's next mention.
    """
    found = [gloss for gloss in _glosses(text, glossary) if gloss.name not in explained and _helps(gloss, text)]
    places = _places(text) if found else {}
    chosen: dict[int, _Gloss] = {}
    count = words = 0
    for gloss in sorted(found, key=_priority):
        in_name = places.get(gloss.end)
        if in_name is None or (in_name and gloss.kind not in ("drug", "familiar")):
            continue
        if gloss.name in explained or gloss.end in chosen:
            continue
        if gloss.kind != "familiar":
            length = len(gloss.meaning.split())
            if count == _MOST_PER_SENTENCE or (count and words + length > _MOST_WORDS_PER_SENTENCE):
                continue
            count, words = count + 1, words + length
        explained.add(gloss.name)
        chosen[gloss.end] = gloss
    ordered = sorted(chosen.values())
    terms = [text[gloss.start : gloss.end] for gloss in ordered]
    for gloss in reversed(ordered):
        text = f"{text[: gloss.end]} ({gloss.meaning}){text[gloss.end :]}"
    return text, [
        Edit("explanation", term, f"{term} ({gloss.meaning})") for term, gloss in zip(terms, ordered, strict=True)
    ]


def _priority(gloss: _Gloss) -> tuple[bool, bool, int]:
    return gloss.kind != "condition", gloss.kind not in _FIRST_TO_EXPLAIN, gloss.start


def _glosses(text: str, glossary: Glossary) -> Iterator[_Gloss]:
    for drug in glossary.drugs(text):
        yield _Gloss(drug.start, drug.end, drug.entry.generic, drug.entry.meaning, "drug")
    for start, end, words, term in glossary.terms(text):
        is_plural = words.lower() != term.term.lower() and words.endswith("s")
        yield _Gloss(start, end, term.meaning, _in_plural(term.meaning) if is_plural else term.meaning, term.kind)
    plain = load_yaml("plain_words.yaml")
    for start, end, words, entry, _ in glossary.abbreviations(text):
        is_initials = len(words) > 1 and words.isupper() and words.lower() not in plain["units"]
        if entry and entry.kind == "familiar" and (words in plain["meanings"] or is_initials):
            meaning = plain["meanings"].get(words, entry.expansion)
            if meaning.lower() != words.lower() and not is_numeral(text, start):
                yield _Gloss(start, end, meaning, meaning, "familiar")


def _in_plural(meaning: str) -> str:
    """ "A small tube that holds" as "small tubes that hold". A meaning of any other shape stays."""
    if not (match := _COUNTED.match(meaning)):
        return meaning
    return plural(match[1]) + (f" that {match[2]}" if match[2] else "") + meaning[match.end() :]


def _helps(gloss: _Gloss, text: str) -> bool:
    meaning = gloss.meaning
    if not meaning or re.sub(r"^an? ", "", meaning.lower()) in text.lower() or meaning.startswith("related to"):
        return False
    is_service = gloss.kind != "familiar" and text[gloss.start : gloss.end].lower() in listed("services")
    return not (is_service or any(map(str.isdigit, meaning)))


def _places(text: str) -> dict[int, bool]:
    """The ends of the words that a bracket may follow, and whether each is in the middle of a name."""
    words, places, end = read_words(re.sub("[“”]", "*", text)), {}, 0
    for position, word in enumerate(words):
        end += len(word.gap) + len(word.text)
        after = word_at(words, position + 1)
        if word.tag in ("word", "adv") and after.tag != "aside" and after.key not in ("meaning", "-", "/"):
            is_verb = after.can_be("past", "participle", "third", "ing") and not after.can_be("third", of="also_nouns")
            places[end] = after.tag == "word" and not is_verb and not after.among("states")
    return places
