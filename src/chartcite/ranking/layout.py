"""How the ranker lays a query and its sentences out as token sequences, in training and when it answers.

Each sentence is encoded alone, with the glossary's plain meanings. The head then sees them together.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from chartcite.clinical.parsing import Parsed, parse
from chartcite.clinical.tokens import one_line
from chartcite.data.records import Sentence

_SENTENCE_TOKENS = 510
_QUERY_TOKENS = 224


@dataclass(frozen=True, repr=False)
class Layout:
    """Sequences to encode, and where each sentence lies once their states are joined end to end."""

    ids: list[list[int]]
    members: NDArray[np.int64]
    """One row of positions for each sentence, padded with its last."""
    lengths: NDArray[np.float32]


def as_ranked(sentence: Sentence) -> Parsed:
    """With its bullet, which hints at its place; a box with the choices passed over; a finding with its test."""
    written = one_line(sentence.text)
    text = written if sentence.block == "box" or written.endswith(sentence.statement) else sentence.statement
    if sentence.section in ("labelled", "lead-in") and sentence.heading_id != sentence.id and not text.endswith("."):
        text = f"{sentence.heading}: {sentence.statement}"
    return parse(text, heading=sentence.heading)


def query_pieces(tokenizer: Tokenizer, query: str) -> list[list[int]]:
    """A long message is read in several pieces, and each sentence keeps its best score."""
    return _sequences(tokenizer, parse(query).plain, _QUERY_TOKENS)


def sentence_layout(tokenizer: Tokenizer, sentences: Sequence[Sentence]) -> Layout:
    pieces = [_sequences(tokenizer, as_ranked(item).explained, _SENTENCE_TOKENS) for item in sentences]
    lengths = np.array([sum(map(len, sentence)) for sentence in pieces])
    members = (lengths.cumsum() - lengths)[:, None] + np.minimum(np.arange(lengths.max()), lengths[:, None] - 1)
    return Layout([ids for sentence in pieces for ids in sentence], members, lengths.astype(np.float32))


def _sequences(tokenizer: Tokenizer, text: str, limit: int) -> list[list[int]]:
    """The text in even pieces of at most `limit` tokens, each between the special tokens."""
    first, *tokens, last = tokenizer.encode(text).ids
    if len(tokens) <= limit:
        return [[first, *tokens, last]]
    return [[first, *piece.tolist(), last] for piece in np.array_split(tokens, -(-len(tokens) // limit))]
