"""Extractive question answering: the span of a text that best answers a question."""

from functools import cache

import numpy as np

from chartcite.runtime.conversion import converted
from chartcite.runtime.encoder import Encoder
from chartcite.runtime.hub import locate

_WINDOW = 384  # SQuAD models are trained on windows of this many tokens,
_OVERLAP = 64  # which overlap, so that no answer is cut in two.
_LONGEST_ANSWER = 15


class Answerer:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder

    def __call__(self, question: str, text: str) -> str:
        """The best answer in any window of `text`. A question must take up less than half of a window."""
        tokenizer, window = self._encoder.tokenizer, min(_WINDOW, self._encoder.window)
        asked, read = (tokenizer.encode(part, add_special_tokens=False) for part in (question, text))
        if not len(read) or len(asked) > window // 2:
            return ""
        room = window - len(asked) - tokenizer.num_special_tokens_to_add(True)
        read.truncate(room, stride=min(_OVERLAP, room // 2))
        best, answer = -np.inf, ""
        for piece in (read, *read.overflowing):
            pair = tokenizer.post_process(asked, piece)
            end = len(pair) - 1  # One special token follows the text.
            logits = self._encoder.run([pair.ids], [pair.type_ids])[0][end - len(piece) : end]
            lengths = np.arange(len(piece)) - np.arange(len(piece))[:, None]
            scores = np.where((lengths >= 0) & (lengths < _LONGEST_ANSWER), logits[:, :1] + logits[:, 1], -np.inf)
            first, last = divmod(int(scores.argmax()), len(piece))
            if scores[first, last] > best:
                best, answer = scores[first, last], text[piece.offsets[first][0] : piece.offsets[last][1]]
        return answer


@cache
def load_answerer(model: str) -> Answerer:
    """`model`, trained on SQuAD or the like, from the hub or a folder."""
    return Answerer(Encoder(converted("token_scorer", base=locate(model), weights=None, answers=True)))
