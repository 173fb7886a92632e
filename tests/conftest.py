"""Fixtures that all tests share."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

from chartcite.cli import main
from chartcite.data.records import Case, Message, Note

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


@pytest.fixture
def cli():
    """Run `chartcite` in this process: `cli("answer", path)` has `exit_code`, `stdout` and `stderr`."""
    return lambda *arguments: CliRunner().invoke(main, [str(item) for item in arguments], catch_exceptions=False)


@pytest.fixture
def make_case():
    """Build a case from a message and note texts, which get the ids n1, n2 and so on."""

    def build(message="Why was my aspirin stopped?", *notes, id="m1", **fields):
        texts = notes or ["Aspirin was stopped because of bleeding. Diet is regular."]
        return Case(Message(id, message), tuple(Note(f"n{at}", text) for at, text in enumerate(texts, 1)), **fields)

    return build


@pytest.fixture
def write_jsonl(tmp_path):
    """Write objects, or raw lines given as text, to a file in the test's folder, and return its path."""

    def write(name, *rows):
        path = tmp_path / name
        path.write_text("".join(f"{row if isinstance(row, str) else json.dumps(row)}\n" for row in rows), "utf-8")
        return path

    return write


@pytest.fixture
def read_jsonl():
    return lambda path: [json.loads(line) for line in Path(path).read_text("utf-8").splitlines()]


@pytest.fixture
def examples():
    return Path(__file__).parents[1] / "examples"
