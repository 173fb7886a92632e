"""Token ids as padded tensors, cut into windows exactly as they are when a model answers."""

from collections.abc import Sequence

import torch
from torch.nn.functional import pad
from torch.nn.utils.rnn import pad_sequence

from chartcite.runtime.checkpoints import load_tokenizer
from chartcite.runtime.encoder import windows_of
from chartcite.training.loop import best_device

_WINDOW = 512


def encoder_inputs(rows: Sequence[tuple[Sequence[int], Sequence[int]]]) -> dict[str, torch.Tensor]:
    """A transformers encoder's inputs for these pairs of token ids and segment ids."""
    stacked = [torch.tensor([list(ids), list(types), [1] * len(ids)]).T for ids, types in rows]
    padded = pad_sequence(stacked, batch_first=True)
    # torch compiles a CPU kernel for each new shape, so lengths are rounded up to keep the shapes few.
    step = 32 if padded.shape[1] > 128 else 4
    ids, types, mask = pad(padded, (0, 0, 0, -padded.shape[1] % step)).to(best_device()).unbind(2)
    return {"input_ids": ids, "attention_mask": mask} | ({"token_type_ids": types} if types.any() else {})


class PairBatcher:
    """Makes the inputs of a classifier of text pairs."""

    def __init__(self, base: str) -> None:
        self._tokenizer = load_tokenizer(base).backend_tokenizer

    def __call__(self, pairs: Sequence[tuple[str, str]]) -> tuple[dict[str, torch.Tensor], torch.Tensor]:
        """The inputs, one row a window, and the position of the pair that each row came from."""
        windows = [
            (at, window) for at, pair in enumerate(pairs) for window in windows_of(self._tokenizer, _WINDOW, *pair)
        ]
        owners = torch.tensor([at for at, _ in windows], device=best_device())
        return encoder_inputs([(window.ids, window.type_ids) for _, window in windows]), owners
