"""Traces each word of a rewrite to its statement, and each word of the statement to the rewrite."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from chartcite.clinical.phrases import occurrences, rewritten
from chartcite.clinical.plain_words import Gloss
from chartcite.clinical.roots import root
from chartcite.clinical.rules import load_yaml, word_set
from chartcite.clinical.symbols import spell_symbols
from chartcite.clinical.tokens import Token, tokens
from chartcite.composing.statements import Glossed, Statement


class Trace(NamedTuple):
    source: str
    """The statement, with the plain words that the rewrite chose."""
    added: tuple[str, ...]
    """Words of the rewrite that come from nowhere."""
    lost: tuple[Token, ...]
    """Words of `source` that the rewrite lacks."""
    replaced: tuple[tuple[str, str], ...]
    """Each term that gave way to plain words, with those words."""


def trace(statement: Statement, text: str) -> Trace:
    said = roots_of(text)
    chosen = [(gloss, words) for gloss in statement.body.glosses if (words := _sense_said(gloss, text, said))]
    source = spell_symbols(rewritten(statement.body.text, ((*gloss[:2], words) for gloss, words in chosen)))
    context = [words for part in (statement.heading, statement.before) for words in _wordings(part)]
    offered = _with_alike(" ".join([source, statement.body.text, statement.reader, *context])) | _listed("glue")
    kept = _with_alike(text) | _listed("filler")
    added = (word.words for word in content_words(text) if root(word.words) not in offered)
    lost = (word for word in content_words(source) if not _forms(word.words) & kept)
    return Trace(source, tuple(added), tuple(lost), tuple((gloss.words, words) for gloss, words in chosen))


def content_words(text: str) -> list[Token]:
    return [word for word in tokens(text) if word.words[0].isalnum() and root(word.words) not in _listed("linking")]


def roots_of(text: str) -> set[str]:
    return {root(word.words) for word in tokens(text) if word.words[0].isalnum()}


def _sense_said(gloss: Gloss, text: str, said: set[str]) -> str:
    """The sense whose words are all there, or the name that it ends in. Half a sense is no sense."""
    names = [words.rpartition(" called ")[2] for words in gloss.entry if " called " in words]
    whole = [words for words in (*gloss.entry, *names) if said.issuperset(_needed(words))]
    if occurrences(gloss.words, text):  # The term is kept, and perhaps explained.
        whole = [words for words in whole if roots_of(words) > roots_of(gloss.words)]
    return max(whole, key=lambda words: len(_needed(words)), default="")


def _needed(words: str) -> Sequence[str]:
    return [root(word.words) for word in content_words(words)]


def _wordings(context: Glossed) -> list[str]:
    return [context.text, *(words for gloss in context.glosses for words in gloss.entry)]


def _forms(word: str) -> set[str]:
    """ "Unavailable" may be said as "not available"."""
    return {root(word), root(re.sub(r"^(?:un|non)(?=[a-z]{4})", "", word.lower()))}


def _with_alike(text: str) -> set[str]:
    own = {form for word in tokens(text) for form in _forms(word.words)}
    return own.union(*(group for group in _alike() if group & own))


@cache
def _alike() -> list[set[str]]:
    return [set(map(root, line.split())) for line in load_yaml("rewording.yaml")["alike"].splitlines()]


@cache
def _listed(name: str) -> frozenset[str]:
    return frozenset(map(root, word_set("rewording.yaml", name)))
