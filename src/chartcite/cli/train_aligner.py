"""`chartcite train aligner`."""

from typing import TYPE_CHECKING

import click

from chartcite.cli.training_options import TrainingRun, training_command

if TYPE_CHECKING:
    from chartcite.training.output import Trained


@click.command()
@click.option("--start-from", metavar="default|FOLDER", help="Go on from the shipped aligner, or from one of yours.")
@click.option("--folds", type=click.IntRange(2), help="Cross-validate, then train on every case. For small sets.")
@click.option("--base", metavar="MODEL", help="A sentence encoder on the hub or in a folder.")
@training_command
def aligner(run: TrainingRun, start_from: str | None, folds: int | None, base: str | None) -> "Trained":
    """Train the citation aligner and set its threshold.

    A SET is an ArchEHR-QA folder or XML file, beside a key that has `clinician_answer_sentences`.
    """
    from chartcite.runtime.tuned import open_tuned
    from chartcite.training.aligner import train_aligner
    from chartcite.training.split import read_sets

    if start_from and base:
        raise click.UsageError("--start-from sets the base model. Leave out --base.")
    start = open_tuned(None if start_from == "default" else start_from, "aligner") if start_from else None
    return train_aligner(read_sets(run.sets), run.out, run.schedule(20, 5e-4 if start else 5e-3), base, start, folds)
