"""`chartcite submit`."""

from functools import partial
from pathlib import Path

import click

from chartcite.cli.options import INPUT_FILE, OUTPUT_FILE, PipelineChoice, pipeline_options
from chartcite.submission.tasks import TASKS


@click.command()
@click.argument("cases", metavar="CASES.xml", type=INPUT_FILE)
@click.option("--task", "task_name", type=click.Choice(list(TASKS)), required=True, help="The ArchEHR-QA task.")
@click.option("--key", type=INPUT_FILE, help="For 2026-4, if CASES.xml lacks the answers. No label is read.")
@click.option("-o", "--output", type=OUTPUT_FILE, default="submission.zip", show_default=True, help="A .zip or .json.")
@pipeline_options
def submit(cases: Path, task_name: str, key: Path | None, output: Path, choice: PipelineChoice) -> None:
    """Make a submission for an ArchEHR-QA task.

    It is checked against the scorer's rules and holds every case. A case that fails gets a fallback and is
    reported, and the exit status is then 1. Without --pipeline, the one that scored best on the task runs.
    """
    from rich.console import Console
    from rich.progress import track

    from chartcite.data.private_files import private_file
    from chartcite.submission.building import build_submission, read_entries
    from chartcite.submission.files import check_output, pack_submission
    from chartcite.submission.stages import stages_for

    task, report = TASKS[task_name], partial(click.echo, err=True)
    check_output(output, (".zip", ".json"), (cases, key))
    entries = read_entries(task, cases, key)
    pipeline = stages_for(task, choice.load(task.pipeline), report)
    console = Console(stderr=True)
    with private_file(output) as file:  # Opened first, so that a bad path costs no run.
        results = choice.run(pipeline, [entry.case for entry in entries])
        shown = track(results, "Answering", len(entries), console=console, disable=not console.is_terminal)
        submission = build_submission(task, entries, shown)
        file.write(pack_submission(task, submission.predictions, zipped=output.suffix.lower() == ".zip"))
    for case_id, reason in submission.fallbacks.items():
        report(f"Case {case_id!r} got a fallback. {reason}")
    if pipeline.ungated_writers:
        report(f"{pipeline.name} has no gate, so its generated sentences are unchecked.")
    counts = f"cases: {len(entries)}, fallbacks: {len(submission.fallbacks)}"
    report(f"Wrote {output} for task {task.name} with {pipeline.name} ({counts}).")
    if submission.fallbacks:
        raise click.exceptions.Exit(1)
