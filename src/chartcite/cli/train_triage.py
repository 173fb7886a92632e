"""`chartcite train triage`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from chartcite.cli.options import INPUT_PATH
from chartcite.cli.training_options import TrainingRun, training_command

if TYPE_CHECKING:
    from chartcite.training.output import Trained


@click.command()
@click.option("--extra", metavar="SET", multiple=True, type=INPUT_PATH, help="Learn from this too, without scoring it.")
@click.option("--folds", type=click.IntRange(1), default=2, show_default=True, help="Folds that set the thresholds.")
@click.option(
    "--catch",
    type=click.FloatRange(50, 100),
    default=98,
    show_default=True,
    help="Percent of urgent messages to catch.",
)
@click.option("--base", metavar="MODEL", help="A sentence encoder on the hub or in a folder.")
@training_command
def triage(run: TrainingRun, extra: tuple[Path, ...], folds: int, catch: float, base: str | None) -> "Trained":
    """Train the triage model and set its thresholds.

    A SET is a TSV file with a label (urgent, question or no_question), a tab and a message on each line, with or
    without a column of topics between. The first should be most like your inbox. Later ones may be ArchEHR-QA sets,
    whose messages count as questions. With --folds 1 it trains once, and holds a sixth of each SET out.
    """
    from chartcite.training.triage import BASE, train_triage

    return train_triage(run.sets, extra, run.out, run.schedule(4, 1.5e-3), base or BASE, folds, catch)
