"""`chartcite ask`."""

from pathlib import Path

import click

from chartcite.cli.options import (
    INPUT_PATH,
    OUTPUT_FILE,
    PipelineChoice,
    audience_option,
    overwrite_option,
    pipeline_options,
    read_options,
)
from chartcite.data.readers.options import ReadOptions
from chartcite.data.records import Audience, Case, Message
from chartcite.errors import ChartciteError


@click.command()
@click.argument("question")
@click.argument("notes", metavar="NOTE...", nargs=-1, required=True, type=INPUT_PATH)
@click.option("-o", "--output", "outputs", multiple=True, type=OUTPUT_FILE, help="Also write the result to this file.")
@overwrite_option
@read_options
@audience_option
@pipeline_options
def ask(
    question: str,
    notes: tuple[Path, ...],
    outputs: tuple[Path, ...],
    overwrite: bool,
    reading: ReadOptions,
    audience: Audience,
    choice: PipelineChoice,
) -> None:
    """Answer QUESTION from one patient's notes, and show the evidence."""
    from rich.console import Console

    from chartcite.cli.terminal import show_case
    from chartcite.data.notes import read_chart
    from chartcite.data.outputs import Batch, claim_outputs
    from chartcite.data.readers.limits import MESSAGE_CHARACTERS
    from chartcite.data.results import result_of

    if not question.strip():
        raise ChartciteError("The question is empty. Put it in quotes, before the notes.")
    question = question.encode(errors="surrogateescape").decode(errors="replace")  # As an ASCII locale passes it.
    if len(question) > MESSAGE_CHARACTERS:
        raise ChartciteError(f"The question is over the limit of {MESSAGE_CHARACTERS:,} characters. Shorten it.")
    chart = read_chart(notes, reading, lambda line: click.echo(line, err=True))
    asked = Case(Message("question", question), tuple(chart.notes.values()), audience).flagged(*chart.flags)
    with claim_outputs(outputs, inputs=notes) as paths:
        pipeline = choice.load()
        [case] = choice.run(pipeline, [asked])
        if paths:
            with Batch(paths, [asked], pipeline.stamp, overwrite) as batch:
                if batch.pending:
                    batch.add(result_of(case, pipeline.stamp))
            if batch.tally.statuses["error"] and case.status != "error":  # The outputs hold an earlier, failed try.
                with Batch(paths, [asked], pipeline.stamp, overwrite=True) as batch:
                    batch.add(result_of(case, pipeline.stamp))
    show_case(Console(), case)
    if case.status == "error":
        raise click.exceptions.Exit(1)
