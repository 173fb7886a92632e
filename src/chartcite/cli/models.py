"""`chartcite models`."""

import os
from pathlib import Path

import click

from chartcite.cli.options import allow_module_option, debug_option, set_option

_READY_PRESETS = ("default", "quote", "seq2seq")


@click.group()
def models() -> None:
    """Manage the models on this machine."""


@models.command()
@click.option("--pipeline", "names", multiple=True, metavar="NAME|FILE", help="Only this pipeline's. Repeatable.")
@set_option
@allow_module_option
@click.option(
    "--to",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    help="Put everything in this folder, to copy to a machine with no network.",
)
@debug_option
def fetch(
    names: tuple[str, ...], overrides: tuple[str, ...], allowed_modules: tuple[str, ...], folder: Path | None
) -> None:
    """Download and convert models now, so that later runs open no connection.

    Without --pipeline it prepares the presets that need no training or server, `verify` and `evaluate`.
    """
    from chartcite.evaluation.bertscore import BertScore
    from chartcite.pipelines import load_pipeline, warm_up
    from chartcite.runtime.conversion import cache_folder
    from chartcite.runtime.hub import bundle_located

    if folder:
        os.environ["CHARTCITE_CACHE"] = str(folder.resolve())
    for name in names or _READY_PRESETS:
        click.echo(f"Preparing {name}.", err=True)
        warm_up(load_pipeline(name, overrides, allowed_modules=allowed_modules))
    if not names:
        click.echo("Preparing evaluate.", err=True)
        BertScore()
    if folder:
        bundle_located()
        click.echo(f"Copy {folder} to the other machine, and set CHARTCITE_CACHE to its path there.", err=True)
    else:
        click.echo(f"Ready. The converted models are in {cache_folder()}.", err=True)
