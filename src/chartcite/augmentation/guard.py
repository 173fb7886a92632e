"""What a rewording must leave alone."""

import re
from collections.abc import Iterable
from functools import lru_cache

from chartcite.clinical.facts import Facts, changed_facts, extract_facts
from chartcite.clinical.glossary import load_glossary

_ORDINARY_WORD = re.compile(r"(?<![^\s(\"])[a-z]{3,}(?=[.,;:?!)\"]*(?:\s|$))")
_ARTICLE = re.compile(r"\b([Aa])n? $")


@lru_cache(maxsize=4096)
def _facts(text: str, heading: str) -> Facts:
    return extract_facts(text, heading)


def changed_kind(before: str, after: str, heading: str) -> str | None:
    """The kind of the first fact that `after` loses or adds, such as "number" or "negation"."""
    changes = changed_facts(_facts(before, heading), _facts(after, heading))
    return (*changes.lost, *changes.added)[0].kind if changes else None


def ordinary_words(text: str, heading: str) -> list[re.Match[str]]:
    """The lower-case words that are no part of a fact, a clinical term or shorthand."""
    glossary = load_glossary()
    spans = [(fact.start, fact.end) for fact in _facts(text, heading)]
    spans += [(term.start, term.end) for term in glossary.terms(text)]
    spans += [(short.start, short.end) for short in glossary.abbreviations(text, heading)]
    taken = {position for span in spans for position in range(*span)}
    return [word for word in _ORDINARY_WORD.finditer(text) if word.start() not in taken]


def swapped(text: str, swaps: Iterable[tuple[int, int, str]]) -> str:
    """`text` with new words at each start and end, given in order, and with "a" or "an" to suit them."""
    parts, done = [], 0
    for start, end, words in swaps:
        parts += [_ARTICLE.sub(r"\1n " if words[0] in "aeiou" else r"\1 ", text[done:start]), words]
        done = end
    return "".join([*parts, text[done:]])
