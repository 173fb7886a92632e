"""`chartcite train tagger`."""

from typing import TYPE_CHECKING

import click

from chartcite.cli.training_options import TrainingRun, training_command

if TYPE_CHECKING:
    from chartcite.training.output import Trained


@click.command()
@click.option("--base", metavar="MODEL", help="A BERT checkpoint on the hub or in a folder. By default MiniLM.")
@training_command
def tagger(run: TrainingRun, base: str | None) -> "Trained":
    """Train the tagger that `evaluate` needs for PICO-F1.

    A SET is a CoNLL file: a word on each line with its tag last, such as I-PAR or O, and a blank line after each
    sentence.
    """
    from chartcite.data.conll import read_conll

    documents = [document for path in run.sets for document in read_conll(path)]
    from chartcite.training.tagger import BASE, train_tagger

    return train_tagger(documents, run.out, run.schedule(3, 5e-5 if base else 3e-4), base or BASE)
