"""Deciding in the review page: nothing without intent, and no typed work lost."""

import random

import pytest
from browsing import batch, decisions, press, texts
from finished import ANSWER, answered, unanswered, urgent
from playwright.sync_api import expect

UNTOUCHED = ("open", ANSWER)


def clipboard(page):
    return page.evaluate("navigator.clipboard.readText()")


def test_the_reply_that_was_just_approved_is_the_one_copied(review):
    page = review(answered(), answered("m2", answer="Rest."), answered("m3", answer="It is cancer."))
    press(page, "a", "c", "Enter", "a", "c")
    assert clipboard(page) == "Rest."
    press(page, "Enter", "a", "c")  # This one waits for its confirmation.
    assert clipboard(page) == ""


def test_a_repeated_key_a_held_key_or_a_double_click_decides_only_one_message(review):
    page = review(*batch())
    press(page, "a", "a", "j")
    for _ in range(3):
        page.keyboard.down("a")
    page.keyboard.up("a")
    press(page, "j")
    page.dblclick("#approve")
    assert (page.inner_text("#counts"), texts(page, "#patient bdi")[-1]) == ("3 of 5 reviewed", "m3")


@pytest.mark.parametrize("name", ["Urgent", "Approved", "Flagged", "To review"])
def test_typing_in_the_filter_only_filters(review, name):
    page = review(answered(flags=("undated_note",)), urgent())
    page.focus("#filter")
    page.keyboard.type(name)
    assert (page.input_value("#filter"), decisions(page)) == (name, [("open", ""), UNTOUCHED])


@pytest.mark.parametrize("place", ["#notes .text", "#notes mark", "#message", ".ground", "#left-out", "#patient"])
def test_typing_goes_on_in_the_reply_after_a_click_elsewhere(review, place):
    page = review(*batch())
    page.fill("#reply", "Rest")
    page.locator(place).first.click()
    page.keyboard.type(" a rash, or a jar")
    assert decisions(page)[:2] == [("open", "Rest a rash, or a jar"), UNTOUCHED]


@pytest.mark.parametrize("words", ["and call", "a rash", "Urgent", "jar 2 of", "urination", "Jan Park", "pay up"])
def test_words_typed_outside_any_field_decide_and_undo_nothing(review, words):
    page = review(*batch())
    page.click("#approve")
    page.click("#next")
    page.keyboard.type(words)
    assert (decisions(page), texts(page, "#patient bdi")[-1]) == ([("approved", ANSWER), *[UNTOUCHED] * 4], "m2")
    assert "looked like typing" in page.inner_text("#notice")


def test_a_reply_is_not_approved_before_its_end_was_in_view(review):
    page = review(answered(answer="Rest.\n" * 30 + "Bye."))
    press(page, "a")
    assert decisions(page)[0][0] == "open"
    expect(page.locator("#approve")).to_be_in_viewport()
    press(page, "a")
    assert decisions(page)[0][0] == "approved"


@pytest.mark.parametrize("case", [urgent(), answered(flags=("hold",)), answered(flags=("not_english",))])
def test_a_message_for_a_person_is_closed_only_with_an_outcome(review, case):
    page = review(case)
    press(page, "r", "Enter")
    page.fill("#reply", "Please call us.")
    press(page, "Control+Enter", "Escape", "Escape", "r")
    assert page.inner_text("#counts") == "0 of 1 reviewed"
    page.fill("#remark", "Sent to the ER at 3")
    page.get_by_role("button", name="Handled by phone").click()
    assert page.inner_text("#outcome") == "Handled by phone Sent to the ER at 3"


@pytest.mark.parametrize(
    ("flags", "draft", "typed", "named"),
    [
        ((), "Your hepatitis C test is positive.", None, "serious infection (“hepatitis C”)"),
        ((), ANSWER, "Your HIV test is positive", "sexually transmitted infection (“HIV”)"),
        ((), ANSWER, "You’re dying of AIDS.", "“AIDS”"),
        (("sensitive: cancer",), ANSWER, None, "cancer"),
        (("sensitive: cancer",), ANSWER, ANSWER + " Sorry.", "cancer"),
        (("sensitive: cancer",), ANSWER, "Yes, I am afraid so.", "cancer"),
        (("sensitive: cancer",), "It is cancer.", "Please call us today.", None),
        ((), ANSWER, "You have six days left of pills. Wear your hearing aids.", None),
    ],
)
def test_the_reply_as_it_stands_decides_whether_approval_is_confirmed(review, flags, draft, typed, named):
    page = review(answered(flags=flags, answer=draft))
    if typed:
        page.fill("#reply", typed)
    press(page, "Escape", "a")
    if named:
        assert named in page.inner_text("#dialog")
        press(page, "Enter")
        assert page.inner_text("#counts") == "0 of 1 reviewed"
        press(page, "a", "y")
    assert decisions(page) == [("approved", typed or draft)]


def test_an_edit_withdraws_an_approval_and_undo_brings_it_back(review):
    page = review(answered())
    press(page, "a", "e", "a", "r", "Escape")
    assert decisions(page) == [("open", ANSWER + "ar")]
    press(page, "u")
    assert decisions(page) == [("approved", ANSWER)]


def test_undo_takes_back_one_run_of_typing_and_redo_returns_it(review):
    page = review(unanswered("m1", "no_evidence"))
    press(page, "e", *"Rest", "Control+Enter", "u", "e", *" now", "Escape", "u")
    assert page.input_value("#reply") == "Rest"
    press(page, "u", "Shift+U", "Shift+U")
    assert page.input_value("#reply") == "Rest now"


def test_whatever_was_typed_can_be_had_back_after_any_steps(review):
    page, chance, typed = review(answered()), random.Random(1), []
    for turn in range(12):
        typed.append(f"Reply {turn}.")
        page.fill("#reply", typed[-1])
        press(page, "Escape", *chance.choices(["u", "u", "a", "Shift+U"], k=3))
        if chance.random() < 0.3 and page.is_visible("#restore"):
            page.click("#restore")
    assert {*texts(page, "#versions p"), page.input_value("#reply")} >= set(typed)
    page.click("#versions summary")
    page.locator("#versions li", has_text="Reply 3.").get_by_role("button").click()
    assert decisions(page) == [("open", "Reply 3.")]


def test_the_end_of_a_list_and_of_the_queue_are_told_as_such(review):
    page = review(answered(), urgent())
    page.click("#urgent-left")
    press(page, "r", "2", "Enter")
    assert "This list is done" in page.inner_text("#nothing")
    page.click("#nothing button")
    press(page, "a", "Enter")
    assert "Save your decisions" in page.inner_text("#nothing")
    for name in ("To review", "Rejected"):
        page.select_option("#filter", name)
        assert page.inner_text("#nothing h3") == "All done"
