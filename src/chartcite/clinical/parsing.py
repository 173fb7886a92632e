"""A statement as every stage reads it: spelled out, with its words, their glossary entries, and its facts."""

import re
from functools import cached_property, lru_cache
from typing import NamedTuple

from chartcite.clinical.facts import Facts, extract_facts
from chartcite.clinical.glossary import Glossary, load_glossary
from chartcite.clinical.keywords import keywords
from chartcite.clinical.phrases import Rewrite
from chartcite.clinical.tokens import one_line, tokens
from chartcite.data.records import Sentence

_REMEMBERED = 20_000  # texts: every sentence of a long chart, which several stages read in turn


class Word(NamedTuple):
    """A content word's stem, and its span in the text as written. A drug goes by its generic name."""

    start: int
    end: int
    stem: str


class Parsed:
    """Each view is worked out when first used, since most sentences of a long chart need only their words."""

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
        return self.glossary.expand(one_line(self.text), self.heading)

    @cached_property
    def explained(self) -> str:
        """`plain`, followed by the generic names of its brands and the plain meanings of its terms."""
        notes = []
        for drug in self.glossary.drugs(self.plain):
            notes += [drug.entry.generic] if drug.entry.generic not in self.plain.lower() else []
            notes.append(drug.entry.meaning)
        notes += [term.entry.meaning for term in self.glossary.terms(self.plain)]
        meanings = ", ".join(dict.fromkeys(re.sub(r"^(?:an?|the) ", "", note) for note in notes if note))
        return f"{self.plain} ({meanings})" if meanings else self.plain

    @cached_property
    def facts(self) -> Facts:
        """Its quantities, drugs, sides and people, and the scope of each denial, doubt and condition."""
        return extract_facts(self.text, self.heading, self.glossary)

    @cached_property
    def drugs(self) -> tuple[str, ...]:
        """By generic name, each once."""
        return tuple(dict.fromkeys(drug.entry.generic.lower() for drug in self.glossary.drugs(self.plain)))

    @cached_property
    def words(self) -> tuple[Word, ...]:
        text = self.expanded.text
        generic = {drug.start: drug.entry.generic for drug in self.glossary.drugs(text)}
        return tuple(
            Word(*self.expanded.source_span(start, end), stem)
            for start, end, word in tokens(text)
            if len(word) > 1 and word.isalpha()
            for stem in keywords(generic.get(start, word))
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


def parse(text: str | Sentence, glossary: Glossary | None = None, heading: str = "") -> Parsed:
    """Any text, or what a note's sentence says under its heading. The same words are read only once."""
    if isinstance(text, Sentence):
        return parse(text.statement, glossary, text.heading)
    return _parsed(text, glossary or load_glossary(), heading)


_parsed = lru_cache(maxsize=_REMEMBERED)(Parsed)
