"""Words as the corrector compares them: with their spans, and a form that all their spellings share."""

from functools import cache, lru_cache
from typing import NamedTuple

from chartcite.clinical.facts import extract_facts
from chartcite.clinical.glossary import Glossary, load_glossary
from chartcite.clinical.keywords import keywords
from chartcite.clinical.rules import listed, load_yaml
from chartcite.clinical.tokens import whole_words

NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")


class Word(NamedTuple):
    """A word, a number or a mark: `text[start:end] == words`."""

    start: int
    end: int
    words: str
    normal: str
    """The same for "2" and "two", "rose" and "increased", "Lasix" and "furosemide"."""
    kind: str
    """A kind of fact or of clinical term, or else "word", "filler" or "mark"."""

    @property
    def counts(self) -> bool:
        """False for punctuation and for words that name nothing."""
        return self.kind not in ("filler", "mark")


def words_of(text: str) -> list[Word]:
    return [Word(*word, *read_word(word.words)) for word in whole_words(text)]


def read_word(word: str) -> tuple[str, str]:
    """The normal form and the kind of a single word."""
    return _read_word(word, load_glossary())


@lru_cache(maxsize=65536)
def _read_word(word: str, glossary: Glossary) -> tuple[str, str]:
    if not word[0].isalnum():
        return word, "mark"
    facts = extract_facts(word, glossary=glossary).items
    if facts and word.lower() != "once":
        kind = facts[0].kind
        return facts[0].value or facts[0].normal, "proviso" if kind == "condition" else kind  # not an illness
    if word[0].isdigit() or word.lower() == "one":
        return word.lower().replace("one", "1"), "number"
    stems, terms = keywords(word), glossary.terms(word)
    if not stems:
        return word.lower(), "filler"
    return "".join(stems), terms[0].entry.kind if terms else "word"


@cache
def rule_words(name: str) -> frozenset[str]:
    """One of the lists in `repairs.yaml`."""
    return frozenset(listed(load_yaml("repairs.yaml")[name]))
