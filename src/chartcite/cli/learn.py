"""`chartcite learn`."""

import json
from dataclasses import replace
from functools import partial
from pathlib import Path

import click

from chartcite.cli.options import (
    OUTPUT_FILE,
    PipelineChoice,
    debug_option,
    overwrite_option,
    pipeline_options,
    store_argument,
)
from chartcite.cli.summary import counted
from chartcite.errors import ChartciteError


@click.group()
def learn() -> None:
    """Learn from a store's approved replies: export them, train with `chartcite train`, then compare."""


@learn.command()
@store_argument
@click.option("-o", "--output", required=True, type=OUTPUT_FILE, help="A .jsonl file of labelled charts.")
@overwrite_option
@debug_option
def export(path: Path, output: Path, overwrite: bool) -> None:
    """Write the sentences that were kept, added, removed and reworded, for `train ranker` and `train writer`.

    A fifth of the patients is left out, for `learn compare`. The file holds patient text.
    """
    from chartcite.api import verify
    from chartcite.data.private_files import check_output, write_private
    from chartcite.store.database import Store
    from chartcite.training.decided_charts import charts, lessons

    check_output(output, [path])
    if output.suffix.lower() != ".jsonl" or (output.exists() and not overwrite):
        raise ChartciteError(f"{output}: name a new file that ends in .jsonl, or replace one with --overwrite.")
    taught = list(lessons(store := Store(path)))
    if not (training := [lesson for lesson in taught if not lesson.is_held_out]):
        raise ChartciteError(f"{path} has no approved replies to train on yet ({len(taught)} held out). Review more.")
    found = list(charts(training, partial(verify, corrector=None)))
    write_private(output, "".join(f"{json.dumps(chart)}\n" for chart in found))
    store.log(None, "exported for training", *(lesson.item.position for lesson in training))
    rewrites = counted(sum(len(chart["rewrites"]) for chart in found), "rewrite")
    click.echo(
        f"Wrote {counted(len(training), 'message')} and {rewrites}; held out {len(taught) - len(training)}.", err=True
    )


@learn.command()
@store_argument
@click.option("--against", default="default", show_default=True, metavar="NAME|FILE", help="The pipeline in use.")
@pipeline_options
def compare(path: Path, against: str, choice: PipelineChoice) -> None:
    """Draft the held-out messages with a tuned pipeline and with the shipped one, and say which to use.

    Name the tuned model as for `answer`, such as --set ranker.model=my-ranker.
    """
    from chartcite.store.database import Store
    from chartcite.training.decided_charts import lessons
    from chartcite.training.recommendation import advice, compared

    if not (choice.name or choice.overrides):
        raise ChartciteError("There is nothing to compare. Name your model, such as --set ranker.model=my-ranker.")
    if not (held_out := [lesson for lesson in lessons(Store(path)) if lesson.is_held_out]):
        raise ChartciteError(f"{path} has no approved reply to a held-out patient yet. Review more.")
    cases, patients = [lesson.item.case for lesson in held_out], len({lesson.patient for lesson in held_out})
    sides = (choice.answerer(against), replace(choice, name=None, overrides=()).answerer(against))
    measures = compared(held_out, *(side.answer(cases) for side in sides))
    click.echo(
        f"Held out: {counted(len(cases), 'message')} of {counted(patients, 'patient')}. Scores are from 0 to 100."
    )
    for name, found in measures.items():
        interval = " (95%: {:+.1f} to {:+.1f})".format(*found["interval"]) if found["interval"] else ""
        tuned = found["score"] + found["difference"]
        click.echo(
            f"{name}: tuned {tuned:.1f}, {against} {found['score']:.1f}, gain {found['difference']:+.1f}{interval}"
        )
    click.echo(advice(measures, patients))
