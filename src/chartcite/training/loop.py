"""The training loop that every stage shares: seeded, resumable, and on a GPU if there is one."""

import hashlib
import random
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import torch
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from chartcite.errors import ChartciteError

Batch = TypeVar("Batch")
_SECONDS_BETWEEN_CHECKPOINTS = 60
_WARM_UP_SHARE = 0.06
# On a CPU, plain attention trains faster than the fused kernel, and dropout costs a tenth of each step.
FAST_ENCODER_SETTINGS = {"attn_implementation": "eager", "attention_probs_dropout_prob": 0, "hidden_dropout_prob": 0}


@dataclass(frozen=True)
class Schedule:
    epochs: int
    learning_rate: float
    seed: int = 0


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def fast_dtype() -> torch.dtype:
    """bfloat16 where the hardware computes in it, else float32."""
    native = torch.cuda.is_bf16_supported() if torch.cuda.is_available() else torch.cpu._is_avx512_bf16_supported()
    return torch.bfloat16 if native else torch.float32


def mixed_precision() -> Any:
    return torch.autocast(best_device().type, torch.bfloat16, enabled=fast_dtype() == torch.bfloat16)


def fingerprint(parts: Iterable[object]) -> str:
    """A digest of a run's data and settings, so that a checkpoint resumes only the run that wrote it."""
    digest = hashlib.sha256()
    for part in parts:
        digest.update(repr(part).encode())
    return digest.hexdigest()[:16]


def fit(
    model: torch.nn.Module,
    epoch_batches: Callable[[random.Random], Sequence[Batch]],
    loss_of: Callable[[Batch], torch.Tensor],
    schedule: Schedule,
    checkpoint: Path,
    run: str,
) -> None:
    """Tune the parameters of `model` that require gradients, going on from `checkpoint` if it exists.

    `run` is the `fingerprint` of the data. Each step is seeded by its number, so a resumed run ends with the same
    weights as an unbroken one.
    """
    run = fingerprint([run, schedule])
    epochs = (epoch_batches(random.Random(f"{schedule.seed}/{epoch}")) for epoch in range(schedule.epochs))
    batches = [batch for epoch in epochs for batch in epoch]
    model.to(best_device()).train()
    tuned = {name: parameter for name, parameter in model.named_parameters() if parameter.requires_grad}
    optimizer = torch.optim.AdamW(tuned.values(), lr=schedule.learning_rate, weight_decay=0.01, fused=True)
    first = _resume(checkpoint, run, model, optimizer)
    saved, mean_loss = time.monotonic(), None
    with Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=Console(stderr=True)) as progress:
        task = progress.add_task(checkpoint.stem, total=len(batches), completed=first)
        for step in range(first, len(batches)):
            torch.manual_seed(schedule.seed * 1_000_003 + step)
            optimizer.param_groups[0]["lr"] = schedule.learning_rate * _rate_share(step, len(batches))
            with mixed_precision():
                loss = loss_of(batches[step])
            loss.backward()
            torch.nn.utils.clip_grad_norm_(tuned.values(), 1.0)
            optimizer.step()
            optimizer.zero_grad()
            mean_loss = loss.item() if mean_loss is None else 0.98 * mean_loss + 0.02 * loss.item()
            progress.update(task, advance=1, description=f"{checkpoint.stem}, loss {mean_loss:.3f}")
            if step + 1 == len(batches) or time.monotonic() - saved > _SECONDS_BETWEEN_CHECKPOINTS:
                _save(checkpoint, {"run": run, "step": step + 1, "tuned": tuned, "optimizer": optimizer.state_dict()})
                saved = time.monotonic()
                if not progress.console.is_terminal:
                    progress.console.print(
                        f"{checkpoint.stem}: step {step + 1} of {len(batches)}, loss {mean_loss:.3f}"
                    )
    model.eval()


def _rate_share(step: int, steps: int) -> float:
    """A linear rise, then a linear fall to zero."""
    return min((step + 1) / max(1.0, _WARM_UP_SHARE * steps), (steps - step) / ((1 - _WARM_UP_SHARE) * steps), 1.0)


def _resume(checkpoint: Path, run: str, model: torch.nn.Module, optimizer: torch.optim.Optimizer) -> int:
    if not checkpoint.exists():
        return 0
    state = torch.load(checkpoint, map_location=best_device(), weights_only=True)
    if state["run"] != run:
        raise ChartciteError(
            f"{checkpoint} is from a run with other data or settings. Delete it, or name another folder."
        )
    model.load_state_dict(state["tuned"], strict=False)
    optimizer.load_state_dict(state["optimizer"])
    return int(state["step"])


def _save(checkpoint: Path, state: dict[str, Any]) -> None:
    checkpoint.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    partial = checkpoint.with_suffix(".partial")
    torch.save(state, partial)
    partial.replace(checkpoint)
