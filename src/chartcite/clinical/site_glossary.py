"""Reads a site's own glossary entries from YAML."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from chartcite.clinical.entries import ABBREVIATION_KINDS, Abbreviation, Drug, Term
from chartcite.clinical.rules import listed
from chartcite.errors import ChartciteError, suggest

# The keys of an entry in each part. The first is required, and may be given alone as plain text.
_FIELDS = {
    "abbreviations": ("expansion", "kind", "before", "after", "nearby"),
    "terms": ("meaning", "kind"),
    "drugs": ("meaning", "brands"),
}


class SiteEntries(NamedTuple):
    abbreviations: Sequence[Abbreviation] = ()
    terms: Sequence[Term] = ()
    drugs: Sequence[Drug] = ()


def read_site_glossary(path: str) -> SiteEntries:
    """The entries of a file such as:

    abbreviations:
      CCU: coronary care unit
      PE:                      # several senses, each with its cues
        - {expansion: pulmonary embolism, nearby: clot|heparin}
        - {expansion: physical exam, after: ":"}
    terms:
      ileus: a slow bowel
    drugs:
      apixaban: {meaning: a blood thinner, brands: [Eliquis]}
    """
    try:
        parts = yaml.load(Path(path).read_bytes(), Loader=yaml.BaseLoader) or {}
    except OSError as error:
        raise ChartciteError(f"Cannot read the glossary {path}: {error.strerror}. Check its path.") from None
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        where = f"{path} line {mark.line + 1}" if mark else path
        raise ChartciteError(f"{where}: not valid YAML. Save it as UTF-8, and check indentation and quotes.") from None
    _check_keys(parts, tuple(_FIELDS), path)
    return SiteEntries(
        [_abbreviation(name, fields, where) for name, fields, where in _entries(parts, "abbreviations", path)],
        [Term(name, **fields) for name, fields, _ in _entries(parts, "terms", path)],
        [
            Drug(name, tuple(listed(fields.get("brands", ""))), fields["meaning"])
            for name, fields, _ in _entries(parts, "drugs", path)
        ],
    )


def _check_keys(mapping: Any, valid: Sequence[str], where: str) -> None:
    if not isinstance(mapping, dict):
        raise ChartciteError(f"{where}: expected `key: value` lines. The keys are {', '.join(valid)}.")
    for key in mapping:
        if key not in valid:
            raise ChartciteError(f"{where}: unknown key {key!r}. {suggest(key, valid)}")


def _entries(parts: dict[str, Any], part: str, path: str) -> Iterator[tuple[str, dict[str, str], str]]:
    """The name, the checked fields and the place of each entry in one part of the file."""
    entries, required = parts.get(part) or {}, _FIELDS[part][0]
    if not isinstance(entries, dict):
        raise ChartciteError(f"{path}: '{part}' must hold one `name: {required}` a line, indented and with no dash.")
    for name, value in entries.items():
        where = f"{path}: {part}: {name!r}"
        for given in value if isinstance(value, list) and value and part == "abbreviations" else [value]:
            fields = {required: given} if isinstance(given, str) else given
            _check_keys(fields, _FIELDS[part], where)
            if isinstance(brands := fields.get("brands"), list) and all(isinstance(brand, str) for brand in brands):
                fields = fields | {"brands": ",".join(brands)}
            if not all(isinstance(field, str) for field in fields.values()):
                raise ChartciteError(f"{where}: each value must be text. Put it in quotes.")
            if not name.strip() or not fields.get(required, "").strip():
                raise ChartciteError(f"{where}: the name or its {required} is empty. Give both, or remove the entry.")
            yield name.strip(), fields | {required: " ".join(fields[required].split())}, where


def _abbreviation(short: str, fields: dict[str, str], where: str) -> Abbreviation:
    entry = Abbreviation(short, **fields)
    if entry.kind not in ABBREVIATION_KINDS:
        raise ChartciteError(f"{where}: unknown kind {entry.kind!r}. {suggest(entry.kind, ABBREVIATION_KINDS)}")
    for cue in (entry.before, entry.after, "" if entry.nearby == "*" else entry.nearby):
        try:
            re.compile(f"(?:{cue})")
        except re.error as error:
            raise ChartciteError(f"{where}: {cue!r} is no regular expression ({error.msg}). Correct it.") from None
    return entry
