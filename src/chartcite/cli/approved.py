"""`chartcite approved`."""

from collections import Counter
from pathlib import Path

import click

from chartcite.cli.options import INPUT_FILE, OUTPUT_FILE, debug_option, overwrite_option
from chartcite.errors import ChartciteError


@click.command()
@click.argument("files", metavar="STORE|DECISIONS...", nargs=-1, required=True, type=INPUT_FILE)
@click.option("-o", "--output", required=True, type=OUTPUT_FILE, help="FHIR as .ndjson or .json (a Bundle), or .csv.")
@click.option("--new", "only_new", is_flag=True, help="Only a store's replies that were never written before.")
@click.option("--encoding", default="utf-8", show_default=True, help="For a CSV file that a spreadsheet saved again.")
@overwrite_option
@debug_option
def approved(files: tuple[Path, ...], output: Path, only_new: bool, encoding: str, overwrite: bool) -> None:
    """Write the approved replies for the portal. Nothing is sent.

    Give a STORE, or the .csv or .jsonl DECISIONS saved from the review page. Once a store's reply has been written,
    reviewers can no longer change it.
    """
    from chartcite.data.private_files import check_output, exclusive
    from chartcite.data.readers.options import ReadOptions
    from chartcite.review.decisions import read_decisions
    from chartcite.review.replies import write_approved
    from chartcite.store.database import Store, is_store
    from chartcite.store.leaving import write_replies
    from chartcite.store.queue import counts

    check_output(output, files)
    if (only_new or any(map(is_store, files))) and (len(files) > 1 or not is_store(files[0])):
        raise ChartciteError("Give one store, or else decisions files without --new: only a store knows what is new.")
    with exclusive(output):
        if is_store(files[0]):
            written = write_replies(store := Store(files[0]), output, only_new, overwrite)
            count = Counter(counts(store)["states"])
        else:
            decisions = read_decisions(files, ReadOptions(encoding=encoding))
            write_approved(output, decisions, overwrite)
            count = Counter(decision.verdict for decision in decisions)
            written = count["approved"]
    others = {"phoned": "handled by phone", "passed": "passed to a clinician"}
    left_out = [f"{count['rejected']} rejected", *(f"{count[name]} {others[name]}" for name in others if count[name])]
    left_out = [f"{count['approved'] - written} written before"] * only_new + left_out
    click.echo(f"Wrote {written} approved; left out {', '.join(left_out)}, {count['open']} open.", err=True)
