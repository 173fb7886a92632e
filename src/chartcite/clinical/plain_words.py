"""Drop-in plain words for a sentence's shorthand, terms and drugs."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from chartcite.clinical.entries import Drug, Shorthand, Term
from chartcite.clinical.glossary import Glossary
from chartcite.clinical.keywords import keywords
from chartcite.clinical.phrases import Found, PhraseIndex, is_whole, phrase_key, plural, rewritten, without_overlap
from chartcite.clinical.rules import listed, load_table, load_yaml
from chartcite.clinical.senses import is_error_prone

Gloss = Found[tuple[str, ...]]
"""Some words of a sentence, and their wording in each sense that they may have there."""

_SHORT_LETTERS = 4
_MOST_SENSES = 3
_MOST_EXPLAINED_DRUGS = 2
_ARTICLE = re.compile(r"^(?:an?|the) ")
_DESCRIBED = re.compile(
    r" (?:that|for|to|of|in|on|at|from|before|after|under|around|between|plus|used|against|with|given)\b"
)
_NAMED = re.compile(r".+?,? called (?:an? |the )?(.+)")


class _Sense(NamedTuple):
    term: str
    part_of_speech: str
    words: str
    cues: str


def spelled_out(text: str, heading: str, glossary: Glossary) -> list[Gloss]:
    """For a clinician: only the shorthand whose sense is sure."""
    return [
        Found(start, end, text[start:end], (words.removesuffix("."),))
        for start, end, words in glossary.expansions(text, heading)
        if not is_familiar(text[start:end])
    ]


def plain_words(text: str, heading: str, glossary: Glossary, nearby: str = "", known: str = "") -> list[Gloss]:
    """For a patient. The heading and `nearby` settle senses. What `known` names already is not explained again."""
    context, told = re.sub(r"[(/:,]", " ", f" {heading} {nearby} {text}".lower()), set(keywords(known))
    shorthand, drugs = glossary.abbreviations(text, heading), glossary.drugs(text)
    if len(drugs) > _MOST_EXPLAINED_DRUGS:
        told.update(keywords(" ".join(drug.words for drug in drugs)))
    found = [
        *_phrases(glossary.site_terms(text)),
        *(Found(*match[:3], _of_shorthand(match, glossary, context, told)) for match in shorthand),
        *_drugs(text, glossary, told),
        *_terms(text, glossary, context, shorthand),
    ]
    glosses = (
        gloss._replace(entry=tuple(_by_name(words, told) for words in gloss.entry)) for gloss in without_overlap(found)
    )
    return [
        gloss
        for gloss in glosses
        if any(words.lower() != gloss.words.lower() for words in gloss.entry)
        and (not is_familiar(gloss.words) or glossary.site_terms(gloss.words))
    ]


def is_familiar(words: str) -> bool:
    return words.lower() in _familiar()


@cache
def _familiar() -> frozenset[str]:
    return frozenset(listed(load_yaml("rewording.yaml")["familiar"].lower()))


@cache
def _senses() -> PhraseIndex[list[_Sense]]:
    senses: dict[str, list[_Sense]] = {}
    for row in load_table("plain_words.tsv"):
        senses.setdefault(phrase_key(row["term"]), []).append(_Sense(**row))
    plurals = {
        plural(term): [
            one._replace(term=plural(one.term), words=plural(one.words))
            for one in own
            if not _DESCRIBED.search(one.words) and not _NAMED.match(one.words)
        ]
        for term, own in senses.items()
        if len(term) > _SHORT_LETTERS and all(one.part_of_speech == "n" for one in own)
    }
    return PhraseIndex((term, own) for term, own in (plurals | senses).items() if own)


def _terms(text: str, glossary: Glossary, context: str, shorthand: Sequence[Shorthand] = ()) -> Iterator[Gloss]:
    """Where the plain words lack a term, the glossary's meaning serves."""
    for start, end, words, senses in _senses().candidates(text):
        cuts_shorthand = any(match.start < end < match.end for match in shorthand)
        is_term = is_whole(text, start, end) and not cuts_shorthand and glossary.is_term(text, start, end)
        if is_term and (wordings := _fitting(words, senses, context)):
            yield Found(start, end, words, wordings)
    yield from _phrases(glossary.terms(text))


def _phrases(terms: Sequence[Found[Term]]) -> Iterator[Gloss]:
    return (Found(*term[:3], (_ARTICLE.sub("", term.entry.meaning),)) for term in terms)


def _fitting(words: str, senses: Sequence[_Sense], context: str) -> tuple[str, ...]:
    """The senses with the most cues nearby. A short form gets one sense or none, since a guess would read as a fact."""
    written = [one for one in senses if one.term == words or (len(words) > _SHORT_LETTERS and not one.term.isupper())]
    if not written and not (words.isupper() and len(words) < _SHORT_LETTERS):
        written = [one for one in senses if one.term.islower()]
    counts = [sum(f" {cue}" in context for cue in one.cues.lower().split()) for one in written]
    best = tuple(dict.fromkeys(one.words for one, count in zip(written, counts, strict=True) if count == max(counts)))
    return () if len(best) > 1 and words.isupper() and len(words) <= _SHORT_LETTERS else best[:_MOST_SENSES]


def _of_shorthand(match: Shorthand, glossary: Glossary, context: str, told: set[str]) -> tuple[str, ...]:
    own = _senses().get(match.words) or []
    if match.entry is None:
        cued = _fitting(match.words, own, context) if len(own) > 1 and not is_error_prone(match.words) else ()
        return cued if len(cued) == 1 else ()
    expansion = match.entry.expansion
    if match.entry.kind == "familiar":
        return ()
    is_name = match.entry.kind in ("noun", "adjective", "phrase") and not _senses().get(expansion)
    if is_name and len(own) == 1 and glossary.has_one_sense(match.words):
        return _fitting(match.words, own, context) or (expansion,)
    inner = without_overlap(
        [
            *_phrases(glossary.site_terms(expansion)),
            *_drugs(expansion, glossary, told),
            *_terms(expansion, glossary, context),
        ]
    )
    if inner and inner[0].words == expansion:
        return inner[0].entry
    return (rewritten(expansion, ((*one[:2], one.entry[0]) for one in inner if _is_simple(one))),)


def _drugs(text: str, glossary: Glossary, told: set[str]) -> Iterator[Gloss]:
    return (Found(*drug[:3], (_of_drug(drug.words, drug.entry, told),)) for drug in glossary.drugs(text))


def _is_simple(gloss: Gloss) -> bool:
    """True for wording that can stand inside a longer name."""
    return len(gloss.entry) == 1 and len(gloss.entry[0].split()) <= 2


def _of_drug(name: str, drug: Drug, told: set[str]) -> str:
    """The name after its class, if that is short enough to stand in the flow: "blood thinner apixaban"."""
    name = name.lower() if name.lower() == drug.generic.lower() and drug.generic.islower() else name
    if not _ARTICLE.match(drug.meaning) or _DESCRIBED.search(drug.meaning) or told.issuperset(keywords(name)):
        return name
    return f"{_ARTICLE.sub('', drug.meaning).replace('-type medicine', '')} {name}"


def _by_name(words: str, told: set[str]) -> str:
    named = _NAMED.fullmatch(words)
    return named[1] if named and told.issuperset(keywords(named[1])) else words
