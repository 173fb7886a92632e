"""What the glossary knows about a short form, a term or a drug."""

from typing import NamedTuple

ABBREVIATION_KINDS = (
    *("noun", "adjective", "adverb", "verb", "preposition", "phrase"),
    *("unit", "frequency", "route", "drug", "familiar"),
)


class Abbreviation(NamedTuple):
    """One sense of a short form. A `familiar` one stays as written. The cues are regular expressions."""

    short: str
    expansion: str
    kind: str = "noun"
    before: str = ""
    after: str = ""
    nearby: str = ""


class Term(NamedTuple):
    term: str
    meaning: str
    kind: str = "condition"


class Drug(NamedTuple):
    generic: str
    brands: tuple[str, ...] = ()
    meaning: str = ""


class Shorthand(NamedTuple):
    """Shorthand in a text: `text[start:end] == words`."""

    start: int
    end: int
    words: str
    entry: Abbreviation | None
    """Its sense here, in the right number; None if the context does not settle it."""
    senses: tuple[str, ...] = ()
    """What it could mean, if unsettled."""
