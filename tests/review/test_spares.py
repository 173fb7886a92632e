"""Adding and removing sentences in the page, and the record of what became of each."""

import csv
import datetime
from dataclasses import replace

from browsing import download, press, texts
from finished import ANSWER, AVOID, NOTE, SPARE, STAMP, evidence, with_spare

from chartcite.data.records import DraftSentence, Note
from chartcite.data.results import result_of
from chartcite.review.sentence_uses import sentence_uses

FIRST = ANSWER.removesuffix(f" {AVOID}")
LETTER = f"Hello.\n\nFrom the note of March 9, 2026:\n{ANSWER}\n\nYour care team"
USES = {
    LETTER: {"1": "kept", "2": "kept"},
    f"{SPARE}\n{FIRST}": {"1": "kept", "2": "removed", "s1": "added"},
    f"We stopped your aspirin. It caused bleeding. {AVOID} Call us.": {"1": "reworded", "2": "kept"},
    f"{FIRST} Do not {AVOID} Eat a regular diet.": {"1": "kept", "2": "reworded", "s1": "reworded"},
    "Hello.\n\nPlease call us today.\n\nYour care team": {"1": "removed", "2": "removed"},
}


def test_one_key_or_click_adds_a_spare_or_removes_a_sentence_and_the_file_records_it(review, tmp_path):
    page = review(with_spare(answer=LETTER))
    press(page, "1")
    assert page.input_value("#reply") == LETTER.replace(AVOID, f"{AVOID} {SPARE}")
    page.locator(".toggle").first.click()
    assert page.input_value("#reply") == LETTER.replace(ANSWER, f"{AVOID} {SPARE}")
    assert texts(page, ".use") == ["Removed", "", "Added"]
    press(page, "a")
    [row] = csv.DictReader(download(page, tmp_path).read_text("utf-8-sig").splitlines(keepends=True))
    assert row["sentences"] == "removed:1 kept:2 added:s1"
    press(page, "1", "n", "p", "p", "p", "n", "x")
    assert page.input_value("#reply") == "Hello.\n\nYour care team"
    press(page, "x", "p", "x")
    assert page.input_value("#reply") == LETTER


def test_a_spare_from_another_day_never_stands_under_the_drafts_date(review):
    old, case = Note("n0", "Take 5 mg.", date=datetime.date(2025, 1, 2)), with_spare(answer=LETTER)
    spare = (DraftSentence("Take $& 5 mg.", ("1",), "quoted"),)
    page = review(
        replace(case, notes=(old, NOTE), evidence=(evidence("1", old.text, old), *case.evidence), spare=spare)
    )
    press(page, "1")
    assert page.input_value("#reply") == LETTER.replace(
        "Your", "From the note of January 2, 2025:\nTake $& 5 mg.\n\nYour"
    )
    press(page, "1")
    assert page.input_value("#reply") == LETTER


def test_a_message_for_a_person_offers_no_spare(review, tmp_path):
    press(page := review(with_spare(flags=("hold",))), "1", "x")
    assert (page.input_value("#reply"), SPARE in (tmp_path / "review.html").read_text("utf-8")) == ("", False)


def test_the_page_and_the_store_read_a_reply_alike(review):
    page = review(case := with_spare(answer=LETTER))
    for reply, uses in USES.items():
        page.fill("#reply", reply)
        assert {one["name"]: one["use"] for one in page.evaluate("usesOf(current)") if one["use"]} == uses
        assert sentence_uses(result_of(case, STAMP), reply).named == uses
