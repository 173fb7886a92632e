"""Synonyms from WordNet, for everyday words only.

WordNet's senses are not the clinic's: a "stool" is a seat and a "culture" a civilisation. So a word is swapped only if
it is not clinical, and both it and its synonym nearly always mean the same one thing in WordNet's tagged texts.
"""

import io
import random
import re
import warnings
from functools import cache
from pathlib import Path
from typing import Any

import nltk
from nltk.corpus.reader.wordnet import WordNetCorpusReader

from chartcite.augmentation.guard import ordinary_words, swapped
from chartcite.augmentation.method import Passage, SentenceMethod
from chartcite.clinical.rules import load_table, load_yaml
from chartcite.errors import ChartciteError

USUAL_FOLDERS = (Path("/usr/share/wordnet"), *(Path(root, "corpora", "wordnet") for root in nltk.data.path))
_SWAP_SHARE = 0.5
_WORD_SENSE_SHARE = 0.7
_SYNONYM_SENSE_SHARE = 0.6
_FEWEST_USES = 3
_LEXICOGRAPHER_FILES = 45


class _Reader(WordNetCorpusReader):
    """Does without `lexnames` and `index.sense`, which Debian's WordNet lacks and synonyms do not need."""

    def open(self, file: str) -> Any:
        if file == "lexnames":
            return io.StringIO("".join(f"{number} file{number} 0\n" for number in range(_LEXICOGRAPHER_FILES)))
        return super().open(file)

    def map_wn(self, version: str = "wordnet") -> None:
        return None


class WordNetSynonyms(SentenceMethod):
    name = "wordnet"

    def __init__(self, folder: Path | None = None) -> None:
        found = [place for place in ([folder] if folder else USUAL_FOLDERS) if (place / "cntlist.rev").is_file()]
        if not found:
            raise ChartciteError(
                f"No WordNet was found{f' in {folder}' if folder else ''}. Run `sudo apt-get install wordnet-base`, "
                "or name WordNet 3's dict folder with --wordnet, or choose other methods with --method."
            )
        self._wordnet = open_wordnet(found[0].resolve())
        self._synonyms: dict[str, list[str]] = {}

    def reword_one(self, passage: Passage, rng: random.Random) -> str:
        swaps = [
            (*word.span(), rng.choice(synonyms))
            for word in ordinary_words(passage.text, passage.heading)
            if (synonyms := self.synonyms(word[0])) and rng.random() < _SWAP_SHARE
        ]
        return swapped(passage.text, swaps)

    def synonyms(self, word: str) -> list[str]:
        if word not in self._synonyms:
            sense = self._usual_sense(word, _WORD_SENSE_SHARE)
            names = sense.lemma_names() if sense else []
            self._synonyms[word] = [
                name for name in names if name != word and self._usual_sense(name, _SYNONYM_SENSE_SHARE) == sense
            ]
        return self._synonyms[word]

    def _usual_sense(self, word: str, share: float) -> Any:
        """The sense that has this share of an everyday word's uses, if there is one."""
        if not (word.isalpha() and word.islower()) or word in _kept_words():
            return None
        if any(base != word for part in "nva" for base in self._wordnet._morphy(word, part)):
            return None  # An inflected form: "saw", "glasses".
        uses = [(lemma.count(), lemma.synset()) for lemma in self._wordnet.lemmas(word)]
        most, sense = max(uses, key=lambda use: use[0], default=(0, None))
        return sense if most >= max(_FEWEST_USES, share * sum(count for count, _ in uses)) else None


@cache
def open_wordnet(folder: Path) -> _Reader:
    nltk.data.path.append(str(folder))  # nltk reads only the folders that are listed there.
    with warnings.catch_warnings(action="ignore"):  # It warns that other languages are missing.
        return _Reader(str(folder), None)


@cache
def _kept_words() -> frozenset[str]:
    """Every word of a clinical term, and the everyday words that notes use in a sense of their own."""
    terms = " ".join(row["term"] for row in load_table("terms.tsv"))
    listed = " ".join(load_yaml("no_synonyms.yaml").values())
    return frozenset(re.findall("[a-z]+", f"{terms} {listed}".lower()))
