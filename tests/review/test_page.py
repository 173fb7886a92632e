"""The review page in headless Chromium."""

import csv
import os
import runpy
from dataclasses import replace
from pathlib import Path

import pytest
from fhir_validation import validate
from finished import ANSWER, AVOID, DIET, NOTE, STOPPED, answered, evidence, quoting, save, unanswered, urgent
from playwright.sync_api import expect

from chartcite.data.records import DraftSentence, Edit, Note

SCRIPT = runpy.run_path(str(Path(__file__).parents[2] / "scripts/screenshot.py"))


@pytest.fixture(scope="module")
def browser():
    if not SCRIPT["CHROMIUM"] and not os.environ.get("CI"):
        pytest.skip("No Chromium on PATH. Install it to test the review page.")
    with SCRIPT["chromium"]() as browser:
        yield browser


@pytest.fixture
def review(browser, tmp_path):
    """Opens the page of some cases. Every test also shows that there was no error and no request."""
    page, problems = browser.new_page(), []
    page.on("pageerror", lambda error: problems.append(str(error)))
    page.on("console", lambda message: problems.append(message.text))
    page.on("request", lambda request: request.url.endswith("/review.html") or problems.append(request.url))

    def open_page(*cases):
        save(cases, tmp_path / "review.html", overwrite=True)
        page.goto((tmp_path / "review.html").as_uri())
        return page

    yield open_page
    page.close()
    assert problems == []


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def download(page, button, folder):
    with page.expect_download() as saving:
        page.click(button)
    saving.value.save_as(path := folder / saving.value.suggested_filename)
    return path


def test_a_sentence_highlights_exactly_its_evidence_after_emoji_and_crlf(review):
    page = review(answered())
    assert texts(page, "#notes .text") == [NOTE.text]
    assert texts(page, "mark.chosen") == [STOPPED]
    press(page, "n")
    assert texts(page, "mark.chosen") == [AVOID]
    page.click("#left-out")
    assert texts(page, "mark.chosen") == [DIET]
    page.locator("#notes mark").first.click()
    assert texts(page, "mark.chosen") == [STOPPED]


def test_evidence_far_down_a_note_is_scrolled_to(review):
    note = replace(NOTE, text="Walked.\n" * 300 + STOPPED)
    case = answered(notes=(note,), evidence=(evidence("2", STOPPED, note),), draft=answered().draft[:1])
    expect(review(case).locator("mark.chosen")).to_be_in_viewport()


def test_the_patient_flags_checks_edits_and_what_was_left_out_are_shown(review):
    corrected = DraftSentence("Avoid ibuprofen.", ("3",), "corrected", (Edit("correction", "Take", "Avoid"),))
    page = review(answered(draft=(answered().draft[0], corrected), flags=("open_question: How long?", "site_rule: 7")))
    assert texts(page, "#patient bdi") == ["Ada Okafor", "1 Apr 1958", "p1", "m1"]
    assert texts(page, "#flags li > *") == ["The draft leaves a question open", "How long?", "site_rule", "7"]
    assert texts(page, ".about .pill:first-child") == ["Reworded", "Generated, corrected", "Essential"]
    assert (texts(page, "del"), texts(page, "ins")) == (["ASA", "Take"], ["Aspirin", "Avoid"])
    assert texts(page, ".spare p") == [DIET]


def test_an_urgent_message_is_first_with_its_words_and_evidence_but_nothing_to_paste(review):
    page = review(answered(), urgent())
    assert "Urgent" in texts(page, "#queue li")[0]
    assert (texts(page, "#message mark"), texts(page, "mark.chosen")) == (["chest pain"], [STOPPED])
    assert page.input_value("#reply") == ""
    press(page, "a")
    assert texts(page, "#counts, #urgent-left") == ["0 of 2 reviewed", "1 urgent waiting"]


def test_no_evidence_shows_the_count_of_notes_and_the_nearest_sentences(review):
    notes = (*(Note(f"x{at}", f"Other {at}.") for at in range(8)), NOTE)
    page = review(unanswered("m1", "no_evidence", notes=notes, nearest=(evidence("4", DIET),)))
    assert "9 notes read" in page.inner_text("#no-draft")
    assert texts(page, "#notes-read, #grounds h2") == ["Nearest sentences", "9 notes read, 6 shown"]
    assert texts(page, "mark.chosen") == [DIET]


def test_markup_in_any_field_stays_text(review):
    text = '</script><!--<script><img src="x.png" onerror="console.log(1)">$script &amp; \u2028'
    page = review(quoting(text, text))
    assert texts(page, "#message, #notes .text, #patient strong, .ground p") == [text] * 4
    assert (page.input_value("#reply"), page.locator("img").count()) == (text, 0)


def test_the_policy_stops_a_script_that_is_not_ours(browser, tmp_path):
    save([answered()], path := tmp_path / "review.html")
    path.write_text(path.read_text("utf-8").replace("</body>", "<script>document.title = 'ran'</script>"), "utf-8")
    with browser.new_page() as page:
        page.goto(path.as_uri())
        assert (page.title(), page.input_value("#reply")) == ("Review drafts · chartcite", ANSWER)


def test_a_sensitive_draft_needs_a_second_and_different_key(review):
    page = review(answered(flags=("sensitive: cancer",)))
    press(page, "a", "a", "Enter", "e", "Control+Enter", "Escape")
    assert page.inner_text("#counts") == "0 of 1 reviewed"
    press(page, "Escape", "a")
    assert "cancer" in page.inner_text("#confirm")
    press(page, "y")
    assert page.inner_text("#counts") == "1 of 1 reviewed"


def test_a_held_key_or_a_double_click_decides_only_one_message(review):
    page = review(*(answered(f"m{at}") for at in range(5)))
    for _ in range(3):
        page.keyboard.down("a")
    page.keyboard.up("a")
    page.dblclick("#approve")
    assert page.inner_text("#counts") == "2 of 5 reviewed"


def test_an_edit_withdraws_an_approval_and_undo_brings_it_back(review):
    page = review(answered())
    press(page, "a", "e", "a", "r", "Escape")
    assert (page.inner_text("#counts"), page.input_value("#reply")) == ("0 of 1 reviewed", ANSWER + "ar")
    press(page, "u")
    assert (page.inner_text("#counts"), page.input_value("#reply")) == ("1 of 1 reviewed", ANSWER)


def test_filters_search_and_help(review):
    page = review(answered(), urgent(), unanswered("m3", "error", error="No note has this id."))
    page.select_option("#filter", "Failed")
    assert "No note has this id." in page.inner_text("#no-draft")
    page.select_option("#filter", "All")
    press(page, "/", *"chest", "Enter")
    assert (page.locator("#queue li").count(), texts(page, "#message mark")) == (1, ["chest pain"])
    page.fill("#search", "nobody")
    press(page, "Escape", *"arjnce?")
    assert [page.is_visible(part) for part in ("#nothing", "#help")] == [True, True]
    assert page.inner_text("#counts") == "0 of 3 reviewed"


@pytest.mark.parametrize("button", ["#save-csv", "#save-jsonl"])
def test_decisions_are_saved_loaded_and_written_as_fhir(review, cli, read_jsonl, tmp_path, button):
    cases = [answered(), answered(), answered("=1+1", patient_id=None), answered("m4"), answered("m5")]
    own = '=1, "two"; 😀\n\n- three'
    page = review(*cases)
    press(page, "r", "a")
    page.fill("#reply", own)
    press(page, "Control+Enter")
    page.fill("#reply", "Half")
    path = download(page, button, tmp_path)
    if path.suffix == ".csv":
        with path.open(encoding="utf-8-sig", newline="") as file:
            assert not [cell for row in csv.reader(file) for cell in row if cell.startswith("=")]

    page.reload()
    assert page.inner_text("#counts") == "0 of 5 reviewed"
    page.set_input_files("#file", path)
    expect(page.locator("#notice")).to_have_text("Loaded 4 decisions.")
    assert texts(page, "#queue .pill") == ["Rejected", "✓ Approved", "✓ Approved", "Edited"]
    assert page.input_value("#reply") == "Half"
    press(page, "k")
    assert page.input_value("#reply") == own

    assert cli("approved", path, "-o", tmp_path / "replies.ndjson").exit_code == 0
    replies = list(map(validate, read_jsonl(tmp_path / "replies.ndjson")))
    assert [
        (item["inResponseTo"][0]["identifier"]["value"], item["payload"][0]["contentString"]) for item in replies
    ] == [
        ("m1", ANSWER),
        ("=1+1", own),
    ]


def test_loading_spares_unsaved_work_and_another_patients_message_with_the_same_id(review, tmp_path):
    page = review(answered("m1"), answered("m2"))
    press(page, "a", "a")
    path = download(page, "#save-csv", tmp_path)
    page = review(answered("m1"), answered("m2", patient_id="p2"))
    press(page, "r")
    page.set_input_files("#file", path)
    expect(page.locator("#notice")).to_contain_text("Kept your unsaved work on 1 message. Left out 1 decision")
    assert texts(page, "#queue .pill") == ["Rejected"]
    path.write_bytes(path.read_bytes()[:-50])
    page.set_input_files("#file", path)
    expect(page.locator("#notice")).to_contain_text("Nothing was loaded")


def test_leaving_with_unsaved_work_warns_and_nothing_is_stored(review, tmp_path):
    page, warnings = review(answered()), []
    page.on("dialog", lambda dialog: (warnings.append(dialog.type), dialog.accept()))
    page.click("#approve")
    assert page.evaluate("localStorage.length + sessionStorage.length + document.cookie.length") == 0
    assert page.evaluate("indexedDB.databases()") == []
    page.reload()
    page.click("#approve")
    download(page, "#save-csv", tmp_path)
    page.reload()
    assert warnings == ["beforeunload"]


def test_two_thousand_messages_share_one_copy_of_their_note(review, tmp_path):
    page = review(*(answered(f"m{at}") for at in range(1999)), urgent())
    assert (tmp_path / "review.html").read_text("utf-8").count(DIET) == 1
    assert "Urgent" in page.locator("#queue li").first.text_content()
    page.hover("#scroller")
    page.mouse.wheel(0, 200_000)
    expect(page.locator("#queue .urgent")).to_have_count(0)
    page.locator("#queue li").last.click()
    assert texts(page, "#patient bdi")[-1] == "m1998"
    page.fill("#search", "m1200")
    assert texts(page, "#patient bdi")[-1] == "m1200"
    page.fill("#search", "")
    expect(page.locator("#queue [aria-selected=true]")).to_be_in_viewport()
