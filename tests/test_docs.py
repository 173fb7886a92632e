"""Runs the examples of every page that holds the comment `<!-- examples are tested -->`.

In page order, in a folder with a copy of examples/: a block whose fence says `title="NAME"` is saved as that file, any
other `python` block is run, and in a `console` block each `$ chartcite` command must print the lines under it.
"""

import re
import runpy
import shlex
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [
    page
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    if "<!-- examples are tested -->" in page.read_text("utf-8")
]
BLOCK = re.compile(r'^```(\w*)(?: title="([^"]+)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_of_a_page_work(page, cli, examples, tmp_path, monkeypatch):
    shutil.copytree(examples, tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    names = {}
    blocks = BLOCK.findall(page.read_text("utf-8"))
    assert blocks
    for language, title, text in blocks:
        if title:
            Path(title).write_text(text, "utf-8")
        elif language == "python":
            exec(compile(text, page.name, "exec"), names)
        elif language == "console":
            for step in re.split(r"^\$ ", text.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
                run_step(cli, *step.splitlines())


def run_step(cli, line, *expected):
    command, _, target = line.partition(" > ")
    program, *arguments = shlex.split(command)
    assert program == "chartcite"
    run = cli(*arguments)
    assert run.exit_code == (2 if expected and expected[0].startswith("Error:") else 0), run.output
    if target:
        Path(target).write_text(run.stdout, "utf-8")
    for part in "...".join(expected).split("..."):
        assert " ".join(part.split()) in " ".join(run.output.split())


def test_the_command_reference_matches_the_commands():
    script = runpy.run_path(str(ROOT / "scripts/cli_reference.py"))
    assert script["PAGE"].read_text("utf-8") == script["reference"](), "Run scripts/cli_reference.py."
