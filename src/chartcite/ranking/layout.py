"""How each of the ranker's two readers lays a query and its sentences out as token sequences.

The joint reader sees query and note together, so each informs the other. The separate reader sees each sentence
alone, with the glossary's plain meanings. They err differently, and their mean beats either.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, pairwise

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from chartcite.clinical.keywords import explained, spelled_out
from chartcite.data.records import Sentence

_WINDOW = 512
_QUERY_TOKENS = 224


@dataclass(frozen=True, repr=False)
class Layout:
    """Sequences to encode, and where the query and the sentences lie once their states are joined end to end."""

    ids: list[list[int]]
    types: list[list[int]]
    query: NDArray[np.int64]
    """One row of positions for each copy of the query."""
    members: NDArray[np.int64]
    """One row of positions for each sentence, padded with its last."""
    lengths: NDArray[np.float32]


def query_pieces(tokenizer: Tokenizer, query: str) -> list[list[int]]:
    """The query's tokens. A long message is read in several pieces, and each sentence keeps its best score."""
    return _even_pieces(_tokens(tokenizer, spelled_out(query)), _QUERY_TOKENS)


def joint_layout(tokenizer: Tokenizer, query: list[int], sentences: Sequence[Sentence]) -> Layout:
    first, separator = tokenizer.encode("").ids
    opening = [first, *query, separator]
    tokens = [_tokens(tokenizer, spelled_out(item.text, item.heading)) for item in sentences]
    windows = _even_pieces(list(chain.from_iterable(tokens)), _WINDOW - len(opening) - 1)
    ids = [[*opening, *window, separator] for window in windows]
    starts = list(accumulate(map(len, ids), initial=0))[:-1]
    places = [
        start + len(opening) + at for start, window in zip(starts, windows, strict=True) for at in range(len(window))
    ]
    members = [places[start:end] for start, end in pairwise(accumulate(map(len, tokens), initial=0))]
    types = [[0] * len(opening) + [1] * (len(window) + 1) for window in windows]
    return _layout(ids, types, [range(start, start + len(opening)) for start in starts], members)


def separate_layout(tokenizer: Tokenizer, query: list[int], sentences: Sequence[Sentence]) -> Layout:
    first, separator = tokenizer.encode("").ids
    ids = [[first, *query, separator]]
    members, start = [], len(ids[0])
    for item in sentences:
        pieces = _even_pieces(_tokens(tokenizer, explained(item.text, item.heading)), _WINDOW - 2)
        ids += [[first, *piece, separator] for piece in pieces]
        members.append(range(start, start + sum(len(piece) + 2 for piece in pieces)))
        start = members[-1].stop
    return _layout(ids, [[0] * len(sequence) for sequence in ids], [range(len(ids[0]))], members)


READERS: dict[str, Callable[[Tokenizer, list[int], Sequence[Sentence]], Layout]] = {
    "joint": joint_layout,
    "separate": separate_layout,
}


def _tokens(tokenizer: Tokenizer, text: str) -> list[int]:
    """Never empty, so that every sentence has a state."""
    ids: list[int] = tokenizer.encode(text, add_special_tokens=False).ids
    return ids or tokenizer.encode(".", add_special_tokens=False).ids


def _even_pieces(tokens: list[int], limit: int) -> list[list[int]]:
    count = -(-len(tokens) // limit)
    size = -(-len(tokens) // count)
    return [tokens[start : start + size] for start in range(0, len(tokens), size)]


def _layout(
    ids: list[list[int]], types: list[list[int]], query: Sequence[Sequence[int]], members: Sequence[Sequence[int]]
) -> Layout:
    longest = max(map(len, members))
    padded = np.array([[*row, *[row[-1]] * (longest - len(row))] for row in members], dtype=np.int64)
    return Layout(
        ids, types, np.array(query, dtype=np.int64), padded, np.array([len(row) for row in members], np.float32)
    )
