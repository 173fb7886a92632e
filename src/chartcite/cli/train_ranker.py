"""`chartcite train ranker`."""

from typing import TYPE_CHECKING

import click

from chartcite.cli.training_options import TrainingRun, training_command

if TYPE_CHECKING:
    from chartcite.training.output import Trained


@click.command()
@click.option("--start-from", metavar="default|FOLDER", help="Go on from the shipped ranker, or from one of yours.")
@click.option("--blend", is_flag=True, help="Average the result with the model that it started from.")
@click.option("--folds", type=click.IntRange(2), help="Cross-validate, then train on every case. For small sets.")
@click.option("--runs", type=click.IntRange(1), default=1, help="Average this many runs. Slower, and a little better.")
@click.option("--classifier", is_flag=True, help="Train WisPerMed's three-class classifier, for the wispermed preset.")
@click.option("--base", metavar="MODEL", help="A BERT checkpoint on the hub or in a folder.")
@training_command
def ranker(
    run: TrainingRun,
    start_from: str | None,
    blend: bool,
    folds: int | None,
    runs: int,
    classifier: bool,
    base: str | None,
) -> "Trained":
    """Train the evidence ranker and set its thresholds.

    A SET is an ArchEHR-QA folder or XML file with its key beside it, or labelled charts in JSON Lines.
    """
    from chartcite.runtime.tuned import open_tuned
    from chartcite.training import classifier as wispermed
    from chartcite.training.ranker import train_ranker
    from chartcite.training.split import read_sets

    if classifier and (start_from or folds or runs > 1):
        raise click.UsageError("--classifier does not go with --start-from, --folds or --runs.")
    if blend and not start_from:
        raise click.UsageError("--blend needs --start-from.")
    if start_from and base:
        raise click.UsageError("--start-from sets the base models. Leave out --base.")
    cases = read_sets(run.sets)
    if classifier:
        return wispermed.train_classifier(cases, run.out, run.schedule(5, 2e-6), base or wispermed.BASE)
    start = open_tuned(None if start_from == "default" else start_from, "ranker") if start_from else None
    return train_ranker(cases, run.out, run.schedule(3, 3e-4 if start else 1.5e-3), base, start, folds, runs, blend)
