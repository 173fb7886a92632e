"""`chartcite answer`."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from chartcite.cli.options import (
    INPUT_FILE,
    INPUT_PATH,
    OUTPUT_FILE,
    PipelineChoice,
    audience_option,
    overwrite_option,
    pipeline_options,
    read_options,
)
from chartcite.cli.summary import counted, summary
from chartcite.data.readers.options import ReadOptions
from chartcite.data.records import Audience, Case
from chartcite.data.results import Result, Tally, outcome_of, result_of
from chartcite.errors import ChartciteError

if TYPE_CHECKING:
    from chartcite.data.inbox import Asked
    from chartcite.pipelines import LoadedPipeline

_INTERRUPTED = 130


@click.command()
@click.argument("inbox", type=INPUT_FILE)
@click.option("--notes", multiple=True, type=INPUT_PATH, help="Notes, matched to messages by patient id. Repeatable.")
@click.option(
    "-o",
    "--output",
    "outputs",
    multiple=True,
    type=OUTPUT_FILE,
    help="A file for the results: .html (the review page), .jsonl, .csv, .xlsx, .ndjson or .json (FHIR). Repeatable. "
    "Or one .db file: a store, for `chartcite serve`.",
)
@overwrite_option
@read_options
@audience_option
@pipeline_options
def answer(
    inbox: Path,
    notes: tuple[Path, ...],
    outputs: tuple[Path, ...],
    overwrite: bool,
    reading: ReadOptions,
    audience: Audience,
    choice: PipelineChoice,
) -> None:
    """Draft a cited answer for every message of INBOX.

    Without -o the results are shown in the terminal or, in a pipe, printed as JSON Lines.
    With -o they are saved as they are made, and the same command resumes a run that was stopped.
    A store gains the messages that it lacks, and an undecided draft is redone if its notes changed (with --overwrite,
    in any case).
    """
    from chartcite.data.inbox import Asked, matched_share, read_asked
    from chartcite.data.outputs import claim_outputs
    from chartcite.store.database import is_store

    skipped: list[str] = []

    def read(earlier: Sequence[Asked] = ()) -> list[tuple[Asked, Case]]:
        pairs = read_asked(inbox, notes, audience, reading, skipped.append, earlier)
        if notes:
            click.echo(matched_share([case for _, case in pairs[: len(pairs) - len(earlier)]]), err=True)
        return pairs

    if any(map(is_store, outputs)):
        tally, lines = _add_to_store(outputs, [inbox, *notes], read, choice, overwrite)
    else:
        with claim_outputs(outputs, inputs=[inbox, *notes]) as paths:
            cases = [case for _, case in read()]
            tally = _save(cases, choice, paths, overwrite) if paths else _print(cases, choice)
        lines = list(summary(cases, tally))
    for line in [*skipped, *lines]:
        click.echo(line, err=True)
    if tally.statuses["error"]:
        raise click.exceptions.Exit(1)


def _save(cases: Sequence[Case], choice: PipelineChoice, paths: list[Path], overwrite: bool) -> Tally:
    from chartcite.data.outputs import Batch

    pipeline = choice.load()
    batch = Batch(paths, cases, pipeline.stamp, overwrite)
    if batch.resumed:
        click.echo(f"{'Resuming' if batch.pending else 'Already answered'}: {batch.progress}.", err=True)
    try:
        with batch:
            for result in _results(choice, pipeline, batch.pending):
                batch.add(result)
    except KeyboardInterrupt:
        click.echo(f"Stopped: {batch.progress}. Run the same command to go on.", err=True)
        raise click.exceptions.Exit(_INTERRUPTED) from None
    return batch.tally


def _add_to_store(
    outputs: Sequence[Path],
    inputs: Sequence[Path],
    read: Callable[[Sequence["Asked"]], list[tuple["Asked", Case]]],
    choice: PipelineChoice,
    overwrite: bool,
) -> tuple[Tally, list[str]]:
    from chartcite.data.private_files import check_output, exclusive
    from chartcite.store import filing, queue
    from chartcite.store.database import Store

    path, tally = outputs[0], Tally()
    if len(outputs) > 1:
        raise ChartciteError("A store grows from run to run, so it goes with no other output. Give -o once.")
    check_output(path, inputs)
    with exclusive(path):
        earlier = filing.waiting(Store(path, create=True)) if path.exists() else {}
        pairs, pipeline, store = read(list(earlier.values())), choice.load(), Store(path, create=True)
        due = filing.due(store, pairs, list(earlier), overwrite)
        try:
            for one, result in zip(due, _results(choice, pipeline, [one.case for one in due]), strict=True):
                filing.file(store, one, result)
                tally.add(outcome_of(result))
        except KeyboardInterrupt:
            click.echo(
                f"Stopped: {tally.statuses.total():,} drafts are saved. Run the same command to go on.", err=True
            )
            raise click.exceptions.Exit(_INTERRUPTED) from None
    counts, new = queue.counts(store), sum(one.number is None for one in due)
    return tally, [
        *(summary([one.case for one in due], tally) if due else ()),
        f"Added {new} and redrafted {len(due) - new}. {path} holds {counted(counts['states']['all'], 'message')}: "
        f"{counts['states']['open']} waiting, {counts['urgent_waiting']} of them urgent.",
    ]


def _results(choice: PipelineChoice, pipeline: "LoadedPipeline", cases: Sequence[Case]) -> Iterator[Result]:
    from rich.console import Console
    from rich.progress import track

    finished: Iterable[Case] = choice.run(pipeline, cases) if cases else ()
    if sys.stderr.isatty():
        finished = track(finished, "Answering", len(cases), console=Console(stderr=True), transient=True)
    return (result_of(case, pipeline.stamp) for case in finished)


def _print(cases: Sequence[Case], choice: PipelineChoice) -> Tally:
    from chartcite.data.writers.jsonl import result_line

    pipeline, tally = choice.load(), Tally()
    for case in choice.run(pipeline, cases):
        result = result_of(case, pipeline.stamp)
        if sys.stdout.isatty():
            _show(case)
        else:
            click.echo(result_line(result), nl=False)
        tally.add(outcome_of(result))
    return tally


def _show(case: Case) -> None:
    from rich.console import Console

    from chartcite.cli.terminal import plain, show_case

    console = Console()
    console.rule(plain(case.message.id))
    console.print(plain(case.message.message, "italic"), end="\n\n")
    show_case(console, case)
