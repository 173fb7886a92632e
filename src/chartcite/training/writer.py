"""Tunes a writer with LoRA, in one process or in the several that `accelerate launch` starts."""

import random
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import cycle, islice
from pathlib import Path

import torch
from accelerate import Accelerator, DistributedDataParallelKwargs

from chartcite.corrector.infiller import Infiller
from chartcite.errors import ChartciteError
from chartcite.generation.prompts import Task
from chartcite.runtime.causal import config_of, is_causal
from chartcite.training.corrector_samples import Sample, by_rule, infilled
from chartcite.training.loop import Schedule, best_device, fingerprint, fit, mixed_precision
from chartcite.training.output import Trained
from chartcite.training.seq2seq import WEIGHTS_FILE, length_batches
from chartcite.training.writer_examples import Example
from chartcite.training.writer_losses import Factuality, Row, WriterLoss
from chartcite.training.writer_model import WriterModel
from chartcite.training.writer_report import report

_HELD_OUT_PART = 5


@dataclass(frozen=True)
class Recipe:
    base: str
    task: Task = "answer"
    rank: int = 8
    batch_size: int = 8
    few_shot: int | None = None
    held_out: int = 50
    max_tokens: int | None = None
    factuality: Factuality = field(default_factory=Factuality)
    infiller: Infiller | None = None


def default_learning_rate(base: str) -> float:
    """The papers' rates: for Llama-2, for LongT5, and for PRIMERA and BART."""
    return 1e-4 if is_causal(base) else 1e-3 if "t5" in config_of(base)["model_type"] else 3e-5


def train_writer(examples: Sequence[Example], out: Path, schedule: Schedule, recipe: Recipe) -> Trained | None:
    """Write the adapter, and score it before and after on held-out notes. None in every process but the first."""
    unused_layers = DistributedDataParallelKwargs(find_unused_parameters=True)
    accelerator = Accelerator(cpu=not torch.cuda.is_available(), kwargs_handlers=[unused_layers])
    torch.manual_seed(schedule.seed)
    model, order = WriterModel(recipe.base, recipe.rank), random.Random(schedule.seed)
    rows = _fitting(model, examples, recipe.max_tokens)
    training, held_out = _split(rows, recipe.held_out, order)
    training = order.sample(training, min(len(training), recipe.few_shot or len(training)))
    if recipe.factuality.contrast:
        training = _with_negatives(training, model, recipe.infiller, order)
    loss = WriterLoss(model, recipe.factuality).to(best_device())
    before = _scores(model, held_out, recipe) if accelerator.is_main_process else {}
    _fit(accelerator, loss, training, out, schedule, recipe)
    accelerator.end_training()
    if not accelerator.is_main_process:
        return None
    model.save(out / WEIGHTS_FILE)
    after = _scores(model, held_out, recipe)
    scores: dict[str, float] = {"examples trained on": len(training), "examples held out": len(held_out)}
    scores["examples left out, as too long or unreadable"] = len(examples) - len(rows)
    for name in after:
        scores |= {f"{name}, before": before[name], f"{name}, after": after[name]}
    base = str(Path(recipe.base).resolve()) if Path(recipe.base).is_dir() else recipe.base
    return Trained("writer", {"base": base, "task": recipe.task}, scores)


def _fitting(model: WriterModel, examples: Sequence[Example], max_tokens: int | None) -> list[Row]:
    """The examples that the model can read whole. Nothing is truncated."""
    window = min(model.limits.window, max_tokens or model.limits.window)
    readable = (one for one in examples if model.limits.can_read(f"{one.prompt} {one.target}"))
    rows = (Row(model.prompt_ids(one.prompt), model.output_ids(one.target), one) for one in readable)
    fitting = [row for row in rows if len(row.prompt) <= window and len(row.target) <= model.output_window]
    if len({row.example.note_id for row in fitting}) < 2:
        raise ChartciteError(
            f"Of {len(examples)} examples, {len(fitting)} fit in {window} tokens, and training needs two with "
            "different sources. Add cases with answers, or name a --base with a longer window."
        )
    return fitting


def _split(rows: Sequence[Row], most: int, order: random.Random) -> tuple[list[Row], list[Row]]:
    """Rows for training, and one each from up to `most` other notes, or a fifth of them, for scoring."""
    notes = {row.example.note_id: row for row in rows}
    held = order.sample(sorted(notes), min(most, max(1, len(notes) // _HELD_OUT_PART)))
    apart = set(held)
    return [row for row in rows if row.example.note_id not in apart], [notes[note] for note in held]


def _with_negatives(rows: list[Row], model: WriterModel, infiller: Infiller | None, order: random.Random) -> list[Row]:
    """MEDAL's negative samples: the infiller's where it makes one, else one made by rule."""
    true = [Sample(row.example.source, row.example.target, row.example.target, row.example.note_id) for row in rows]
    made = by_rule(true, len(true), order) + (infilled(true, infiller, len(true), order, None)[0] if infiller else [])
    wrong = {one.reference: ids for one in made if len(ids := model.output_ids(one.text)) <= model.output_window}
    if not wrong:
        raise ChartciteError("These targets hold no number, drug or side to make wrong. Train without --confit.")
    return [row._replace(negative=wrong.get(row.example.target)) for row in rows]


def _fit(
    accelerator: Accelerator, loss: WriterLoss, rows: list[Row], out: Path, schedule: Schedule, recipe: Recipe
) -> None:
    place, processes = accelerator.process_index, accelerator.num_processes

    def own_batches(order: random.Random) -> list[list[Row]]:
        """Every process takes the same number of steps, so the first batches may come again."""
        batches = length_batches(rows, recipe.batch_size, order)
        return list(islice(cycle(batches), place, len(batches) + -len(batches) % processes, processes))

    # Each process keeps its own checkpoint, and all resume from the first one's.
    first, own = (out / "checkpoints" / f"writer{f'-{at}' if at else ''}.pt" for at in (0, place))
    if place:
        own.unlink(missing_ok=True)
        if first.exists():
            shutil.copy(first, own)
    terms = recipe.factuality
    settings = [recipe.base, recipe.rank, recipe.batch_size, processes, terms.contrast, terms.alpha, terms.samples]
    run = fingerprint([*settings, getattr(terms.reward, "name", ""), *rows])
    fit(loss, own_batches, accelerator.prepare(loss), schedule, own, run)
    accelerator.wait_for_everyone()


def _scores(model: WriterModel, rows: Sequence[Row], recipe: Recipe) -> dict[str, float]:
    if not rows:
        return {}
    batches = length_batches(rows, 2 * recipe.batch_size, random.Random(0))
    longest = max(len(row.target) for row in rows)
    with mixed_precision():
        outputs = [ids for batch in batches for ids in model.write([row.prompt for row in batch], longest)]
    examples = [row.example for batch in batches for row in batch]
    return report(examples, [model.text_of(ids) for ids in outputs], recipe.factuality.reward)
