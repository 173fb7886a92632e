"""What the `train` commands share."""

import shlex
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from chartcite.cli.options import INPUT_PATH, debug_option
from chartcite.errors import ChartciteError

if TYPE_CHECKING:
    from chartcite.training.loop import Schedule
    from chartcite.training.output import Trained


@contextmanager
def needing_extra(extra: str) -> Iterator[None]:
    """Turn a missing optional package into the command that installs it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ChartciteError(
            f"This command needs {error.name}. In chartcite's folder, run: pip install '.[{extra}]'"
        ) from error


@dataclass(frozen=True)
class TrainingRun:
    """What the user said about a run. The schedule's defaults depend on what is trained."""

    sets: Sequence[Path]
    out: Path
    epochs: int | None
    learning_rate: float | None
    seed: int

    def schedule(self, epochs: int, learning_rate: float) -> "Schedule":
        from chartcite.training.loop import Schedule

        return Schedule(self.epochs or epochs, self.learning_rate or learning_rate, self.seed)


def training_command(train: Callable[..., "Trained"]) -> Callable[..., None]:
    """Give a command the usual arguments, as `run: TrainingRun`, and complete the folder from what it returns."""

    @wraps(train)
    def command(
        sets: Sequence[Path], output: Path, epochs: int | None, learning_rate: float | None, seed: int, **others: Any
    ) -> None:
        from chartcite.training.output import complete_folder, prepare_folder

        prepare_folder(output)
        with needing_extra("train"):
            trained = train(run=TrainingRun(sets, output, epochs, learning_rate, seed), **others)
        complete_folder(output, trained, _as_typed(), [path.name for path in sets])
        for name, value in trained.scores.items():
            click.echo(f"{name}: {value}")
        click.echo(f"Wrote {output}. Its README.md holds these held-out scores.", err=True)

    options = [
        click.argument("sets", metavar="SET...", nargs=-1, required=True, type=INPUT_PATH),
        click.option(
            "-o",
            "--output",
            required=True,
            type=click.Path(file_okay=False, path_type=Path),
            help="A new folder for the model.",
        ),
        click.option("--epochs", type=click.IntRange(1), help="Passes over the data."),
        click.option(
            "--learning-rate", type=click.FloatRange(0, min_open=True), help="The peak of a linear rise and fall."
        ),
        click.option(
            "--seed", type=click.IntRange(0, 2**31), default=0, show_default=True, help="Sets the split and the order."
        ),
        debug_option,
    ]
    for option in reversed(options):
        option(command)
    return command


def _as_typed() -> str:
    """The running command for the model's card, with only the last part of each path."""
    context = click.get_current_context()
    words = context.command_path.split()
    for parameter in context.command.params:
        value = context.params.get(parameter.name or "")
        if context.get_parameter_source(parameter.name or "") is click.core.ParameterSource.COMMANDLINE:
            for item in value if isinstance(value, tuple) else [value]:
                words += [parameter.opts[0]] if isinstance(parameter, click.Option) else []
                words += (
                    []
                    if isinstance(item, bool) or item is None
                    else [item.name if isinstance(item, Path) else str(item)]
                )
    return shlex.join(words)
