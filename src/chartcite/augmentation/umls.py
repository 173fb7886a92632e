"""Synonyms of clinical terms from the user's own copy of the UMLS Metathesaurus."""

import random
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from chartcite.augmentation.guard import swapped
from chartcite.augmentation.method import Passage, SentenceMethod
from chartcite.clinical.glossary import load_glossary
from chartcite.clinical.keywords import keywords
from chartcite.clinical.phrases import PhraseIndex, phrase_key
from chartcite.errors import ChartciteError

_CONCEPT, _LANGUAGE, _NAME, _SUPPRESSED = 0, 1, 14, 16
_MOST_WORDS = 5
_SWAP_SHARE = 0.5
_WORD = re.compile(r"[a-z]+(?:['-][a-z]+)*")
# Catalogue entries, such as "Pain, chest", "Fever (finding)" and "Anemia NOS", are not how anyone writes.
_PROSE = re.compile(
    rf"(?!.*\b(?:NOS|NEC|[Uu]nspecified)\b)(?=.*[a-z])[A-Za-z'-]+(?: [A-Za-z'-]+){{0,{_MOST_WORDS - 1}}}"
)


class UmlsSynonyms(SentenceMethod):
    """Streams MRCONSO.RRF twice, and keeps only the concepts that `texts` name without ambiguity."""

    name = "umls"

    def __init__(self, path: Path, texts: Iterable[str]) -> None:
        path = path / "MRCONSO.RRF" if path.is_dir() else path
        if not any(_english_names(path)):
            raise ChartciteError(f"{path} holds no English names. Give MRCONSO.RRF as the UMLS release has it.")
        wanted = {phrase for text in texts for phrase in _phrases(text)}
        concepts: dict[str, set[str]] = {}
        for concept, name in _english_names(path):
            if (phrase := name.lower()) in wanted:
                concepts.setdefault(phrase, set()).add(concept)
        settled = {phrase: found.pop() for phrase, found in concepts.items() if len(found) == 1}
        names: dict[str, set[str]] = {concept: set() for concept in settled.values()}
        for concept, name in _english_names(path):
            if concept in names and _PROSE.fullmatch(name):
                names[concept].add(name.lower())
        self._synonyms = PhraseIndex((phrase, sorted(names[concept] - {phrase})) for phrase, concept in settled.items())

    def reword_one(self, passage: Passage, rng: random.Random) -> str:
        swaps = []
        for start, end, words, synonyms in self._synonyms.find(passage.text):
            if synonyms and rng.random() < _SWAP_SHARE:
                synonym = rng.choice(synonyms)
                swaps.append((start, end, synonym.capitalize() if words[0].isupper() else synonym))
        return swapped(passage.text, swaps)


def _phrases(text: str) -> Iterator[str]:
    """Clinical terms, and runs of words. A single everyday word, such as "lead", may not mean the UMLS concept."""
    yield from (phrase_key(term.words) for term in load_glossary().terms(text))
    words = _WORD.findall(text.lower())
    has_content = [bool(keywords(word)) for word in words]
    for start in range(len(words)):
        for last in range(start + 1, min(start + _MOST_WORDS, len(words))):
            if has_content[start] and has_content[last]:
                yield " ".join(words[start : last + 1])


def _english_names(path: Path) -> Iterator[tuple[str, str]]:
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        for number, line in enumerate(file, 1):
            fields = line.split("|")
            if len(fields) > _SUPPRESSED:
                if fields[_LANGUAGE] == "ENG" and fields[_SUPPRESSED] == "N":
                    yield fields[_CONCEPT], fields[_NAME]
            elif line.strip():
                raise ChartciteError(
                    f"{path} line {number} lacks the 18 fields, split by |, of MRCONSO.RRF. Give that file, unzipped."
                )
