"""JSON and JSON Lines. Numbers stay as written, since ids are text."""

import codecs
import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from chartcite.data.readers import limits
from chartcite.data.readers.limits import Unreadable
from chartcite.data.readers.options import ReadOptions
from chartcite.data.rows import Row, field_name

EXTENSIONS = (".json", ".jsonl", ".ndjson")
_REPEATED_KEY = "a key is given twice. Keep one."
_BUNDLE_KEYS = ("meta", "link", "total")
_LIST_KEYS = ("entry", "messages", "notes", "data", "items", "records", "results", "rows", "value")


class _RepeatedKey(Exception):
    pass


def read_objects(path: Path, options: ReadOptions) -> Iterator[Row]:
    """A row for each object, with its keys as written. A Bundle gives a Bundle for each entry, to keep memory low."""
    with limits.reading(path):
        if path.suffix.lower() == ".json":
            yield from _items(path, options)
            return
        limits.check_size(path, limits.TABLE_BYTES)
        with path.open(encoding=options.codec, errors="surrogateescape") as file:
            for number, line in enumerate(limits.bounded_lines(file), start=1):
                if line.strip():
                    yield _row(f"{path.name} line {number}", line.encode(errors="surrogateescape"), options)


def read_rows(path: Path) -> Iterator[Row]:
    """A row for each object, with keys such as `Patient ID` spelt `patient_id`."""
    for row in read_objects(path, ReadOptions()):
        fields = {field_name(name): value for name, value in row.fields.items()}
        yield Row(row.where, fields, row.problem if len(fields) == len(row.fields) else _REPEATED_KEY)


def _items(path: Path, options: ReadOptions) -> Iterator[Row]:
    import msgspec

    limits.check_size(path, limits.JSON_BYTES)
    data = path.read_bytes().removeprefix(codecs.BOM_UTF8)
    key, bundle = None, {"resourceType": "Bundle"}
    try:
        if options.codec != "utf-8-sig":
            data = data.decode(options.codec).encode()
        # Raw items are views into the file, so only one at a time becomes Python objects.
        top = msgspec.json.decode(data, type=list[msgspec.Raw] | dict[str, msgspec.Raw])
        if isinstance(top, dict):
            lists = [name for name in top if name.lower() in _LIST_KEYS and bytes(memoryview(top[name])[:1]) == b"["]
            key = lists[0] if len(lists) == 1 and "message" not in top else None
            bundle |= {name: msgspec.json.decode(top[name]) for name in _BUNDLE_KEYS if key == "entry" and name in top}
            top = msgspec.json.decode(top[key], type=list[msgspec.Raw]) if key else [msgspec.Raw(data)]
            top = top or [msgspec.Raw(b"{}")] * (key == "entry")  # An empty page may still link to the next.
    except UnicodeError:
        raise Unreadable(options.wrong_encoding) from None
    except (msgspec.MsgspecError, RecursionError):
        raise Unreadable(
            "not valid JSON in UTF-8, or nested too deeply. Write a list of objects, or name it .jsonl for one a line."
        ) from None
    for number, item in enumerate(top, start=1):
        if len(item) > limits.LINE_CHARACTERS:
            raise Unreadable(f"item {number} is over {limits.LINE_CHARACTERS:,} characters. Split it.")
        row = _row(f"{path.name} item {number}", bytes(item), options)
        is_entry = key == "entry" and not row.problem
        yield Row(row.where, {**bundle, "entry": [row.fields]}) if is_entry else row


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        raise _RepeatedKey
    return fields


_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, object_pairs_hook=_object)


def _row(where: str, data: bytes, options: ReadOptions) -> Row:
    try:
        if isinstance(value := _DECODER.decode(data.decode()), dict):
            return Row(where, value)
        problem = "not a JSON object. Write one {...} for each record, or name a JSON list .json."
    except UnicodeError:
        problem = options.wrong_encoding
    except _RepeatedKey:
        problem = _REPEATED_KEY
    except (ValueError, RecursionError):
        problem = "not valid JSON. Write one whole object on each line, or name a JSON file .json."
    return Row(where, problem=problem, raw=data.decode(errors="replace"))


def salvaged(raw: str, is_wanted: Callable[[str], bool]) -> str:
    """What stands under the wanted keys of a broken line, up to the next key. With no such key, the whole line."""
    _, *parts = re.split(r"""["']([\w -]{1,40})["']\s{0,9}:""", raw)
    values = [
        value.strip(" ,\"'{}[]\r\n") for key, value in zip(parts[::2], parts[1::2], strict=True) if is_wanted(key)
    ]
    return re.sub(
        r'\\(?:u[0-9a-fA-F]{4}|["/nrt])', lambda escape: json.loads(f'"{escape[0]}"'), "\n".join(values) or raw
    )
