"""`chartcite store`."""

from itertools import chain
from pathlib import Path

import click

from chartcite.cli.options import OUTPUT_FILE, store_argument
from chartcite.cli.serve import PORT
from chartcite.cli.summary import counted
from chartcite.data.writers.csv import encode
from chartcite.store import access, leaving
from chartcite.store.database import Store, utc


@click.group()
def store() -> None:
    """Look after a store. Each command also works while it is being served."""


@store.command()
@store_argument
@click.argument("name")
@click.option("--url", default=f"http://127.0.0.1:{PORT}", show_default=True, help="Where reviewers reach the server.")
def invite(path: Path, name: str, url: str) -> None:
    """Print a link with which NAME chooses a password, or a new one. It works once, within a week."""
    click.echo(access.invitation(Store(path), url, access.checked_name(name)))


@store.command()
@store_argument
@click.argument("name")
def token(path: Path, name: str) -> None:
    """Print a token for the program NAME. It cannot be shown again."""
    click.echo(access.issue(Store(path), "token", access.checked_name(name)))


@store.command()
@store_argument
def people(path: Path) -> None:
    """List the reviewers and programs that have access."""
    for name, ways in access.people(Store(path)).items():
        click.echo(f"{name}\t{ways}")


@store.command()
@store_argument
@click.argument("name")
def revoke(path: Path, name: str) -> None:
    """End the password, sessions, invitation and tokens of NAME at once."""
    access.revoke(Store(path), access.checked_name(name))
    click.echo(f"{name} no longer has access.", err=True)


@store.command()
@store_argument
def log(path: Path) -> None:
    """Print who saw and decided what, as CSV. It holds no patient text."""
    rows = Store(path).run(
        "SELECT time, who, action, message, id, detail FROM log LEFT JOIN seen ON message=number ORDER BY log.rowid"
    )
    cells = ([str(cell or "") for cell in (utc(time), *others)] for time, *others in rows)
    for line in encode(chain([["time", "who", "action", "number", "id", "detail"]], cells)):
        click.echo(line, nl=False)


@store.command()
@store_argument
@click.option("-o", "--output", required=True, type=OUTPUT_FILE, help="A new .db file.")
def backup(path: Path, output: Path) -> None:
    """Copy the store whole. A plain copy of a file that is being served may lack the latest work."""
    leaving.back_up(Store(path), output)
    click.echo(f"Wrote {output}.", err=True)


@store.command()
@store_argument
@click.option(
    "--older-than", "days", required=True, type=click.IntRange(0, 36500), metavar="DAYS", help="Since the decision."
)
@click.option("--undecided", is_flag=True, help="Also the messages that have waited that long.")
@click.option("--dry-run", is_flag=True, help="Only count them.")
def purge(path: Path, days: int, undecided: bool, dry_run: bool) -> None:
    """Erase old messages with their drafts, their replies and the notes that no other message uses."""
    gone, kept = leaving.purge(Store(path), days, undecided, dry_run)
    staying = f" Kept {kept} of that age: undecided, or approved and not yet written out." * bool(kept)
    click.echo(f"{'Would purge' if dry_run else 'Purged'} {counted(gone, 'message')}.{staying}", err=True)
