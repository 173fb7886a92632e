"""`chartcite approved`."""

from collections import Counter
from pathlib import Path

import click

from chartcite.cli.options import INPUT_FILE, OUTPUT_FILE, debug_option, overwrite_option


@click.command()
@click.argument("files", metavar="DECISIONS...", nargs=-1, required=True, type=INPUT_FILE)
@click.option("-o", "--output", required=True, type=OUTPUT_FILE, help="A .ndjson file, or .json for a Bundle.")
@click.option("--encoding", default="utf-8", show_default=True, help="For a CSV file that a spreadsheet saved again.")
@overwrite_option
@debug_option
def approved(files: tuple[Path, ...], output: Path, encoding: str, overwrite: bool) -> None:
    """Write the approved replies as FHIR Communication resources. Nothing is sent.

    DECISIONS are the .csv or .jsonl files saved from the review page.
    """
    from chartcite.data.private_files import check_output, exclusive
    from chartcite.data.readers.options import ReadOptions
    from chartcite.review.decisions import read_decisions, write_approved

    check_output(output, files)
    decisions = read_decisions(files, ReadOptions(encoding=encoding))
    with exclusive(output):
        write_approved(output, decisions, overwrite)
    count = Counter(decision.verdict for decision in decisions)
    others = {"phoned": "handled by phone", "passed": "passed to a clinician"}
    left_out = [f"{count['rejected']} rejected", *(f"{count[name]} {others[name]}" for name in others if count[name])]
    click.echo(f"Wrote {count['approved']} approved; left out {', '.join(left_out)}, {count['open']} open.", err=True)
