"""`chartcite train corrector`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from chartcite.cli.options import INPUT_PATH
from chartcite.cli.train_infiller import medcat_option
from chartcite.cli.training_options import TrainingRun, training_command

if TYPE_CHECKING:
    from chartcite.corrector.prompts import Form
    from chartcite.training.output import Trained


@click.command()
@click.option(
    "--base",
    metavar="MODEL",
    default="google/flan-t5-base",
    show_default=True,
    help="A T5 or BART checkpoint on the hub or in a folder.",
)
@click.option("--infiller", type=INPUT_PATH, metavar="FOLDER", help="Make negatives with this trained infiller too.")
@click.option("--cloze-questions", type=click.IntRange(1), help="How many the infiller answers. [default: one a text]")
@click.option("--samples", type=click.IntRange(5), help="How many to train on, 40% of them true. [default: 2.5 a text]")
@click.option("--rewrite", is_flag=True, help="The paper's form: write the whole text after [YES], not only the edit.")
@click.option("--no-self-examination", is_flag=True, help="The paper's ablation: always write the whole text.")
@click.option("--whole-texts", is_flag=True, help="With either of those, read whole texts instead of sentences.")
@medcat_option
@training_command
def corrector(
    run: TrainingRun,
    base: str,
    infiller: Path | None,
    cloze_questions: int | None,
    samples: int | None,
    rewrite: bool,
    no_self_examination: bool,
    whole_texts: bool,
    medcat: Path | None,
) -> "Trained":
    """Train MEDAL's correction model, which repairs text that its source does not support.

    A SET is an ArchEHR-QA folder or XML file with its key beside it, or JSON Lines with `source` and `target`.
    Negatives are the key's planted errors, the infiller's, and errors made by rule.
    """
    from chartcite.corrector.infiller import Infiller
    from chartcite.runtime.medcat import load_medcat
    from chartcite.training.corrector import Recipe, train_corrector
    from chartcite.training.corrector_samples import read_samples

    form: Form = "unexamined" if no_self_examination else "rewrite" if rewrite else "edit"
    if whole_texts and form == "edit":
        raise click.UsageError("--whole-texts needs --rewrite or --no-self-examination.")
    if (medcat or cloze_questions) and not infiller:
        raise click.UsageError("--medcat and --cloze-questions need --infiller.")
    read = read_samples(run.sets, whole_texts)
    filler, entities = Infiller.load(str(infiller)) if infiller else None, load_medcat(medcat) if medcat else None
    recipe = Recipe(base, form, whole_texts, samples, filler, cloze_questions, entities)
    return train_corrector(read, run.out, run.schedule(1, 1e-3), recipe)
