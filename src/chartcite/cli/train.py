"""`chartcite train`. Each stage's command lives in `train_<stage>.py`."""

import click

from chartcite.cli.train_aligner import aligner
from chartcite.cli.train_corrector import corrector
from chartcite.cli.train_gate import gate
from chartcite.cli.train_infiller import infiller
from chartcite.cli.train_ranker import ranker
from chartcite.cli.train_tagger import tagger
from chartcite.cli.train_triage import triage
from chartcite.cli.train_writer import writer


@click.group(commands=[ranker, writer, aligner, infiller, corrector, gate, triage, tagger])
def train() -> None:
    """Train a stage's model, and write a folder that a pipeline can name.

    Runs are seeded, and use a GPU if there is one. After an interruption, the same command resumes.
    """
