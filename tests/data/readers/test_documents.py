import datetime
import html

import pytest
from exports import ccda, docx_bytes, pdf_bytes
from hypothesis import given
from hypothesis import strategies as st

from chartcite.data.notes import read_chart
from chartcite.data.readers.dates import written_date
from chartcite.data.readers.formats.markup import html_text
from chartcite.errors import ChartciteError

TABLE = [["Medication", "Dose"], ["Aspirin", "81 mg"], ["Iron", "65 mg"]]
STATEMENTS = ["Medication: Aspirin; Dose: 81 mg", "Medication: Iron; Dose: 65 mg"]
MARKUP = "<table>" + "".join(f"<tr><td>{name}</td><td>{dose}</td></tr>" for name, dose in TABLE) + "</table>"
RTF_ROWS = "".join(rf"\trowd\cellx1\cellx2\intbl {name}\cell {dose}\cell\row " for name, dose in TABLE)


def lines(text):
    return [line for line in text.splitlines() if line]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.html", f"<head><title>X</title></head><script>x()</script><p>Seen\n  today.</p>{MARKUP}"),
        ("a.rtf", rf"{{\rtf1\ansi Seen {{\strike yesterday }}today.\par {RTF_ROWS}}}"),
        ("a.docx", docx_bytes(["Seen today."], TABLE)),
        ("a.csv", "Seen today.\nMedication,Dose\nAspirin,81 mg\nIron,65 mg\n"),
        ("a.csv", "Seen today.,,\nMedication,Dose,\nAspirin,81 mg,\nIron,65 mg,\n"),
    ],
    ids=["html", "rtf", "docx", "csv", "padded csv"],
)
def test_a_table_row_is_one_statement_in_every_format(save, name, content):
    assert lines(read_chart([save(name, content)]).all_notes[0].text) == ["Seen today.", *STATEMENTS]


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("WBC 5 x10<sup>9</sup>/L, <s>40</s> 20 mg<!-- old -->", ["WBC 5 x10^9/L, 20 mg"]),
        ("<ul><li><p>One</p><li>Two</ul>", ["- One", "- Two"]),
        ("<table><tr><td>Aspirin<td>stopped<tr><td>Iron<td>started</table>", ["Aspirin: stopped", "Iron: started"]),
        (
            "<table><tr><th>Drug<th>Dose<tr><td rowspan=2>Prednisone<td>20 mg<tr><td>10 mg</table>",
            ["Drug: Prednisone; Dose: 20 mg", "Drug: Prednisone; Dose: 10 mg"],
        ),
        ("<table><tr><th>A<th>B<th>C<tr><td colspan=2>x<td>y<br>z</table>", ["A: x; C: y, z"]),
    ],
)
def test_markup_keeps_its_meaning(markup, expected):
    assert lines(html_text(markup)) == expected


@given(rows=st.lists(st.lists(st.text("ab<&é1", min_size=1), min_size=2, max_size=2), min_size=1, max_size=5))
def test_every_cell_stands_with_its_own_column(rows):
    body = "".join(f"<tr><td>{html.escape(left)}<td>{html.escape(right)}" for left, right in rows)
    assert lines(html_text(f"<table><tr><th>L<th>R{body}</table>")) == [
        f"L: {left}; R: {right}" for left, right in rows
    ]


def test_html_is_read_in_its_declared_character_set(save):
    path = save("a.htm", '<meta charset="windows-1252"><p>5 µg'.encode("cp1252"))
    assert read_chart([path]).all_notes[0].text == "5 µg"


def test_each_folder_is_one_patients_and_what_cannot_be_read_is_flagged_there(save, cases_of, tmp_path):
    save("notes/007/2026/2026-03-04 visit.pdf", pdf_bytes("Aspirin was stopped.", None))
    unread = {"scan.pdf": pdf_bytes(None), "photo.jpg": b"\xff", "bad.docx": "x", "deep.html": "<div>" * 5000 + "x"}
    for name, content in unread.items():
        save(f"notes/007/{name}", content)
    save("notes/007/.DS_Store", "x")
    save("notes/7/a.txt", "Other.")
    save("notes/8/scan.pdf", pdf_bytes(None))
    mine, other, none = cases_of(["007", "7", "8"], tmp_path / "notes")
    assert [(note.text.strip(), note.date) for note in mine.notes] == [
        ("Aspirin was stopped.", datetime.date(2026, 3, 4))
    ]
    assert len(mine.flags) == 5
    assert all(any(f"note_unread: 007/{name}" in flag for flag in mine.flags) for name in unread)
    assert "page 2" in mine.flags[0]
    assert (len(other.notes), other.flags) == (1, ())
    assert (none.status, len(none.flags)) == ("error", 1)
    with pytest.raises(ChartciteError, match="second patient"):
        read_chart([tmp_path / "notes"])


@pytest.mark.parametrize(
    ("name", "text", "date"),
    [
        ("visit_20260304", "", "20260304"),
        ("visit", "DOB: 01/02/1950\nDate of service: March 4, 2026", "March 4, 2026"),
        ("visit", "\n2026-03-04\nSeen.", "2026-03-04"),
        ("dob-1950-01-02", "Birth date: 1950-01-02\nDate of birth: 1950-01-02\nFell on 2026-03-01.", None),
    ],
)
def test_only_a_file_name_or_a_date_line_dates_a_note(name, text, date):
    assert written_date(name, text) == date


def test_ccda_gives_narrative_date_and_patient_and_leaves_out_what_was_replaced(save, cases_of, tmp_path):
    link = '<relatedDocument typeCode="RPLC"><parentDocument><id root="1.9" extension="d1"/></parentDocument>'
    save("cda/old.xml", ccda("Old."))
    save(
        "cda/new.xml",
        ccda(f'<content revised="delete">No</content>{MARKUP}', id="d2", header=f"{link}</relatedDocument>"),
    )
    save("cda/other.xml", ccda("Same document id.", patient="p2", family="Low"))
    case, other = cases_of(["p1", "p2"], tmp_path / "cda")
    [note] = case.notes
    assert (lines(note.text), note.date) == (["Plan:", *STATEMENTS], datetime.date(2026, 3, 4))
    assert (case.message.patient_name, case.message.birth_date) == ("Ann Reed", datetime.date(1950, 1, 2))
    assert len(other.notes) == 1


def test_one_number_from_two_hospitals_is_two_patients(save, cases_of):
    [case] = cases_of(["p1"], save("a.xml", ccda("A.")), save("b.xml", ccda("B.", root="4.5", family="Low")))
    assert ("several patients" in case.error, case.notes) == (True, ())


def test_a_ccda_goes_by_its_folder_unless_it_names_another_known_patient(save, cases_of, tmp_path):
    save("notes/a/x.xml", ccda("Mine.", patient="elsewhere"))
    save("notes/b/x.xml", ccda("Misfiled.", patient="c", family="Low"))
    adopted, bystander, owner = cases_of("abc", tmp_path / "notes")
    assert (len(adopted.notes), adopted.flags[0].partition(":")[0]) == (1, "matched_by_folder")
    assert (bystander.notes, "another patient's id" in bystander.flags[0]) == ((), True)
    assert "Misfiled." in owner.notes[0].text


def test_a_ccda_with_entities_is_refused(save):
    path = save("a.xml", ccda("&x;").replace("<Clin", '<!DOCTYPE d [<!ENTITY x "y">]><Clin', 1))
    with pytest.raises(ChartciteError, match="DOCTYPE"):
        read_chart([path])


def test_a_medication_list_with_a_note_column_is_read_whole(save):
    [note] = read_chart([save("meds.csv", "Medication,Dose,Note\nAspirin,81 mg,Hold\n")]).all_notes
    assert note.text == "Medication: Aspirin; Dose: 81 mg; Note: Hold"


def test_a_table_of_patients_is_never_read_as_one_note(save):
    with pytest.raises(ChartciteError, match="--column text=NAME"):
        read_chart([save("notes.csv", "patient_id,prose\na,Mine.\nb,Other.\n")])
