"""Causal models, such as Llama, as generators: the output is what follows the prompt."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from chartcite.runtime.generator import Decoding, Generated, Generator, load_generator, window_of
from chartcite.runtime.hub import locate

_OUTPUT_SHARE = 4  # Prompt and output share one window, and the output is given a quarter of it.


class _CausalGenerator(Generator):
    def __init__(self, model: str, weights: Path | None) -> None:
        import torch
        from transformers import AutoModelForCausalLM

        from chartcite.runtime.checkpoints import load_checkpoint, load_tokenizer

        tokenizer = load_tokenizer(model)
        super().__init__(tokenizer.backend_tokenizer, windows_of(model)[0])
        self._end, self._room = tokenizer.eos_token_id, windows_of(model)[1]
        device = "cuda" if torch.cuda.is_available() else "cpu"
        self._model = load_checkpoint(AutoModelForCausalLM, model, weights).to(device)

    def generate(self, prompts: Sequence[str], decoding: Decoding) -> list[list[Generated]]:
        return [self._continuations(self.tokenizer.encode(prompt).ids, decoding) for prompt in prompts]

    def _continuations(self, prompt: list[int], decoding: Decoding) -> list[Generated]:
        import torch

        ids = torch.tensor([prompt], device=self._model.device)
        outputs = self._model.generate(
            input_ids=ids,
            attention_mask=torch.ones_like(ids),
            num_beams=decoding.beams,
            num_return_sequences=decoding.candidates,
            repetition_penalty=decoding.repetition_penalty,
            max_new_tokens=min(decoding.max_tokens, self._room),
            eos_token_id=self._end,
            pad_token_id=self._end,
            do_sample=False,
        )[:, len(prompt) :].tolist()
        return [Generated(self.tokenizer.decode(output).strip(), self._end in output) for output in outputs]


def config_of(model: str) -> dict[str, Any]:
    return dict(json.loads((locate(model) / "config.json").read_text(encoding="utf-8")))


def is_causal(model: str) -> bool:
    return any(name.endswith(("ForCausalLM", "LMHeadModel")) for name in config_of(model).get("architectures") or ())


def windows_of(model: str) -> tuple[int, int]:
    """The most tokens in a prompt, and in an output."""
    config = config_of(model)
    if not is_causal(model):
        return window_of(model), config.get("max_decoder_position_embeddings") or window_of(model)
    positions = config.get("max_position_embeddings") or config.get("n_positions") or 2048
    return positions - positions // _OUTPUT_SHARE, positions // _OUTPUT_SHARE


@cache
def load_writer(model: str, weights: Path | None = None) -> Generator:
    """`model`, whether encoder-decoder or causal, with tuned `weights` merged in."""
    return _CausalGenerator(model, weights) if is_causal(model) else load_generator(model, weights)
