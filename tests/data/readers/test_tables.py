import datetime
import json
import zipfile

import openpyxl
import pytest
from exports import communication, write_csv, write_xlsx
from hypothesis import given
from hypothesis import strategies as st

from chartcite.data.inbox import read_inbox
from chartcite.data.readers.options import ReadOptions
from chartcite.errors import ChartciteError
from chartcite.triage.windows import windows

ROWS = [["id", "patient_id", "message", "date"], ["001", "007", 'Why, "doc";\nwhy?', "2026-03-04"]]
TEXTS = st.text(st.characters(codec="utf-8"), min_size=1).filter(str.strip)


def test_every_format_gives_the_same_cases(tmp_path, save, write_jsonl):
    record = dict(zip(*ROWS, strict=True))
    files = [
        write_csv(tmp_path / "a.csv", [["Messages"], [], *ROWS, ["", "", "", ""]], ";"),
        write_csv(tmp_path / "a.TSV", ROWS, "\t"),
        write_xlsx(tmp_path / "a.xlsx", [["About this export"]], [["Inbox", "March"], *ROWS]),
        save("list.json", [record]),
        save("wrapped.json", {"count": 1, "messages": [record]}),
        save("single.json", record),
    ]
    expected = read_inbox(write_jsonl("a.jsonl", record))
    assert (expected[0].message.id, expected[0].message.patient_id) == ("001", "007")
    assert [read_inbox(file) for file in files] == [expected] * len(files)


def test_the_example_export_is_answered(cli, examples):
    run = cli("answer", examples / "inbox.csv", "--notes", examples / "charts", "--pipeline", "quote")
    first, _, staff = map(json.loads, run.stdout.splitlines())
    assert run.stderr.startswith("2 of 2 messages (100%) found notes.")
    assert "ankle swelling" in first["answer"]
    assert (staff["status"], staff["answer"], staff["flags"]) == ("no_question", None, ["sent_by_staff"])


def test_epic_columns_give_the_name_the_dates_and_the_whole_message(examples):
    message = read_inbox(examples / "inbox.csv")[0].message
    assert message.message == "My ankles look much better.\nWhy was my amlodipine stopped?"
    assert (message.patient_name, message.birth_date) == ("Okafor, Ruth", datetime.date(1954, 7, 23))
    assert message.date == datetime.date(2026, 3, 12)


def test_xlsx_numbers_are_read_as_shown_and_rounded_ids_are_errors(tmp_path):
    workbook = openpyxl.Workbook()
    for row in (ROWS[0], [12.0, 417, "Why?", datetime.date(2026, 3, 4)], [13, 1234567890123456789, "Why?"]):
        workbook.active.append(row)
    workbook.active["B2"].number_format = "00000"
    workbook.save(tmp_path / "a.xlsx")
    shown, rounded = read_inbox(tmp_path / "a.xlsx")
    assert (shown.message.id, shown.message.patient_id, shown.message.date.month) == ("12", "00417", 3)
    assert "15 digits" in rounded.error


def test_one_workbook_may_hold_both_messages_and_notes(tmp_path):
    path = write_xlsx(tmp_path / "a.xlsx", ROWS, [["note_id", "patient_id", "text"], ["n1", "007", "Because."]])
    [case] = read_inbox(path, [path])
    assert [note.text for note in case.notes] == ["Because."]


def test_columns_can_be_named_for_both_files_or_one(save):
    inbox = save("inbox.csv", "Ticket,Who,Words\n1,7,Why?\n")
    notes = save("notes.csv", "Who,Chart,Prose\n8,7,Because.\n")
    columns = ["id=ticket", "message=Words", "messages.patient_id=Who", "notes.patient_id=Chart", "text=Prose"]
    assert read_inbox(inbox, [notes], options=ReadOptions(columns))[0].notes[0].text == "Because."


@pytest.mark.parametrize(
    ("inbox", "notes", "column", "cause"),
    [
        ("id,message,PAT_ID,MRN", "text,patient_id", None, "PAT_ID or MRN"),
        ("id,message,patient_id", "text,PAT_ID,MRN", None, "PAT_ID or MRN"),
        ("id,message,MRN", "text,PAT_ID", None, "another kind of patient id"),
        ("id,message,patient_id,MRN", "text,MRN", None, "another kind of patient id"),
        ("id,message,patient_id,Patient ID", "text,MRN", None, "given twice"),
        ("id,words,MRN", "text,MRN", None, "--column message=NAME"),
        ("id,message,MRN", "text,who", None, "--column patient_id=NAME"),
        ("id,message,MRN", "text,MRN", "patient_id=Nope", "no file has a column"),
        ("id,message,MRN", "text,MRN", "patent_id=MRN", "Did you mean 'patient_id'"),
    ],
)
def test_a_doubtful_column_is_refused(save, inbox, notes, column, cause):
    files = [save(name, f"{head}\n{'1,' * head.count(',')}1\n") for name, head in (("a.csv", inbox), ("b.csv", notes))]
    with pytest.raises(ChartciteError, match=cause):
        read_inbox(files[0], files[1:], options=ReadOptions([column] if column else []))


def test_notes_are_matched_by_the_column_that_the_inbox_uses(save):
    notes = save("notes.csv", "patient_id,MRN,text\n1,2,Other.\n2,1,Mine.\n")
    assert read_inbox(save("inbox.csv", "id,MRN,message\nm,1,Why?\n"), [notes])[0].notes[0].text == "Mine."


def test_lines_are_joined_in_order_within_one_patient_and_gaps_are_flagged(save, cases_of):
    rows = "n,10,a,bleeding.\nn,1,a,Aspirin was\nn,2,,stopped for\nn,1,b,Other.\n"
    mine, other = cases_of("ab", save("notes.csv", f"NOTE_ID,LINE,PAT_ID,NOTE_TEXT\n{rows}"))
    assert [case.notes[0].text for case in (mine, other)] == ["Aspirin was stopped for bleeding.", "Other."]
    assert (mine.flags[0].partition(":")[0], other.flags) == ("lines_missing", ())


@given(text=st.text("ab 12.", min_size=256, max_size=900).map("x{}x".format), random=st.randoms())
def test_a_text_cut_at_a_fixed_width_comes_back_whole(tmp_path_factory, text, random):
    rows = [["m", at, text[start : start + 255]] for at, start in enumerate(range(0, len(text), 255), 1)]
    random.shuffle(rows)
    path = write_csv(tmp_path_factory.getbasetemp() / "cut.csv", [["id", "line", "message"], *rows])
    assert [case.message.message for case in read_inbox(path)] == [text]


@given(texts=st.lists(TEXTS, min_size=1, max_size=4), separator=st.sampled_from(",;\t|"))
def test_any_note_survives_a_delimited_file(tmp_path_factory, texts, separator):
    rows = [["id", "message", "note"], *([at, "Why?", text] for at, text in enumerate(texts))]
    path = write_csv(tmp_path_factory.getbasetemp() / "any.csv", rows, separator)
    assert [case.notes[0].text for case in read_inbox(path)] == texts


@pytest.mark.parametrize(
    ("others", "order", "month"),
    [
        (["25/03/2026"], None, 3),
        (["03/25/2026"], None, 4),
        ([], "day-first", 3),
        ([], None, None),
        (["25/03/2026", "03/25/2026"], None, None),
    ],
)
def test_day_and_month_are_settled_by_the_whole_column_or_flagged(tmp_path, cases_of, others, order, month):
    rows = [["patient_id", "text", "date"], ["a", "X.", "04/03/2026"], *(["silent", "Y.", day] for day in others)]
    [case] = cases_of("a", write_csv(tmp_path / "notes.csv", rows), date_order=order)
    assert (case.notes[0].date and case.notes[0].date.month) == month
    assert any("--date-order" in flag for flag in case.flags) == (month is None)


def test_deleted_notes_are_left_out(save, cases_of):
    [case] = cases_of("a", save("n.csv", "patient_id,text,status\na,Wrong.,Entered in Error\na,Right.,Signed\n"))
    assert [note.text for note in case.notes] == ["Right."]


def test_a_failed_message_keeps_its_text(save):
    long = "help " * 30_000
    cases = read_inbox(save("a.csv", f"id,patient_id,message\n1,x,Chest pain\n2,,Dizzy\n3,x,{long}\n4,x,Faint,again\n"))
    assert {case.status for case in cases} == {"error"}
    assert [case.message.message for case in cases] == ["Chest pain", "Dizzy", long.strip(), "Faint,again"]
    assert "100,000" in cases[2].error


def test_another_encoding_is_refused_until_it_is_named(save):
    path = save("a.csv", "id,message\n1,5 µg?\n".encode("cp1252"))
    with pytest.raises(ChartciteError, match="--encoding"):
        read_inbox(path)
    assert read_inbox(path, options=ReadOptions(encoding="cp1252"))[0].message.message == "5 µg?"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", 'id,message\n1,"secret\n2,Why?\n', "row 2 has a quotation mark"),
        ("a.json", "[" * 100_000, "nested too deeply"),
        ("a.xlsx", "secret", "not a workbook"),
    ],
    ids=range(3),
)
def test_a_broken_file_is_refused_without_its_text(save, name, content, cause):
    with pytest.raises(ChartciteError, match=cause) as refusal:
        read_inbox(save(name, content))
    assert "secret" not in str(refusal.value)


def test_a_zip_bomb_is_refused_unopened(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 10_000_000)
    with pytest.raises(ChartciteError, match="200 times its size"):
        read_inbox(tmp_path / "a.xlsx")


@pytest.mark.parametrize(
    "content",
    [
        'id,patient_id,message\n1,p1,"Why?\n2,p2,I am vomiting blood\n3,p3,My cut is 2"\n',
        'message;id;mrn\n"Why?;m1;007\nMy cut is 2";m2;1234\n',
        'id\tmessage\tmrn\n9\t"Why?\ta1\n10\tMy cut is 2"\ta2\n',
    ],
)
def test_a_stray_quote_that_swallows_other_rows_is_refused(save, content):
    with pytest.raises(ChartciteError, match="row 2 has a quotation mark"):
        read_inbox(save("a.csv", content))


def test_a_message_may_hold_lines_of_numbers(save):
    [case] = read_inbox(save("a.csv", 'id,message\n1,"My readings, as asked:\n120,80"\n'))
    assert case.message.message.endswith("120,80")


@pytest.mark.parametrize(
    "line",
    [
        '{"id":"a","message":"I am vomiting blood right now","note":"cut off',
        '{"id":"a","note":"Fine.","Body":"I said "help".\\nI am vomiting blood right now"}',
        '{"resourceType":"Communication","payload":[{"contentString":"I am vomiting blood right now',
    ],
)
def test_a_broken_line_is_still_read_for_danger(cli, write_jsonl, line):
    whole = communication("b") if "resourceType" in line else {"id": "b", "message": "Why?", "note": "Because."}
    broken, _ = map(
        json.loads, cli("answer", write_jsonl("a.jsonl", line, whole), "--pipeline", "quote").stdout.splitlines()
    )
    assert (broken["status"], broken["urgent"]) == ("error", True)


def test_a_row_of_a_million_cells_is_refused_unbuilt(samples, tmp_path):
    with zipfile.ZipFile(samples / "million-cells.xlsx") as packed, zipfile.ZipFile(tmp_path / "a.xlsx", "w") as stored:
        for name in packed.namelist():
            stored.writestr(name, packed.read(name))
    for path, cause in ((samples / "million-cells.xlsx", "200 times"), (tmp_path / "a.xlsx", "16,384 cells")):
        with pytest.raises(ChartciteError, match=cause):
            read_inbox(path)


def test_only_the_ends_of_an_overlong_message_go_to_a_model(cli, write_jsonl):
    text = "I like tea. " * 90_000 + "I am vomiting blood right now."
    inbox = write_jsonl("a.jsonl", {"id": "a", "message": text, "note": "Fine."})
    assert len(windows(read_inbox(inbox)[0].message.message)) < 10
    result = json.loads(cli("answer", inbox, "--pipeline", "quote").stdout)
    assert ("100,000" in result["error"], result["urgent"]) == (True, True)
