import json
from pathlib import Path

import pytest

from chartcite.data.inbox import read_inbox
from chartcite.data.readers.options import ReadOptions


@pytest.fixture
def save(tmp_path):
    """Write bytes, text or else JSON to a path in the test's folder."""

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        content = content if isinstance(content, str | bytes) else json.dumps(content)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def cases_of(write_jsonl):
    """The cases of one message from each of these patients."""

    def read(patients, *notes, **options):
        messages = [{"id": f"m{at}", "message": "Why?", "patient_id": id_} for at, id_ in enumerate(patients)]
        return read_inbox(write_jsonl("inbox.jsonl", *messages), notes, options=ReadOptions(**options))

    return read


@pytest.fixture
def samples():
    return Path(__file__).parents[2] / "fixtures" / "exports"
