"""The `chartcite` command. Each subcommand lives in the module of its name and is imported when it is used."""

import importlib
import io
import sys
from typing import Any

import click

from chartcite.cli.options import debug_option, debugging
from chartcite.errors import ChartciteError
from chartcite.version import __version__

# Name -> its line in `chartcite --help`.
COMMANDS = {
    "answer": "Draft a cited answer for every message of an inbox.",
    "serve": "Serve a store's review page and HTTP API to your team.",
    "approved": "Write the approved replies as FHIR or CSV.",
    "report": "Show what became of a store's drafts, with charts.",
    "store": "Invite reviewers, issue tokens, read the log, back up and purge.",
    "learn": "Turn reviewers' decisions into training data, and judge the result.",
    "ask": "Answer one question from notes, and show the evidence.",
    "verify": "Check and repair text from any system against its source.",
    "submit": "Make a submission for an ArchEHR-QA task.",
    "evaluate": "Score and compare submissions, or plain pairs.",
    "pipeline": "List, show and check pipelines.",
    "augment": "Expand labelled cases with reworded variants.",
    "train": "Train a stage's model on your own labelled cases.",
    "models": "Fetch models ahead of time, for a machine with no network.",
}


class Refusal(click.ClickException):
    """Ends the command with one line and the status for unusable input."""

    exit_code = 2


class LazyGroup(click.Group):
    """Imports a subcommand only when it runs, and turns errors into one line."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(importlib.import_module(f"{__name__}.{cmd_name}"), cmd_name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.Abort, click.exceptions.Exit, BrokenPipeError):
            raise
        except Exception as error:
            if debugging():
                raise
            raise Refusal(_one_line(error)) from None


def _one_line(error: Exception) -> str:
    if isinstance(error, ChartciteError):
        return " ".join(str(error).splitlines())
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename or 'A file'}: {error.strerror}. Check the path, its permissions and the free space."
    # The text of any other exception may quote a note.
    return f"Unexpected {type(error).__name__}. Run again with --debug for the traceback, which may show patient text."


@click.group("chartcite", cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="chartcite")
@debug_option
def main() -> None:
    """Draft answers to patients' questions from their own notes, each sentence cited and checked.

    Exit status: 0 on success, 1 if some messages failed, 2 for unusable input.
    """
    for stream in (sys.stdout, sys.stderr):  # In an ASCII locale, "50 µg" must not crash or become "50 ?g".
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8" if stream.encoding == "ascii" else None, errors="backslashreplace")
