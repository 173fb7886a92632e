"""`chartcite answer`."""

import sys
from collections import Counter
from pathlib import Path
from typing import get_args

import click

from chartcite.cli.options import INPUT_FILE, INPUT_PATH, OUTPUT_FILE, PipelineChoice, audience_option, pipeline_options
from chartcite.data.records import Audience, Case, Status

_ERRORS_SHOWN = 5


@click.command()
@click.argument("inbox", type=INPUT_FILE)
@click.option("--notes", multiple=True, type=INPUT_PATH, help="Notes, matched to messages by patient id. Repeatable.")
@click.option(
    "-o",
    "--output",
    "outputs",
    multiple=True,
    type=OUTPUT_FILE,
    help="A file for the results, in the format of its extension. Repeatable.",
)
@audience_option
@pipeline_options
def answer(
    inbox: Path, notes: tuple[Path, ...], outputs: tuple[Path, ...], audience: Audience, choice: PipelineChoice
) -> None:
    """Draft a cited answer for every message of INBOX.

    Without -o the results are shown in the terminal or, in a pipe, printed as JSON Lines.
    """
    from rich.console import Console
    from rich.progress import track

    from chartcite.data.inbox import read_inbox
    from chartcite.data.jsonl import result_line
    from chartcite.data.outputs import open_outputs
    from chartcite.data.results import result_of

    statuses: Counter[str] = Counter()
    errors: Counter[str] = Counter()
    urgent = 0
    with open_outputs(outputs, inputs=[inbox, *notes]) as write:
        cases = read_inbox(inbox, notes, audience)
        pipeline = choice.load()
        results = choice.run(pipeline, cases)
        if outputs and sys.stderr.isatty():
            results = iter(track(results, "Answering", len(cases), console=Console(stderr=True), transient=True))
        for case in results:
            result = result_of(case, pipeline.stamp)
            if outputs:
                write(case, result)
            elif sys.stdout.isatty():
                _show(case)
            else:
                click.echo(result_line(result), nl=False)
            statuses[result["status"]] += 1
            errors.update([case.error] if case.error else [])
            urgent += case.urgent

    for error, count in errors.most_common(_ERRORS_SHOWN):
        click.echo(f"{count} failed: {error}", err=True)
    counts = ", ".join(f"{statuses[status]} {status}" for status in get_args(Status))
    click.echo(f"{len(cases)} message{'s' * (len(cases) != 1)}: {counts}; {urgent} urgent.", err=True)
    if errors:
        raise click.exceptions.Exit(1)


def _show(case: Case) -> None:
    from rich.console import Console

    from chartcite.cli.terminal import plain, show_case

    console = Console()
    console.rule(plain(case.message.id))
    console.print(plain(case.message.message, "italic"), end="\n\n")
    show_case(console, case)
