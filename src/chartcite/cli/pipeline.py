"""`chartcite pipeline`."""

import click

from chartcite.cli.options import allow_module_option, debug_option, set_option

_pipeline_argument = click.argument("name", metavar="[NAME|FILE]", default="default")


@click.group()
def pipeline() -> None:
    """List, show and check pipelines."""


@pipeline.command("list")
def list_presets() -> None:
    """List the presets."""
    from chartcite.pipelines.source import preset_names, read_source

    for name in preset_names():
        click.echo(f"{name:<11}{read_source(name).settings['metadata']['description']}")


@pipeline.command()
@_pipeline_argument
@set_option
def show(name: str, overrides: tuple[str, ...]) -> None:
    """Print a pipeline's YAML, to save and edit. With --set, comments are left out."""
    import yaml

    from chartcite.pipelines.source import read_source

    if not overrides:
        click.echo(read_source(name).text, nl=False)
        return
    from chartcite.pipelines.loading import configured_source

    click.echo(yaml.safe_dump(configured_source(name, overrides).settings, sort_keys=False), nl=False)


@pipeline.command()
@_pipeline_argument
@set_option
@allow_module_option
@debug_option
def check(name: str, overrides: tuple[str, ...], allowed_modules: tuple[str, ...]) -> None:
    """Check a pipeline's keys, classes, parameters and connections, without loading a model."""
    from chartcite.pipelines import load_pipeline

    loaded = load_pipeline(name, overrides, allowed_modules=allowed_modules)
    click.echo(f"{loaded.name} is valid. Stages: {', '.join(loaded.stages)}. Digest: {loaded.digest}.")
    for stage in loaded.ungated_writers:
        click.echo(f"Stage '{stage}' generates text and no gate follows it: its sentences will be marked unchecked.")
