"""Submission files: `submission.json`, bare or at the root of a zip."""

import io
import json
import zipfile
import zlib
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Any

from chartcite.data.archehr_key import MAX_BYTES, parse_case_records, read_bytes
from chartcite.errors import ChartciteError
from chartcite.submission.tasks import Task

MEMBER = "submission.json"


def check_output(path: Path, suffixes: Collection[str], inputs: Iterable[Path | None]) -> None:
    """Refuse a path that is of the wrong kind, or is one of the command's own inputs."""
    if path.suffix.lower() not in suffixes:
        raise ChartciteError(f"Cannot write {path} in that format. End its name with {' or '.join(suffixes)}.")
    if path.exists() and any(path.samefile(given) for given in inputs if given):
        raise ChartciteError(f"{path} is also an input, and would be overwritten. Give another name with -o.")


def pack_submission(task: Task, predictions: Mapping[str, Any], *, zipped: bool) -> bytes:
    """The content of a submission file. Equal predictions give equal bytes."""
    records = [{"case_id": case_id, task.field: prediction} for case_id, prediction in predictions.items()]
    content = (json.dumps(records, indent=2) + "\n").encode()
    if not zipped:
        return content
    member = zipfile.ZipInfo(MEMBER)
    member.external_attr = 0o100600 << 16  # Owner-only once unpacked, too.
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def read_submission(path: str | Path, task: Task) -> dict[str, Any]:
    """The predictions by case id, not yet checked."""
    content = read_bytes(path)
    records = parse_case_records(_unzip(content, path) if content.startswith(b"PK") else content, path)
    for case_id, record in records.items():
        if not isinstance(record["case_id"], str):
            raise ChartciteError(f'{path}: case id {case_id} is a number. Write it as a string: "{case_id}".')
        if task.field not in record:
            raise ChartciteError(f'{path}, case {case_id}: no "{task.field}". Check that it is for task {task.name}.')
    return {case_id: record[task.field] for case_id, record in records.items()}


def _unzip(content: bytes, path: str | Path) -> bytes:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive, archive.open(MEMBER) as member:
            unpacked = member.read(MAX_BYTES + 1)
    except KeyError:
        raise ChartciteError(f"{path} has no {MEMBER} at its root. Zip that file itself, not its folder.") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        raise ChartciteError(f"{path} is damaged or encrypted. Zip {MEMBER} again, with no password.") from None
    if len(unpacked) > MAX_BYTES:
        raise ChartciteError(f"{path} unpacks to over {MAX_BYTES // 10**6} MB. Split its cases over several files.")
    return unpacked
