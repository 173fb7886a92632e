"""An encoder-decoder or a causal model with LoRA factors, behind the one interface that the losses need."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import torch
from safetensors.torch import load_file, save_file
from transformers import AutoModelForCausalLM, AutoModelForSeq2SeqLM
from transformers.pytorch_utils import Conv1D

from chartcite.runtime.causal import is_causal, windows_of
from chartcite.runtime.checkpoints import load_checkpoint, load_tokenizer, save_tuned
from chartcite.runtime.generator import Generator, global_attention
from chartcite.training.lora import add_lora
from chartcite.training.seq2seq import IGNORED, padded, remove_dropout

Ids = list[int]


class Reading(NamedTuple):
    """What the model makes of given outputs, one row for each."""

    log_probability: torch.Tensor
    length: torch.Tensor
    state: torch.Tensor
    """The mean of the last layer's states over the output."""


class WriterModel:
    def __init__(self, base: str, rank: int) -> None:
        self.causal = is_causal(base)
        tokenizer = load_tokenizer(base)
        window, self.output_window = windows_of(base)
        self.limits = Generator(tokenizer.backend_tokenizer, window)
        self._end: int = tokenizer.eos_token_id
        self._pad: int = self._end if tokenizer.pad_token_id is None else tokenizer.pad_token_id
        kind = AutoModelForCausalLM if self.causal else AutoModelForSeq2SeqLM
        self.network = load_checkpoint(kind, base, attn_implementation="eager")
        self._transposed = any(isinstance(layer, Conv1D) for layer in self.network.modules())
        remove_dropout(self.network)
        add_lora(self.network, rank, "all-linear")

    def prompt_ids(self, prompt: str) -> Ids:
        return list(self.limits.tokenizer.encode(prompt).ids)

    def output_ids(self, text: str) -> Ids:
        if self.causal:
            return [*self.limits.tokenizer.encode(f" {text}", add_special_tokens=False).ids, self._end]
        return self.prompt_ids(text)

    def text_of(self, ids: Ids) -> str:
        return str(self.limits.tokenizer.decode(ids).strip())

    def read(self, prompts: Sequence[Ids], outputs: Sequence[Ids]) -> Reading:
        if self.causal:
            pairs = list(zip(prompts, outputs, strict=True))
            inputs = self._inputs([prompt + output[:-1] for prompt, output in pairs])
            labels = padded([[IGNORED] * (len(prompt) - 1) + output for prompt, output in pairs], IGNORED)
        else:
            labels = padded(outputs, IGNORED)
            shifted = self.network.prepare_decoder_input_ids_from_labels(labels)
            inputs = self._inputs(prompts) | {"decoder_input_ids": shifted}
        result = self.network(**inputs, use_cache=False, output_hidden_states=True)
        states = (result.hidden_states if self.causal else result.decoder_hidden_states)[-1]
        losses = torch.nn.functional.cross_entropy(result.logits.flatten(0, 1), labels.flatten(), reduction="none")
        counted = labels != IGNORED
        length = counted.sum(1)
        return Reading(-losses.view_as(labels).sum(1), length, (states * counted[..., None]).sum(1) / length[:, None])

    @torch.no_grad()
    def write(self, prompts: Sequence[Ids], max_tokens: int, *, sample: bool = False) -> list[Ids]:
        """One output for each prompt: the likeliest token at each step, or one drawn from the model's own odds."""
        inputs = self._inputs(prompts)
        if self.causal:  # Padding goes on the left, so that each output follows its prompt at once.
            inputs = {name: rows.flip(1) for name, rows in self._inputs([ids[::-1] for ids in prompts]).items()}
        generated = self.network.generate(
            **inputs,
            **({"top_k": 0, "top_p": 1.0, "temperature": 1.0} if sample else {}),
            do_sample=sample,
            num_beams=1,
            min_length=0,
            no_repeat_ngram_size=0,
            forced_eos_token_id=None,
            max_new_tokens=min(max_tokens, self.output_window - 1),
            eos_token_id=self._end,
            pad_token_id=self._pad,
        )
        rows = generated[:, inputs["input_ids"].shape[1] if self.causal else 1 :].tolist()
        return [row[: row.index(self._end) + 1] if self._end in row else row for row in rows]

    def save(self, path: Path) -> None:
        save_tuned(self.network, path)
        if self._transposed:  # GPT-2 stores its weights transposed, and (BA)' = A'B'.
            other = {"A": "B", "B": "A"}
            save_file(
                {name[:-1] + other[name[-1]]: factor.T.contiguous() for name, factor in load_file(path).items()}, path
            )

    def _inputs(self, prompts: Sequence[Ids]) -> dict[str, Any]:
        ids, mask = padded(prompts, self._pad), padded([[1] * len(prompt) for prompt in prompts], 0)
        return {"input_ids": ids, "attention_mask": mask, **global_attention(self.network.config, ids)}
