"""Options that several commands share."""

import functools
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from chartcite.data.readers.options import DateOrder, ReadOptions

if TYPE_CHECKING:
    from chartcite.api import Answerer
    from chartcite.data.records import Case
    from chartcite.pipelines.loading import LoadedPipeline

INPUT_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
INPUT_PATH = click.Path(exists=True, path_type=Path)
OUTPUT_FILE = click.Path(dir_okay=False, path_type=Path)
store_argument = click.argument("path", metavar="STORE", type=INPUT_FILE)


def debugging() -> bool:
    """Whether the running command was given `--debug`."""
    return bool(click.get_current_context().meta.get("chartcite.debug"))


def _remember_debug(context: click.Context, _: click.Parameter, value: bool) -> None:
    if value:
        context.meta["chartcite.debug"] = True


debug_option = click.option(
    "--debug",
    is_flag=True,
    expose_value=False,
    callback=_remember_debug,
    help="Stop at the first failure and show its traceback, which may hold patient text.",
)
audience_option = click.option(
    "--audience",
    type=click.Choice(["patient", "clinician"]),
    default="patient",
    show_default=True,
    help="Who will read the answer.",
)
overwrite_option = click.option(
    "--overwrite", is_flag=True, help="Replace an output that comes from other inputs, pipelines or programs."
)
set_option = click.option(
    "--set", "overrides", multiple=True, metavar="STAGE.PARAMETER=VALUE", help="Change one setting. Repeatable."
)
allow_module_option = click.option(
    "--allow-module",
    "allowed_modules",
    multiple=True,
    metavar="MODULE",
    help="Let the pipeline load stages from this Python module of yours. Repeatable.",
)


def read_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options of a command that reads exports. It receives them as `reading: ReadOptions`."""

    @click.option(
        "--column",
        "columns",
        multiple=True,
        metavar="FIELD=NAME",
        help="The column that holds a field, such as patient_id=MRN. Repeatable.",
    )
    @click.option(
        "--date-order",
        type=click.Choice(["day-first", "month-first"]),
        help="How to read 03/04/2026 where the other dates do not settle it.",
    )
    @click.option("--encoding", default="utf-8", show_default=True, help="The encoding of CSV, JSON and text files.")
    @functools.wraps(command)
    def with_reading(columns: tuple[str, ...], date_order: DateOrder | None, encoding: str, **others: Any) -> None:
        command(reading=ReadOptions(columns, date_order, encoding), **others)

    return with_reading


@dataclass(frozen=True)
class PipelineChoice:
    """What the user said about the pipeline. `name` is None if they left the choice to the command."""

    name: str | None
    overrides: tuple[str, ...]
    allowed_modules: tuple[str, ...]
    allow_remote: bool

    def load(self, default: str = "default") -> "LoadedPipeline":
        from chartcite.pipelines import load_pipeline

        return load_pipeline(self.name or default, self.overrides, allowed_modules=self.allowed_modules)

    def answerer(self, default: str = "default") -> "Answerer":
        """The pipeline in a worker process."""
        from chartcite.api import Answerer

        return Answerer(
            self.name or default, self.overrides, allowed_modules=self.allowed_modules, allow_remote=self.allow_remote
        )

    def run(self, pipeline: "LoadedPipeline", cases: Iterable["Case"]) -> Iterator["Case"]:
        from chartcite.pipelines import run_cases

        return run_cases(pipeline, cases, allow_remote=self.allow_remote, debug=debugging())


def pipeline_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options of a command that runs a pipeline. It receives them as `choice: PipelineChoice`."""

    @functools.wraps(command)
    def with_choice(
        pipeline: str | None,
        overrides: tuple[str, ...],
        allowed_modules: tuple[str, ...],
        allow_remote: bool,
        **others: Any,
    ) -> None:
        command(choice=PipelineChoice(pipeline, overrides, allowed_modules, allow_remote), **others)

    options = [
        click.option(
            "--pipeline", metavar="NAME|FILE", help="A preset (see `chartcite pipeline list`) or a YAML file."
        ),
        set_option,
        allow_module_option,
        click.option("--allow-remote", is_flag=True, help="Let stages send patient text beyond this machine."),
        debug_option,
    ]
    for option in reversed(options):
        option(with_choice)
    return with_choice
