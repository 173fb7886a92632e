"""`chartcite report`."""

import datetime
from pathlib import Path

import click

from chartcite.cli.options import OUTPUT_FILE, debug_option, overwrite_option, store_argument
from chartcite.cli.summary import counted
from chartcite.errors import ChartciteError

_DAY = click.DateTime(["%Y-%m-%d"])


@click.command()
@store_argument
@click.option("-o", "--output", required=True, type=OUTPUT_FILE, help="A .html page, or .json.")
@click.option("--since", type=_DAY, default="0001-01-01", metavar="YYYY-MM-DD", help="The first day of messages.")
@click.option("--until", type=_DAY, default="9999-12-31", metavar="YYYY-MM-DD", help="The last day.")
@overwrite_option
@debug_option
def report(path: Path, output: Path, since: datetime.datetime, until: datetime.datetime, overwrite: bool) -> None:
    """Show the volume by topic, what became of the drafts, how much was edited, and the time to decision.

    The report holds no patient text. It replaces an earlier report.
    """
    from chartcite.data.private_files import check_output, write_private
    from chartcite.data.rows import by_extension
    from chartcite.store.database import Store
    from chartcite.store.report import as_json, as_page, figures

    write = by_extension(output, {".html": as_page, ".json": as_json}, "a report")
    check_output(output, [path])
    if not overwrite and output.exists():
        with output.open("rb") as file:
            if (opening := file.read(300)) and b'"chartcite report"' not in opening:
                raise ChartciteError(
                    f"{output} holds something else. Name another output, or replace it with --overwrite."
                )
    found = figures(Store(path), since.date(), until.date())
    write_private(output, write(found))
    click.echo(f"Wrote {output}, on {counted(found['messages'], 'message')}.", err=True)
