"""`chartcite evaluate`."""

import json
from functools import partial
from pathlib import Path

import click

from chartcite.cli.options import INPUT_FILE, OUTPUT_FILE, debug_option
from chartcite.submission.tasks import TASKS


@click.command()
@click.argument("submission", type=INPUT_FILE)
@click.option("--task", type=click.Choice(list(TASKS)), required=True, help="The ArchEHR-QA task.")
@click.option("--data", type=INPUT_FILE, required=True, metavar="CASES.xml", help="The cases that were answered.")
@click.option("--key", type=INPUT_FILE, help="Their labels. Every task but 2026-1 needs them.")
@click.option("-o", "--output", type=OUTPUT_FILE, help="Also write the scores to this .json file.")
@debug_option
def evaluate(submission: Path, task: str, data: Path, key: Path | None, output: Path | None) -> None:
    """Score a submission, .zip or .json, as the ArchEHR-QA organisers do.

    AlignScore and MEDCON are not computed, so 2025, 2026-1 and 2026-3 get no overall score.
    """
    from chartcite.data.private_files import write_private
    from chartcite.evaluation.scoring import score_submission
    from chartcite.submission.files import check_output

    if output:
        check_output(output, (".json",), (submission, data, key))
    scores = score_submission(submission, task, data, key, report=partial(click.echo, err=True))
    for name, value in scores.items():
        click.echo(f"{name:<26}{value:7.2f}")
    if "overall_score" not in scores:
        click.echo("No overall score: it needs AlignScore and MEDCON. Run the organisers' scorer for those.", err=True)
    if output:
        write_private(output, json.dumps(scores, indent=2) + "\n")
