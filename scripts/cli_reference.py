"""Writes docs/cli.md from the commands' own help. Run: .venv/bin/python scripts/cli_reference.py"""

from collections.abc import Iterator
from pathlib import Path

import click

from chartcite.cli import main

PAGE = Path(__file__).parents[1] / "docs" / "cli.md"


def sections(command: click.Command, name: str, parent: click.Context | None = None) -> Iterator[str]:
    context = click.Context(command, parent, name, terminal_width=100, **command.context_settings)
    yield f"## {context.command_path}\n\n```text\n{command.get_help(context)}\n```\n"
    if isinstance(command, click.Group):
        for child in command.list_commands(context):
            yield from sections(command.get_command(context, child), child, context)


def reference() -> str:
    title = "# Command reference\n\nGenerated from `--help` by `scripts/cli_reference.py`.\n"
    return "\n".join([title, *sections(main, "chartcite")])


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
