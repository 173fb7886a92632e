"""LoRA tuning of an encoder-decoder model (BART, T5, LongT5) on prompts and their targets."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeVar

import torch
from torch.nn.functional import pad
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModelForSeq2SeqLM

from chartcite.errors import ChartciteError
from chartcite.runtime.checkpoints import load_checkpoint, load_tokenizer, save_tuned
from chartcite.runtime.generator import Generator, window_of
from chartcite.training.loop import Schedule, best_device, fingerprint, fit, mixed_precision
from chartcite.training.lora import add_lora

WEIGHTS_FILE = "weights.safetensors"
_LAYERS = r".*\.(q|k|v|o|wi|wi_0|wi_1|wo|q_proj|k_proj|v_proj|out_proj|fc1|fc2)"
IGNORED = -100
_SHAPE_STEP = 8  # torch compiles a CPU kernel for each new shape, so lengths are rounded up

Example = tuple[str, str]
"""A prompt and its target."""
_Batch = list[tuple[list[int], list[int]]]
_Row = TypeVar("_Row", bound=tuple[Any, ...])


def text_limits(base: str) -> Generator:
    """`fits` and `can_read` for `base`, without loading its weights."""
    return Generator(load_tokenizer(base).backend_tokenizer, window_of(base))


def tune_seq2seq(
    base: str,
    examples: Sequence[Example],
    held_out: Sequence[Example],
    out: Path,
    schedule: Schedule,
    rank: int = 16,
    batch_size: int = 16,
    start_from: Path | None = None,
) -> float:
    """Write the adapter to `out / WEIGHTS_FILE`, and return the loss per target token on `held_out`.

    Nothing is truncated: every prompt and target must fit, which `text_limits` tells.
    """
    limits = text_limits(base)
    training, validation = _encoded(limits, examples), _encoded(limits, held_out)
    if not training:
        raise ChartciteError("These sets give no example to train on. Add sources with their targets.")
    torch.manual_seed(schedule.seed)
    model = load_checkpoint(AutoModelForSeq2SeqLM, base, attn_implementation="eager")
    remove_dropout(model)
    add_lora(model, rank, _LAYERS, start_from)

    def loss_of(batch: _Batch) -> torch.Tensor:
        prompts, targets = zip(*batch, strict=True)
        return model(
            input_ids=padded(prompts, model.config.pad_token_id),
            attention_mask=padded([[1] * len(prompt) for prompt in prompts], 0),
            labels=padded(targets, IGNORED),
            use_cache=False,
        ).loss

    run = fingerprint([base, rank, batch_size, start_from, *examples])
    checkpoint = out / "checkpoints" / "adapter.pt"
    fit(model, lambda order: length_batches(training, batch_size, order), loss_of, schedule, checkpoint, run)
    save_tuned(model, out / WEIGHTS_FILE)
    with torch.no_grad(), mixed_precision():
        batches = length_batches(validation, batch_size, random.Random(0))
        total = sum(loss_of(batch).item() * sum(len(target) for _, target in batch) for batch in batches)
    return float(round(total / max(1, sum(len(target) for _, target in validation)), 3))


def remove_dropout(model: torch.nn.Module) -> None:
    """Dropout costs a fifth of each step on a CPU, and a short LoRA run needs none."""
    for layer in model.modules():
        if isinstance(layer, torch.nn.Dropout):
            layer.p = 0.0
        elif isinstance(getattr(layer, "dropout", None), float):
            layer.dropout = 0.0


def _encoded(limits: Generator, examples: Sequence[Example]) -> _Batch:
    rows = [(limits.tokenizer.encode(prompt).ids, limits.tokenizer.encode(target).ids) for prompt, target in examples]
    if any(len(ids) > limits.window for row in rows for ids in row):
        raise ChartciteError(f"An example is over this model's {limits.window} tokens. Split it into shorter pairs.")
    return rows


def length_batches(rows: Sequence[_Row], size: int, order: random.Random) -> list[list[_Row]]:
    """Batches of prompts of similar length, in random order."""
    ranked = sorted(order.sample(rows, len(rows)), key=lambda row: (len(row[0]) - 1) // _SHAPE_STEP)
    batches = [ranked[start : start + size] for start in range(0, len(rows), size)]
    return order.sample(batches, len(batches))


def padded(rows: Sequence[Sequence[int]], filler: int) -> torch.Tensor:
    table = pad_sequence([torch.tensor(row) for row in rows], batch_first=True, padding_value=filler)
    return pad(table, (0, -table.shape[1] % _SHAPE_STEP), value=filler).to(best_device())
