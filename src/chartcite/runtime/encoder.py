"""Text encoders and classifiers in ONNX Runtime.

In int8 the texts of one batch share a scale and so nudge each other's outputs. Pass one case's texts to a call and
run the cases with `in_parallel`: then no result depends on which other messages were in the inbox.
"""

import json
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np
from tokenizers import Encoding, Tokenizer

from chartcite.runtime.conversion import converted
from chartcite.runtime.hub import locate
from chartcite.runtime.sessions import Floats, Graph, softmax, unit_rows

_BATCH_TOKENS = 1024
_EMBEDDED_TOGETHER = 256  # bounds the token states that are held at once
_PADDING_PER_BATCH = 48  # about what one more call costs


def length_batches(lengths: Sequence[int]) -> Iterator[list[int]]:
    """Positions in batches of similar length, so that little time goes on padding."""
    batch: list[int] = []
    filled = 0
    for position in sorted(range(len(lengths)), key=lengths.__getitem__):
        padded = lengths[position] * len(batch)
        if batch and (padded + lengths[position] > _BATCH_TOKENS or padded - filled > _PADDING_PER_BATCH):
            yield batch
            batch, filled = [], 0
        batch.append(position)
        filled += lengths[position]
    if batch:
        yield batch


class Encoder:
    """A converted encoder with its tokenizer. Text longer than `window` tokens is read in several windows."""

    def __init__(self, folder: Path) -> None:
        settings = json.loads((folder / "encoder.json").read_text())
        self.window: int = settings["window"]
        self.labels: list[str] = settings["labels"]
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.tokenizer.encode_special_tokens = True  # "[SEP]" in a note is text
        self._graph = Graph(folder / "model.onnx")

    def run(self, ids: Sequence[Sequence[int]], types: Sequence[Sequence[int]] | None = None) -> list[Floats]:
        """For each sequence of token ids, its token states, or its logits if this is a classifier."""
        outputs: dict[int, Floats] = {}
        for batch in length_batches([len(sequence) for sequence in ids]):
            padded_ids, mask, padded_types = np.zeros((3, len(batch), len(ids[batch[-1]])), dtype=np.int64)
            for row, position in enumerate(batch):
                length = len(ids[position])
                padded_ids[row, :length] = ids[position]
                mask[row, :length] = 1
                padded_types[row, :length] = types[position] if types else 0
            for position, output in zip(
                batch, self._graph(ids=padded_ids, mask=mask, types=padded_types)[0], strict=True
            ):
                outputs[position] = output[: len(ids[position])] if output.ndim == 2 else output
        return [outputs[position] for position in range(len(ids))]

    def token_states(self, texts: Sequence[str]) -> list[Floats]:
        """One `[tokens, width]` array a text, special tokens included."""
        return [np.concatenate(windows) for windows in self._run_windows([self._windows(text) for text in texts])]

    def embed(self, texts: Sequence[str]) -> Floats:
        """One unit vector a text: the mean of its token states."""
        chunks = (texts[start : start + _EMBEDDED_TOGETHER] for start in range(0, len(texts), _EMBEDDED_TOGETHER))
        means = np.stack([states.mean(axis=0) for chunk in chunks for states in self.token_states(chunk)])
        return unit_rows(means)

    def classify(self, pairs: Sequence[tuple[str, str]]) -> list[Floats]:
        """Label probabilities for each pair of texts: one row for each pairing of their windows."""
        windows = [self._windows(first, second) for first, second in pairs]
        return [softmax(np.stack(logits)) for logits in self._run_windows(windows)]

    def _run_windows(self, windows: list[list[Encoding]]) -> list[list[Floats]]:
        flat = [window for group in windows for window in group]
        outputs = iter(self.run([window.ids for window in flat], [window.type_ids for window in flat]))
        return [[next(outputs) for _ in group] for group in windows]

    def _windows(self, first: str, second: str | None = None) -> list[Encoding]:
        return windows_of(self.tokenizer, self.window, first, second)


def windows_of(tokenizer: Tokenizer, window: int, first: str, second: str | None = None) -> list[Encoding]:
    """A text, or a pair, as sequences of at most `window` tokens that together hold all of it."""
    room = window - tokenizer.num_special_tokens_to_add(second is not None)
    head = tokenizer.encode(first, add_special_tokens=False)
    if second is None:
        return [tokenizer.post_process(piece) for piece in _pieces(head, room)]
    tail = tokenizer.encode(second, add_special_tokens=False)
    tail_room = min(len(tail), max(room // 2, room - len(head)))
    tails = _pieces(tail, tail_room)
    return [tokenizer.post_process(a, b) for a in _pieces(head, room - tail_room) for b in tails]


def _pieces(encoding: Encoding, size: int) -> list[Encoding]:
    if len(encoding) <= size:
        return [encoding]
    encoding.truncate(size)
    rest: list[Encoding] = encoding.overflowing
    return [encoding, *rest]


@cache
def _open(folder: Path) -> Encoder:
    return Encoder(folder)


def load_encoder(
    model: str,
    *,
    weights: Path | None = None,
    layers: int | None = None,
    int8: bool | Literal["blocks"] = True,
    classifier: bool = False,
) -> Encoder:
    """`model` from the hub or a folder, with tuned `weights` merged in, cut after `layers` layers if given.

    With `int8="blocks"` each token has scales of its own. That is slower, but no text nudges another, and it suits
    models with outlying activations, such as DeBERTa.
    """
    return _open(
        converted("encoder", base=locate(model), weights=weights, layers=layers, int8=int8, classifier=classifier)
    )
