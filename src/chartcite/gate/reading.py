"""A sentence as the checks see it: spelled out, with its facts and its content words in their places."""

import re
from functools import cached_property
from typing import NamedTuple

from chartcite.clinical.facts import Facts, extract_facts
from chartcite.clinical.glossary import Glossary
from chartcite.clinical.keywords import keywords
from chartcite.clinical.phrases import Rewrite

_WORD = re.compile(r"[^\W\d_]{2,}")


class Word(NamedTuple):
    """A content word's stem, and its span in the text as written. A drug goes by its generic name."""

    start: int
    end: int
    stem: str


class Reading:
    """Each view is worked out when first used, since most sentences of a long source need only their words."""

    def __init__(self, text: str, glossary: Glossary, heading: str = "") -> None:
        self.text = text
        self.glossary = glossary
        self.heading = heading

    @cached_property
    def expanded(self) -> Rewrite:
        return Rewrite(self.text, self.glossary.expansions(self.text, self.heading))

    @cached_property
    def plain(self) -> str:
        """On one line, with shorthand and symbols spelled out: what a model reads."""
        return self.glossary.expand(" ".join(self.text.split()), self.heading)

    @cached_property
    def facts(self) -> Facts:
        return extract_facts(self.text, self.heading, self.glossary)

    @cached_property
    def words(self) -> tuple[Word, ...]:
        text = self.expanded.text
        generic = {drug.start: drug.entry.generic for drug in self.glossary.drugs(text)}
        return tuple(
            Word(*self.expanded.source_span(*word.span()), stem)
            for word in _WORD.finditer(text)
            for stem in keywords(generic.get(word.start(), word[0]))
        )

    @cached_property
    def stems(self) -> frozenset[str]:
        return frozenset(word.stem for word in self.words)

    @cached_property
    def meanings(self) -> tuple[Word, ...]:
        """What its terms and drugs mean in plain words, each word with the span of its term."""
        text = self.expanded.text
        found = [(term.start, term.end, term.entry.meaning) for term in self.glossary.terms(text)]
        found += [(drug.start, drug.end, drug.entry.meaning) for drug in self.glossary.drugs(text)]
        return tuple(
            Word(*self.expanded.source_span(start, end), stem)
            for start, end, meaning in found
            for stem in keywords(meaning)
        )

    @cached_property
    def implied(self) -> frozenset[str]:
        return self.stems.union(word.stem for word in self.meanings)
