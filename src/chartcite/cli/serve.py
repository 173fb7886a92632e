"""`chartcite serve`."""

import contextlib
import shlex
from pathlib import Path

import click

from chartcite.cli.options import PipelineChoice, debugging, pipeline_options, store_argument

PORT = 8765


@click.command()
@store_argument
@click.option("--port", type=click.IntRange(0, 65535), default=PORT, show_default=True, help="0 takes any free one.")
@click.option("--allow-host", "hosts", multiple=True, metavar="NAME", help="A name of your proxy. Repeatable.")
@click.option("--trust-header", metavar="HEADER", help="The header in which your proxy names the signed-in reviewer.")
@pipeline_options
def serve(path: Path, port: int, hosts: tuple[str, ...], trust_header: str | None, choice: PipelineChoice) -> None:
    """Serve the review page and the HTTP API over STORE, on this machine's loopback address.

    Until a reviewer has signed in, it prints a link for the first. The pipeline drafts what programs send to the API.
    """
    from chartcite.server.app import application, listen, run
    from chartcite.store import access
    from chartcite.store.database import Store

    store = Store(path)
    with listen(port) as listener, contextlib.suppress(KeyboardInterrupt):
        app = application(store, choice.answerer(), hosts, trust_header, debugging(), choice.load().glossary)
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        if not trust_header and not any("password" in ways for ways in access.people(store).values()):
            click.echo(f"First sign-in, for one use: {access.invitation(store, url)}")
        click.echo(f"Serving {path} at {url} until Ctrl-C.")
        if not trust_header:
            click.echo(f"To let a reviewer in: chartcite store invite {shlex.quote(str(path))} NAME --url {url}")
        run(app, listener)
