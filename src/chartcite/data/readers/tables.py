"""Tables of messages or notes in any format, as rows with this project's field names."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any

from chartcite.data.readers import delimited, json_files, limits, xlsx
from chartcite.data.readers.columns import ID_FIELD, KINDS, TEXT_FIELD, Columns, Kind, means_staff, plain, words
from chartcite.data.readers.delimited import Grid
from chartcite.data.readers.formats import boxes
from chartcite.data.readers.options import ReadOptions
from chartcite.data.readers.text_layout import table_lines
from chartcite.data.rows import Row
from chartcite.errors import ChartciteError

GRID_EXTENSIONS = (".csv", ".tsv", ".xlsx")
EXTENSIONS = (*GRID_EXTENSIONS, *json_files.EXTENSIONS)


class Tables:
    """Reads the tables of one run, the inbox first."""

    def __init__(self, options: ReadOptions) -> None:
        self.options = options
        self.columns = Columns(options.columns)

    def rows(self, path: Path, kind: Kind) -> Iterator[Row]:
        if path.suffix.lower() in json_files.EXTENSIONS:
            yield from self._object_rows(path, kind)
            return
        found = False
        with limits.reading(path):
            for header_at, header, rows in self._headed(path, kind):
                if self._holds(kind, header, strictly=path.suffix.lower() == ".xlsx"):
                    found = True
                    yield from self._grid_rows(kind, header_at, header, rows)
        if not found:
            field = TEXT_FIELD[kind]
            raise ChartciteError(f"{path}: no column of {kind} was found. Name it with --column {field}=NAME.")

    def is_one_note(self, path: Path) -> bool:
        """True for a table such as a medication list, whose `Note` column says little without the others."""
        if path.suffix.lower() not in GRID_EXTENSIONS:
            return False
        with limits.reading(path):
            for _, header, _ in self._headed(path, "notes"):
                fields = self.columns.candidates("notes", header)
                all_known = len(fields) == sum(bool(name.strip()) for name in header)
                if fields.keys() & {"patient_id", "note_id"} or (
                    "text" in fields and (all_known or self.options.columns)
                ):
                    return False
        return True

    def as_text(self, path: Path) -> str:
        """A table of something else, such as results, as one statement a row."""
        limits.check_size(path, limits.DOCUMENT_BYTES)
        grids = xlsx.read_sheets(path, as_seen=True) if path.suffix.lower() == ".xlsx" else self._grids(path)
        sheets = ([[boxes.spelled(cell) for cell in cells] for _, cells in grid] for grid in grids)
        return "\n\n".join("\n".join(table_lines(rows)) for rows in sheets)

    def _headed(self, path: Path, kind: Kind) -> Iterator[tuple[str, list[str], Grid]]:
        """Each sheet's header, which is the row near its top with the most known names, and the rows below it."""
        for grid in self._grids(path):
            filled = (row for row in grid if any(cell.strip().strip("`") for cell in row[1]))
            if top := list(islice(filled, delimited.HEADER_ROWS)):
                known = [len(self.columns.candidates(kind, cells)) for _, cells in top]
                at = known.index(max(known))
                yield *top[at], chain(top[at + 1 :], filled)

    def _grids(self, path: Path) -> Iterator[Grid]:
        if path.suffix.lower() == ".xlsx":
            return xlsx.read_sheets(path)
        return iter([delimited.read_grid(path, self.options, self._known_columns)])

    def _known_columns(self, header: Sequence[str]) -> int:
        return max(len(self.columns.candidates(kind, header)) for kind in KINDS)

    def _holds(self, kind: Kind, header: Sequence[str], strictly: bool) -> bool:
        """One workbook may have a sheet of each kind, and `text` is a usual name in both."""
        fields = self.columns.candidates(kind, header)
        other = self.columns.candidates("notes" if kind == "messages" else "messages", header)
        if strictly and len(other) > len(fields) and other.keys() & TEXT_FIELD.values():
            return False
        return TEXT_FIELD[kind] in fields

    def _grid_rows(self, kind: Kind, header_at: str, header: list[str], rows: Grid) -> Iterator[Row]:
        columns = self.columns.find(kind, header, header_at)
        ids = [columns[field] for field in ("patient_id", ID_FIELD[kind]) if field in columns]
        for where, cells in rows:
            problem = None
            if ".xlsx" not in where.lower() and any(cell.strip() for cell in cells[len(header) :]):
                problem = "more cells than the header has. Put quotation marks around text that holds the separator."
                start = columns[TEXT_FIELD[kind]]  # Triage must still read all that the patient wrote.
                stop = start + 1 + len(cells) - len(header)
                cells[start:stop] = [",".join(cells[start:stop])]
            elif any(cells[at : at + 1] == [xlsx.ROUNDED] for at in ids):
                problem = "an id is a number of over 15 digits, which Excel rounds. Export the column as text."
            if cells != header:  # Exports that were pasted together repeat it.
                yield _named(where, columns, header, cells, problem)

    def _object_rows(self, path: Path, kind: Kind) -> Iterator[Row]:
        known: dict[tuple[str, ...], dict[str, int]] = {}
        for row in json_files.read_objects(path, self.options):
            keys = tuple(row.fields)
            if keys not in known:
                known[keys] = self.columns.find(kind, keys, row.where)
            named = _named(row.where, known[keys], keys, list(row.fields.values()), row.problem)
            if row.raw and kind == "messages":  # Triage must still read what the patient wrote.
                named = named.changed(message=json_files.salvaged(row.raw, self._is_written_by_patient))
            yield named

    def _is_written_by_patient(self, column: str) -> bool:
        return bool(self.columns.candidates("messages", [column]).keys() & {"message", "subject"})


def _named(
    where: str, columns: dict[str, int], header: Sequence[str], cells: Sequence[Any], problem: str | None
) -> Row:
    fields = {field: cells[at] for field, at in columns.items() if at < len(cells)}
    if "sender" in fields:
        fields["sent_by_staff"] = means_staff(header[columns["sender"]], str(fields["sender"])[:50])
        fields["sent_by_proxy"] = plain(str(fields["sender"])) in words("proxies")
    return Row(where, fields, problem)
