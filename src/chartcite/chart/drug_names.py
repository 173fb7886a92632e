"""Finds a chart's drugs however they are named: by brand, clipped, misspelt, or by class."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from rapidfuzz import fuzz, process

from chartcite.clinical.glossary import Glossary
from chartcite.clinical.parsing import parse
from chartcite.clinical.phrases import Found, without_overlap
from chartcite.clinical.rules import load_yaml, word_set
from chartcite.clinical.tokens import TOKEN
from chartcite.data.records import Sentence

RULES = "medicines.yaml"
_LISTED = re.compile(
    r"(?:Medication: |Drug: )?([A-Za-z][a-z]{2}[A-Za-z-]{3,})(?: \(([A-Za-z]{4,})[^()]*\))? [\d.]+ ?(?:mg|mcg)\b", re.I
)
_ORDERED = re.compile(  # A brand that the glossary lacks
    r"\b(?:[Ss]top|[Ss]tart|[Dd]iscontinue|[Cc]ease|[Bb]egin) (?:both )?(?:the )?"
    r"(?!\w+(?:day|ing)\b)([A-Z][a-z]{4,})\b(?![:/]| [A-Z]\w{3})"
)
_SHORTEST_CLIPPING = 4
_SHORTEST_MISSPELLING = 7
_LIKENESS = 84


class Mention(NamedTuple):
    """A drug in a text whose shorthand is spelled out. A class may stand for several."""

    start: int
    end: int
    drugs: tuple[str, ...]


class DrugNames:
    """The drugs that one chart names. Each goes by its generic name, without its salt."""

    def __init__(self, sentences: Iterable[Sentence], glossary: Glossary) -> None:
        self._glossary = glossary
        self._names: dict[str, str] = {}
        for sentence in sentences:
            for drug in glossary.drugs(parse(sentence, glossary).plain):
                names = (drug.entry.generic, *drug.entry.brands)
                self._names |= {name.lower(): _without_salt(drug.entry.generic) for name in names}
            if sentence.section == "medications" and (listed := _LISTED.match(sentence.statement)):
                drug_name = self._names.get((listed[2] or "").lower(), listed[1].lower())
                self._names = {name.lower(): drug_name for name in listed.groups() if name} | self._names
            for ordered in _ORDERED.finditer(sentence.statement):
                if not glossary.terms(ordered[1]):
                    self._names.setdefault(ordered[1].lower(), ordered[1].lower())
        self.drugs = frozenset(self._names.values())
        self._clippings: dict[str, set[str]] = defaultdict(set)
        for name, generic in self._names.items():
            for length in range(_SHORTEST_CLIPPING, len(name)) if " " not in name else ():
                self._clippings[name[:length]].add(generic)
        self._like = cache(self._drug_like)

    def find(self, text: str) -> list[Mention]:
        named = [Found(*drug[:3], (_without_salt(drug.entry.generic),)) for drug in self._glossary.drugs(text)]
        named += [
            Found(*word.span(), word[0], (drug,))
            for word in TOKEN.finditer(text)
            if (drug := self._like(word[0].lower()))
        ]
        mentions = [Mention(found.start, found.end, found.entry) for found in without_overlap(named)]
        classes = [
            one for one in self._classes(text) if not any(set(one.drugs) & set(other.drugs) for other in mentions)
        ]
        return sorted(mention for mention in (*mentions, *classes) if self.drugs.issuperset(mention.drugs))

    def _drug_like(self, word: str) -> str | None:
        if word in self._names or len(word) < _SHORTEST_CLIPPING or word in word_set(RULES, "not_clipped"):
            return self._names.get(word)
        if len(clipped := self._clippings.get(word, set())) == 1:
            return next(iter(clipped))
        if len(word) < _SHORTEST_MISSPELLING or self._glossary.terms(word):
            return None
        near = process.extractOne(word, self._names.keys(), scorer=fuzz.ratio, score_cutoff=_LIKENESS)
        return self._names[near[0]] if near and near[0][0] == word[0] else None

    def _classes(self, text: str) -> Iterator[Mention]:
        any_class, classes = _class_rules()
        for found in any_class.finditer(text):
            members = classes[(found.lastindex or 1) - 1]
            if drugs := tuple(sorted(drug for drug in self.drugs if members.fullmatch(drug))):
                yield Mention(*found.span(), drugs)


def _without_salt(generic: str) -> str:
    first, _, rest = generic.lower().partition(" ")
    return first if rest in word_set(RULES, "salts") and first not in word_set(RULES, "salts") else generic.lower()


@cache
def _class_rules() -> tuple[re.Pattern[str], Sequence[re.Pattern[str]]]:
    classes = load_yaml(RULES)["classes"]
    names = re.compile(rf"\b(?:{'|'.join(f'({name})' for name in classes)})s?\b", re.IGNORECASE)
    return names, [re.compile(members) for members in classes.values()]
