"""`chartcite train gate`."""

from typing import TYPE_CHECKING

import click

from chartcite.cli.training_options import TrainingRun, training_command

if TYPE_CHECKING:
    from chartcite.training.output import Trained


@click.command()
@click.option("--base", metavar="MODEL", help="An entailment model on the hub or in a folder.")
@training_command
def gate(run: TrainingRun, base: str | None) -> "Trained":
    """Tune the gate's entailment model, fit its score and set its threshold.

    A SET is an ArchEHR-QA folder whose key has `planted_errors`, or a .jsonl file of {source, text, label}.
    A label is supported, loose, neutral or contradicted.
    """
    from chartcite.training.gate import BASE, train_gate
    from chartcite.training.gate_claims import read_labelled_claims

    claims = [claim for path in run.sets for claim in read_labelled_claims(path)]
    return train_gate(claims, run.out, run.schedule(1, 4e-4), base or BASE)
