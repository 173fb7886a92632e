"""The terms that writers most often get wrong: entities, relations, quantifiers and negations (MEDAL, section 3.2)."""

from functools import cache
from typing import Literal

from chartcite.clinical.facts import extract_facts
from chartcite.clinical.glossary import load_glossary
from chartcite.clinical.phrases import Found, PhraseIndex, without_overlap
from chartcite.corrector.words import rule_words
from chartcite.runtime.medcat import EntityFinder

TermKind = Literal["entity", "relation", "quantifier", "negation"]
Term = Found[TermKind]

_FACT_KINDS: dict[str, TermKind] = {
    **dict.fromkeys(("number", "duration", "frequency", "date"), "quantifier"),
    **dict.fromkeys(("change", "condition", "doubt", "certainty"), "relation"),
    "negation": "negation",
}


@cache
def _relations() -> PhraseIndex[TermKind]:
    return PhraseIndex((phrase, "relation") for phrase in rule_words("relations"))


def error_prone_terms(text: str, medcat: EntityFinder | None = None) -> list[Term]:
    """In reading order and without overlap. `medcat` adds its entities to those of the built-in glossary."""
    glossary = load_glossary()
    entities = [term[:2] for term in glossary.terms(text)] + (medcat(text) if medcat else [])
    entities += [short[:2] for short in glossary.abbreviations(text) if short.entry and short.entry.kind == "familiar"]
    found: list[Term] = [
        Found(fact.start, fact.end, fact.words, _FACT_KINDS.get(fact.kind, "entity")) for fact in extract_facts(text)
    ]
    found += [Found(start, end, text[start:end], "entity") for start, end in entities]
    return without_overlap([*found, *_relations().find(text)])
