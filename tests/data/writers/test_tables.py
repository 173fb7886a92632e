import csv
import zipfile

import openpyxl
import pytest
from finished import ANSWER, DIET, answered, quoting, save, urgent
from hypothesis import given
from hypothesis import strategies as st

from chartcite.data.writers.csv import guarded, unguarded
from chartcite.data.writers.table import CELL_LIMIT

FORMULAS = ["=1+1", "+1+1", "-1+1", "@SUM(1)", "\t=1+1", "\r=1+1", "  =1+1", "＝1+1", "{=1+1}", "a;=1+1", "a\n=1+1"]


def read_table(path):
    if path.suffix == ".csv":
        with path.open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))
    header, *rows = openpyxl.load_workbook(path).active.values
    return [{name: cell or "" for name, cell in zip(header, row, strict=True)} for row in rows]


@pytest.fixture(params=["out.csv", "out.xlsx"])
def table(request, tmp_path):
    return tmp_path / request.param


def test_urgent_messages_come_first_and_rows_hold_flags_checks_and_what_was_left_out(table):
    save([answered("007", flags=("undated_note",)), urgent()], table)
    first, second = read_table(table)
    assert (first["id"], first["urgent"], first["answer"], first["flags"]) == ("u1", "yes", "", "urgent: chest pain")
    assert (second["id"], second["answer"], second["flags"]) == ("007", ANSWER, "undated_note")
    assert second["sentences"] == "Aspirin was stopped for bleeding. [2] (edited)\nAvoid ibuprofen. [3] (quoted)"
    assert second["left_out"] == f"[4] {DIET} (n1, 2026-03-09)"


def test_text_past_the_cell_limit_goes_on_in_the_next_columns(table):
    text = "😀" * 20_000 + "word " * 9_000 + "end"
    save([answered("short"), answered("long", text)], table)
    short, long = read_table(table)
    assert "".join(cell for name, cell in long.items() if name.startswith("message")) == text
    assert max(len(cell.encode("utf-16-le")) // 2 for cell in long.values()) <= CELL_LIMIT
    assert short["answer"] == ANSWER


def test_control_characters_and_half_an_emoji_do_not_stop_a_batch(table):
    save([quoting("a\x00\x1b\ud83d\uffffz")], table)
    [row] = read_table(table)
    assert (row["message"][0], row["message"][-1]) == ("a", "z")


@pytest.mark.parametrize("separator", [",", ";"])
def test_no_csv_cell_is_a_formula_whichever_separator_the_spreadsheet_expects(tmp_path, separator):
    save([quoting(text, text) for text in FORMULAS], tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        cells = [cell for row in csv.reader(file, delimiter=separator) for cell in row]
    assert any("1+1" in cell for cell in cells)
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@\t\r＝"))]


def test_no_workbook_cell_is_a_formula_a_link_or_markup(tmp_path):
    texts = [*FORMULAS, "https://example.invalid/", "<r></r></is><f>1+1</f><is><r></r>"]
    save([quoting(text, text) for text in texts], tmp_path / "out.xlsx")
    sheet = zipfile.ZipFile(tmp_path / "out.xlsx").read("xl/worksheets/sheet1.xml")
    assert b"<f>" not in sheet
    assert b"<hyperlink" not in sheet
    cell = openpyxl.load_workbook(tmp_path / "out.xlsx").active["A2"]
    assert (cell.value, cell.data_type, cell.quotePrefix) == ("=1+1", "s", True)


@given(st.text("'=+- \t\na"))
def test_the_guard_can_be_taken_off_again(text):
    assert unguarded(guarded(text)) == text
