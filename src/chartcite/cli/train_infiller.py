"""`chartcite train infiller`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from chartcite.cli.options import INPUT_PATH
from chartcite.cli.training_options import TrainingRun, training_command

if TYPE_CHECKING:
    from chartcite.training.output import Trained

medcat_option = click.option(
    "--medcat", type=INPUT_PATH, metavar="PACK", help="Also find entities with this MedCAT model pack."
)


@click.command()
@click.option(
    "--base",
    metavar="MODEL",
    default="GanjinZero/biobart-large",
    show_default=True,
    help="A BART or T5 checkpoint on the hub or in a folder.",
)
@click.option("--samples", type=click.IntRange(1), help="Train on at most this many cloze questions.")
@medcat_option
@training_command
def infiller(run: TrainingRun, base: str, samples: int | None, medcat: Path | None) -> "Trained":
    """Train MEDAL's infilling model, which makes non-factual samples for `train corrector`.

    A SET is an ArchEHR-QA folder or XML file with its key beside it, or JSON Lines with `source` and `target`.
    """
    from chartcite.runtime.medcat import load_medcat
    from chartcite.training.corrector_samples import read_samples
    from chartcite.training.infiller import train_infiller

    entities = load_medcat(medcat) if medcat else None
    return train_infiller(read_samples(run.sets), run.out, run.schedule(1, 1e-3), base, samples, entities)
