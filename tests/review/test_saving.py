"""Decisions files, which the review page and `chartcite approved` must read alike."""

import csv
import io
import re
from dataclasses import replace

import pytest
from browsing import APPROVED, HALF, NUMERIC_IDS, SAVED, batch, decide_four, decisions, download, load, press, texts
from fhir_validation import validate
from finished import ANSWER, NOTE, answered, evidence, urgent

FOUR = [("approved", ANSWER), ("approved", HALF), ("rejected", ANSWER), ("open", "Half"), ("open", ANSWER)]
PAGE = (SAVED / "page.csv").read_bytes().decode("utf-8-sig")


@pytest.fixture
def approved(cli, read_jsonl, tmp_path):
    """The texts that the command writes, or its refusal."""

    def run(*arguments):
        done = cli("approved", *arguments, "-o", out := tmp_path / "replies.ndjson", "--overwrite")
        return (
            done.stderr if done.exit_code else [validate(one)["payload"][0]["contentString"] for one in read_jsonl(out)]
        )

    return run


def table(change, source=PAGE, **dialect):
    """A saved file with `change` made to its columns."""
    header, *rows = csv.reader(io.StringIO(source, newline=""))
    columns = change(dict(zip(header, zip(*rows, strict=True), strict=True)))
    csv.writer(out := io.StringIO(), **dialect).writerows([columns, *zip(*columns.values(), strict=True)])
    return out.getvalue()


def resorted(*names, source=PAGE):
    return table(lambda cells: cells | {name: cells[name][::-1] for name in names}, source)


def without(*names):
    return table(lambda cells: {name: cells[name] for name in cells if name not in names})


@pytest.mark.parametrize("button", ["#save-csv", "#save-jsonl"])
def test_every_outcome_is_saved_loaded_and_written_as_fhir(review, cli, approved, tmp_path, button):
    page = review(answered(), answered(), answered("=1+1", patient_id=None), *batch()[2:])
    own = '=1, "two"; 😀\n\n- three'
    press(page, "r", "5", "j", "a", "j")
    page.fill("#reply", own)
    press(page, "Control+Enter", "j", "r", "1", "j", "r", "2", "j")
    page.fill("#reply", "Half")
    path, before = download(page, tmp_path, button), decisions(page)
    assert '"=' not in path.read_text("utf-8") or path.suffix == ".jsonl"
    page.reload()
    assert (load(page, path), decisions(page), page.input_value("#reply")) == ("Loaded 6 decisions.", before, "Half")
    page.select_option("#filter", "Rejected")
    assert (page.inner_text("#outcome"), page.inner_text("#unsaved")) == ("Rejected Hard to read", "")
    assert approved(path) == [ANSWER, own]
    summary = "Wrote 2 approved; left out 1 rejected, 1 handled by phone, 1 passed to a clinician, 1 open.\n"
    assert cli("approved", path, "-o", tmp_path / "r.json").stderr == summary


READABLE = {
    **{name: (SAVED / name).read_bytes().decode() for name in ("0.1.0.csv", "0.1.0.jsonl", "libreoffice-utf-8.csv")},
    "title.csv": (SAVED / "libreoffice-title-semicolons.csv").read_bytes().decode(),
    "sep.csv": "sep=;\r\n" + table(dict, delimiter=";"),
    "title-with-signs.csv": "Monday; ward 4, id\n" + table(dict, delimiter="\t"),
    "pipes.csv": table(dict, delimiter="|"),
    "carriage-returns.csv": PAGE.replace("\r\n", "\r"),
    "pasted-twice.csv": PAGE + "\r\n" + PAGE,
    "renamed.csv": PAGE.replace("id,patient_id,verdict", "ID, Patient ID, Verdict").replace("approved", "Approved "),
    "sorted-whole.csv": table(lambda cells: {name: (*cells[name][2:], *cells[name][:2]) for name in cells}),
    "no-key.csv": without("key"),
    "by-hand.csv": without("key", "patient_id", "reason", "draft", "check"),
}


@pytest.mark.parametrize("name", READABLE)
def test_a_file_as_people_save_it_is_read_whole(review, approved, tmp_path, name):
    (path := tmp_path / name).write_bytes(READABLE[name].encode())
    page = review(*batch())
    assert (load(page, path), decisions(page), approved(path)) == ("Loaded 4 decisions.", FOUR, APPROVED)


ALL_BUT_KEY = ("id", "patient_id", "verdict", "text")
DOUBTFUL = {
    "all but the key sorted": (resorted(*ALL_BUT_KEY, "reason", "draft", "check"), "row 2: .*sorts only some"),
    "the same in an old file": (resorted(*ALL_BUT_KEY, source=READABLE["0.1.0.csv"][1:]), "row 2: .*sorts only some"),
    **{f"{name} sorted": (resorted(name), r"row \d: .*sorts only some") for name in (*ALL_BUT_KEY, "key")},
    "ids and key sorted": (resorted("id", "patient_id", "key"), "row 2: .*another row"),
    "blank verdict": (PAGE.replace('"rejected"', '""'), "row 4: needs an id and a verdict"),
    "cut in a cell": (PAGE[:-20], "row 5.* quotation mark"),
    "cut in a row": (PAGE[: PAGE.index(',"Half"')], "row 5: its cells do not match"),
    "two of one column": (PAGE.replace("reason", "Text"), "same name"),
    "two decisions": (PAGE + PAGE.split("\r\n")[1].replace("approved", "open"), r"row \d.* message '?m1"),
    "lost symbol": ((SAVED / "libreoffice-lost-symbol.csv").read_text(), "row 3: .*Windows-1252"),
    "garbled": (PAGE.encode().decode("cp1252"), "row 3: .*encoding"),
    "garbled by the old page": (READABLE["0.1.0.csv"].replace("½", "\ufffd"), "row 3: .*encoding"),
    **{name: ((SAVED / f"libreoffice-{name}.csv").read_bytes(), "not UTF-8") for name in ("windows-1252", "utf-16")},
}


@pytest.mark.parametrize("name", DOUBTFUL)
def test_a_doubtful_file_is_refused_with_the_row_and_the_reason(review, approved, tmp_path, name):
    content, reason = DOUBTFUL[name]
    (path := tmp_path / "d.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
    page = review(*batch())
    for refusal in (load(page, path), approved(path)):
        assert re.search(reason, refusal, re.IGNORECASE), refusal
    assert decisions(page) == [("open", ANSWER)] * 5


def test_a_text_or_verdict_edited_on_purpose_is_taken(review, approved, tmp_path):
    path = tmp_path / "d.csv"
    path.write_bytes(PAGE.replace("daily", "weekly").replace('"open"', '"approved"').encode())
    assert approved(path) == [ANSWER, HALF.replace("daily", "weekly"), "Half"]
    assert load(review(*batch()), path) == "Loaded 4 decisions."


def test_a_patients_fhir_address_reaches_their_own_reply_only(review, approved, read_jsonl, tmp_path):
    def addressed(message):
        return replace(message, patient_reference=f"Patient/x{message.patient_id}", patient_system="urn:mrn")

    page = review(*(replace(case, message=addressed(case.message)) for case in batch()))
    decide_four(page)
    path = download(page, tmp_path)
    assert approved(path) == APPROVED
    subject = read_jsonl(tmp_path / "replies.ndjson")[1]["subject"]
    assert (subject["reference"], subject["identifier"]) == ("Patient/xp2", {"system": "urn:mrn", "value": "p2"})
    assert load(page, path) == "Loaded 4 decisions."
    path.write_bytes(resorted("patient_reference", source=path.read_bytes().decode("utf-8-sig")).encode())
    assert "sorts only some" in approved(path)


def test_the_page_mends_ids_that_a_spreadsheet_made_numbers(review, approved, tmp_path):
    page, path = review(*batch(NUMERIC_IDS)), SAVED / "libreoffice-numeric-ids.csv"
    assert "load the file there" in approved(path)
    assert (load(page, path), decisions(page)) == ("Loaded 4 decisions.", FOUR)
    assert approved(download(page, tmp_path)) == APPROVED


def test_a_conflict_is_shown_and_settled_only_by_choice_and_can_be_undone(review, tmp_path):
    page = review(*batch())
    press(page, "r", "3", "j", "a")
    download(page, tmp_path)
    page.click("#unsaved button")
    own = [("rejected", ANSWER), ("approved", ANSWER), *FOUR[2:]]
    said = load(page, SAVED / "page.csv")
    assert all(words in said for words in ("on 2 messages", "This page: Rejected", "The file: ✓ Approved", "½ tablet"))
    press(page, "Enter")
    assert decisions(page) == own
    load(page, SAVED / "page.csv")
    page.locator("fieldset").last.get_by_text("The file").click()
    page.get_by_role("button", name="Use the ones I chose").click()
    assert decisions(page) == [own[0], *FOUR[1:]]
    press(page, "u")
    assert (decisions(page), page.inner_text("#unsaved")) == (own, "1 unsaved")


def test_another_patients_message_with_the_same_id_is_left_alone(review):
    page = review(answered("m1"), answered("m2", patient_id="p9"))
    assert "Left out 3 decisions" in load(page, SAVED / "page.csv")
    assert decisions(page) == [("approved", ANSWER), ("open", ANSWER)]


def test_a_decision_on_a_draft_or_notes_that_changed_is_reopened(review, tmp_path):
    page = review(*(cases := batch()))
    decide_four(page)
    press(page, "j", "r", "1")
    path = download(page, tmp_path)
    note = replace(NOTE, text=NOTE.text + " Take 10 mg.")
    cases[0], cases[4] = (replace(case, answer="Take 10 mg.") for case in (cases[0], cases[4]))
    cases[1] = replace(cases[1], notes=(note,), evidence=(*cases[1].evidence, evidence("5", "Take 10 mg.", note)))
    cases[2] = replace(urgent(), message=cases[2].message)
    page = review(*cases)
    assert "Reopened 3 messages whose draft changed" in load(page, path)
    assert decisions(page) == [("open", ""), ("open", "Take 10 mg."), ("open", ANSWER), FOUR[3], ("phoned", ANSWER)]
    press(page, "j", "j")
    assert ("The draft changed" in page.inner_text("#reopened"), texts(page, "#versions p")) == (True, [HALF])


def test_leaving_warns_until_the_download_is_known_to_have_arrived(review, tmp_path):
    page, warnings = review(answered()), []
    page.on("dialog", lambda dialog: warnings.append(dialog.type))
    page.click("#approve")
    with page.expect_download() as saving:
        press(page, "s")
    saving.value.cancel()
    assert page.evaluate("localStorage.length + sessionStorage.length + document.cookie.length") == 0
    assert page.evaluate("indexedDB.databases()") == []
    page.reload()
    page.click("#approve")
    download(page, tmp_path)
    page.get_by_role("button", name="Yes, it is saved").click()
    page.reload()
    assert warnings == ["beforeunload"]


def test_each_save_has_its_own_name_with_the_batch_and_time(review, tmp_path):
    page = review(answered())
    press(page, "a")
    first, second = (download(page, tmp_path).name for _ in range(2))
    assert first < second and second in page.inner_text("#notice")
    assert re.fullmatch(rf"decisions-{page.evaluate('messages[0].batch')[:8]}-\d{{4}}-\d\d-\d\d-\d{{6}}\.csv", first)
