"""`chartcite train writer`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from chartcite.cli.options import INPUT_PATH
from chartcite.cli.training_options import TrainingRun, training_command

if TYPE_CHECKING:
    from chartcite.generation.prompts import Task
    from chartcite.training.output import Trained


@click.command(context_settings={"show_default": True})
@click.option(
    "--base",
    metavar="MODEL",
    default="google/flan-t5-small",
    help="A BART, T5, LongT5, LED or causal checkpoint, on the hub or in a folder.",
)
@click.option(
    "--task",
    type=click.Choice(["answer", "rewrite", "question"]),
    default="answer",
    help="answer: whole answers or summaries. rewrite and question: the seq2seq preset's writer and interpreter.",
)
@click.option("--rank", type=click.IntRange(1, 1024), default=8, help="LoRA's rank.")
@click.option("--batch-size", type=click.IntRange(1), default=8, help="Examples in each step of each process.")
@click.option("--few-shot", type=click.IntRange(1), metavar="N", help="Train on only N examples, drawn at random.")
@click.option("--held-out", type=click.IntRange(0), default=50, help="The most examples to score before and after.")
@click.option("--max-tokens", type=click.IntRange(1), help="Leave out longer prompts. [default: the model's window]")
@click.option("--confit", type=click.FloatRange(0), default=0, metavar="WEIGHT", help="Add CONFIT's contrastive loss.")
@click.option("--infiller", type=INPUT_PATH, metavar="FOLDER", help="Make CONFIT's negatives with this infiller too.")
@click.option("--reward", metavar="MEASURE", help="Train on L - alpha J: entailment, summac, qa, or module:function.")
@click.option("--alpha", type=click.FloatRange(0), default=1.0, help="The reward's weight. At 0 it is only reported.")
@click.option("--samples", type=click.IntRange(2), default=4, help="Outputs drawn for each example, to estimate J.")
@training_command
def writer(
    run: TrainingRun,
    base: str,
    task: "Task",
    rank: int,
    batch_size: int,
    few_shot: int | None,
    held_out: int,
    max_tokens: int | None,
    confit: float,
    infiller: Path | None,
    reward: str | None,
    alpha: float,
    samples: int,
) -> "Trained":
    """Tune a generating writer with LoRA, and report ROUGE, length, copy rate and any reward, before and after.

    A SET is an ArchEHR-QA folder or XML file with its key beside it, or JSON Lines with `source` or `sources`,
    `target`, and optionally `question`. For several GPUs, start the command with `accelerate launch --no_python`.
    """
    from chartcite.corrector.infiller import Infiller
    from chartcite.evaluation.consistency import load_consistency
    from chartcite.training.writer import Recipe, default_learning_rate, train_writer
    from chartcite.training.writer_examples import read_examples
    from chartcite.training.writer_losses import Factuality

    if infiller and not confit:
        raise click.UsageError("--infiller needs --confit.")
    examples = read_examples(run.sets, task)
    factuality = Factuality(confit, load_consistency(reward) if reward else None, alpha, samples)
    filler = Infiller.load(str(infiller)) if infiller else None
    recipe = Recipe(base, task, rank, batch_size, few_shot, held_out, max_tokens, factuality, filler)
    trained = train_writer(examples, run.out, run.schedule(1, default_learning_rate(base)), recipe)
    if trained is None:
        raise click.exceptions.Exit
    return trained
