"""`chartcite answer`."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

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
from chartcite.data.readers.options import ReadOptions
from chartcite.data.records import Audience, Case
from chartcite.data.results import Tally, outcome_of, result_of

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
    help="A file for the results: .html (the review page), .jsonl, .csv, .xlsx, .ndjson or .json (FHIR). Repeatable.",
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
    """
    from chartcite.cli.summary import summary
    from chartcite.data.inbox import matched_share, read_inbox
    from chartcite.data.outputs import claim_outputs

    with claim_outputs(outputs, inputs=[inbox, *notes]) as paths:
        skipped: list[str] = []
        cases = read_inbox(inbox, notes, audience, reading, skipped.append)
        if notes:
            click.echo(matched_share(cases), err=True)
        tally = _save(cases, choice, paths, overwrite) if paths else _print(cases, choice)
    for line in [*skipped, *summary(cases, tally)]:
        click.echo(line, err=True)
    if tally.statuses["error"]:
        raise click.exceptions.Exit(1)


def _save(cases: Sequence[Case], choice: PipelineChoice, paths: list[Path], overwrite: bool) -> Tally:
    from rich.console import Console
    from rich.progress import track

    from chartcite.data.outputs import Batch

    pipeline = choice.load()
    batch = Batch(paths, cases, pipeline.stamp, overwrite)
    if batch.resumed:
        click.echo(f"{'Resuming' if batch.pending else 'Already answered'}: {batch.progress}.", err=True)
    try:
        with batch:
            results: Iterable[Case] = choice.run(pipeline, batch.pending) if batch.pending else ()
            if sys.stderr.isatty():
                results = track(results, "Answering", len(batch.pending), console=Console(stderr=True), transient=True)
            for case in results:
                batch.add(result_of(case, pipeline.stamp))
    except KeyboardInterrupt:
        click.echo(f"Stopped: {batch.progress}. Run the same command to go on.", err=True)
        raise click.exceptions.Exit(_INTERRUPTED) from None
    return batch.tally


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
