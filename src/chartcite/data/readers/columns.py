"""Which column holds which field."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, Literal

import yaml

from chartcite.errors import ChartciteError, suggest

Kind = Literal["messages", "notes"]
KINDS: tuple[Kind, Kind] = ("messages", "notes")
TEXT_FIELD: dict[Kind, str] = {"messages": "message", "notes": "text"}
ID_FIELD: dict[Kind, str] = {"messages": "id", "notes": "note_id"}


def plain(name: str) -> str:
    """`Patient ID`, `patientId` and `PATIENT_ID` all give `patientid`."""
    return re.sub(r"[\W_]+", "", name[:200]).casefold()


@cache
def vocabulary(name: str = "columns") -> Any:
    """One of the YAML files beside the readers."""
    return yaml.safe_load(files(__package__).joinpath(f"{name}.yaml").read_text("utf-8"))


@cache
def words(name: str, file: str = "columns") -> frozenset[str]:
    """One of the lists in such a file."""
    return frozenset(map(plain, vocabulary(file)[name].split()))


@cache
def _usual_names(kind: Kind) -> dict[str, list[str]]:
    return {field: [*map(plain, [field, *names.split()])] for field, names in vocabulary()[kind].items()}


@lru_cache(maxsize=1000)
def means_staff(column: str, value: str) -> bool:
    codes = {plain(name): values.split() for name, values in vocabulary()["staff_codes"].items()}
    return plain(value) in words("staff") or plain(value) in codes.get(plain(column), ())


class Columns:
    """Finds the fields in the headers of one run, the inbox's first."""

    def __init__(self, choices: Sequence[str] = ()) -> None:
        self._chosen: dict[tuple[Kind, str], list[str]] = {}
        self._unused: dict[str, str] = {}
        self._inbox_patient_columns: list[str] = []  # The one in use comes first.
        for choice in choices:
            target, _, name = choice.partition("=")
            scope, _, field = target.strip().lower().rpartition(".")
            kinds = [kind for kind in KINDS if scope in ("", kind) and field in _usual_names(kind)]
            if not plain(name):
                raise ChartciteError(f"--column {choice}: write it as FIELD=NAME, such as patient_id=MRN.")
            if not kinds:
                fields = [f"{kind}.{field}" if scope else field for kind in KINDS for field in _usual_names(kind)]
                raise ChartciteError(f"--column {choice}: no such field. {suggest(target, fields)}")
            for kind in kinds:
                self._chosen.setdefault((kind, field), []).append(plain(name))
            self._unused[plain(name)] = choice

    def candidates(self, kind: Kind, header: Sequence[str]) -> dict[str, list[int]]:
        """For each field that the header has, the columns that could hold it, best first."""
        positions: dict[str, list[int]] = {}
        for position, name in enumerate(header):
            positions.setdefault(plain(name), []).append(position)
        taken = {name for (its_kind, _), names in self._chosen.items() if its_kind == kind for name in names}
        found = {
            field: [at for name in dict.fromkeys(self._chosen.get((kind, field), ())) for at in positions.get(name, ())]
            or [at for name in usual if name not in taken for at in positions.get(name, ())]
            for field, usual in _usual_names(kind).items()
        }
        return {field: columns for field, columns in found.items() if columns}

    def find(self, kind: Kind, header: Sequence[str], where: str) -> dict[str, int]:
        """The column of each field. Refuses a header in which an id, or the text, could be either of two."""
        found = {}
        for field, columns in self.candidates(kind, header).items():
            names = [plain(header[at]) for at in columns]
            chosen = names[0] in self._chosen.get((kind, field), ())
            if (kind, field) == ("notes", "patient_id") and not chosen:
                columns = self._like_the_inbox(columns, header, where)
                names = [plain(header[at]) for at in columns]
            if field in ("patient_id", ID_FIELD[kind], TEXT_FIELD[kind]) and names.count(names[0]) > 1:
                raise ChartciteError(f"{where}: a key is given twice ({header[columns[0]]}). Keep one such column.")
            if field in ("patient_id", "id") and len(names) > 1 and names[0] != plain(field):
                first, second = (header[at].strip() for at in columns[:2])
                raise ChartciteError(
                    f"{where}: {field} is ambiguous, since it could be {first} or {second}. "
                    f"Choose with --column {field}=NAME."
                )
            if (kind, field) == ("messages", "patient_id"):
                self._inbox_patient_columns = names
            self._unused.pop(names[0], None)
            found[field] = columns[0]
        return found

    def check_all_used(self) -> None:
        for choice in self._unused.values():
            raise ChartciteError(f"--column {choice}: no file has a column of that name. Check its spelling.")

    def _like_the_inbox(self, columns: list[int], header: Sequence[str], where: str) -> list[int]:
        """The notes' patient column must hold the same kind of id as the inbox's."""
        if not self._inbox_patient_columns:
            return columns
        inbox, *passed_over = self._inbox_patient_columns
        if same := [at for at in columns if plain(header[at]) == inbox]:
            return same
        name = header[columns[0]].strip()
        pair = {inbox, plain(name)}
        if plain(name) in passed_over or (pair & words("internal_ids") and pair & words("record_numbers")):
            raise ChartciteError(
                f"{where}: {name} may be another kind of patient id than the inbox uses. "
                "Name each file's column with --column patient_id=NAME."
            )
        return columns
