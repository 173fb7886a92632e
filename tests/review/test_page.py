"""What the review page shows, in headless Chromium."""

from dataclasses import replace

import pytest
from browsing import press, texts
from finished import ANSWER, AVOID, DIET, NOTE, STOPPED, answered, evidence, quoting, save, unanswered, urgent
from playwright.sync_api import expect

from chartcite.data.records import DraftSentence, Edit, Message, Note

WINDOWS = {"100%": (1366, 700), "150%": (910, 466), "200%": (683, 350), "tablet": (768, 1024), "phone": (390, 760)}
LONG_NOTE = replace(NOTE, text="Walked.\n" * 300 + STOPPED + "\nSlept." * 300 + "\n" + AVOID + DIET)


def long_case(**fields):
    found = (evidence("2", STOPPED, LONG_NOTE), evidence("3", AVOID, LONG_NOTE))
    return answered(message="I am well. " * 100, notes=(LONG_NOTE,), evidence=found, **fields)


def in_window(page, name):
    page.set_viewport_size(dict(zip(("width", "height"), WINDOWS[name], strict=True)))
    page.reload()
    return page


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


@pytest.mark.parametrize("window", WINDOWS)
def test_flags_come_first_and_a_chosen_sentence_is_in_view_with_its_evidence(review, window):
    page = in_window(review(long_case(flags=("undated_note",))), window)
    expect(page.locator("#flags")).to_be_in_viewport(ratio=0.99)
    assert page.locator("#flags").bounding_box()["y"] < page.locator("#approve").bounding_box()["y"]
    for key, words in (("n", AVOID), ("p", STOPPED)):
        press(page, key)
        expect(page.locator("mark.chosen", has_text=words)).to_be_in_viewport(ratio=0.99)
        expect(page.locator(".ground[aria-current=true]")).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize("key", ["ArrowDown", "PageDown", "Space"])
@pytest.mark.parametrize("window", ["100%", "200%"])
def test_the_scrolling_keys_scroll_the_pane_in_use(review, window, key):
    page = in_window(review(long_case(answer="Rest.\n" * 40), answered("m2")), window)
    for pane in ("work", "notes"):
        before = page.evaluate(f"byId('{pane}').scrollTop")
        press(page, key)
        expect(page.locator(f"#{pane}")).not_to_have_js_property("scrollTop", before)
        page.click("#notes")
    assert texts(page, "#patient bdi")[-1] == "m1"


def test_in_the_queue_the_arrows_change_the_message_and_a_narrow_window_has_it_in_a_drawer(review):
    page = review(answered(), answered("m2"), answered("m3"))
    page.locator("#queue li").first.click()
    press(page, "ArrowDown")
    assert texts(page, "#patient bdi")[-1] == "m2"
    in_window(page, "tablet").click("#show-queue")
    page.locator("#queue li").last.click()
    assert (texts(page, "#patient bdi")[-1], page.is_visible("#inbox")) == ("m3", False)


def test_the_patient_flags_checks_edits_and_what_was_left_out_are_shown(review):
    corrected = DraftSentence("Avoid ibuprofen.", ("3",), "corrected", (Edit("correction", "Take", "Avoid"),))
    page = review(answered(draft=(answered().draft[0], corrected), flags=("open_question: How long?", "site_rule: 7")))
    assert texts(page, "#patient bdi") == ["Ada Okafor", "1 Apr 1958", "p1", "m1"]
    assert texts(page, "#flags b, #flags p") == ["The draft leaves a question open", "How long?", "site_rule", "7"]
    assert texts(page, ".about .pill:first-child") == ["Reworded", "Generated, corrected", "Essential"]
    assert (texts(page, "del"), texts(page, "ins")) == (["ASA", "Take"], ["Aspirin", "Avoid"])
    assert texts(page, ".spare p") == [DIET]


def test_a_flag_names_its_words_links_to_them_and_says_what_to_do(review):
    case = long_case(flags=(f"unclear_layout: {AVOID}", "sensitive: cancer"))
    case = replace(
        case, message=replace(case.message, message="😀 Hello.\n" * 80 + "Is it a tumour?"), draft=case.draft[:1]
    )
    page = review(case)
    assert texts(page, "#flags button") == [f"“{AVOID}” in the note", "“tumour” in the message"]
    assert "Read it in the note" in page.inner_text("#flags")
    assert (texts(page, "mark.flagged"), texts(page, ".ground .warn")) == (["tumour", AVOID], ["Unclear layout"])
    for words in (AVOID, "tumour"):
        page.locator("#flags button", has_text=words).click()
        expect(page.locator("mark.chosen", has_text=words)).to_be_in_viewport()


def test_advice_on_options_is_folded_away_from_the_reviewer(review):
    error = "No note has this patient id. Check the id, and name the notes with --notes."
    page = review(unanswered("m1", "error", error=error, flags=("date_unread: Row 3 is unclear. Give --date-order.",)))
    shown = page.inner_text("#work")
    assert ("No note has this patient id." in shown, "Row 3 is unclear." in shown, "--" in shown) == (True, True, False)
    page.click("#no-draft summary")
    assert "--notes" in page.inner_text("#no-draft")


@pytest.mark.parametrize("case", [urgent(), answered(flags=("hold",)), answered(flags=("not_english",))])
def test_a_message_for_a_person_has_only_the_notes_own_words(review, tmp_path, case):
    page = review(case)
    assert texts(page, ".ground p") == [STOPPED, AVOID, DIET]
    assert (page.input_value("#reply"), texts(page, ".pill.good"), len(texts(page, "#flags .stop"))) == ("", [], 1)
    assert "Aspirin was stopped" not in (tmp_path / "review.html").read_text("utf-8")
    press(page, "a")
    assert page.inner_text("#counts") == "0 of 1 reviewed"


def test_urgent_messages_and_other_languages_are_first(review):
    page = review(answered(flags=("hold",)), unanswered("m2", "no_evidence", flags=("not_english",)), urgent())
    assert texts(page, "#queue .pill") == ["Urgent", "Not English", "For a clinician"]
    assert texts(page, "#message mark, #urgent-left") == ["2 urgent waiting", "chest pain"]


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


def test_the_queue_filters_by_topic(review):
    page = review(answered(topic="medication"), answered("m2", "More pills, please.", topic="refill"))
    page.select_option("#filter", "Topic: refill")
    assert texts(page, "#queue li p") == ["More pills, please."]


def test_filters_search_and_help(review):
    page = review(answered(), urgent(), unanswered("m3", "error", error="No note has this id."))
    page.select_option("#filter", "Failed")
    assert "No note has this id." in page.inner_text("#no-draft")
    page.select_option("#filter", "All")
    press(page, "/", *"chest", "Enter")
    assert (page.locator("#queue li").count(), texts(page, "#message mark")) == (1, ["chest pain"])
    page.fill("#search", "nobody")
    assert "No message matches" in page.inner_text("#nothing")
    press(page, "Escape", *"arjnce?")
    assert [page.is_visible(part) for part in ("#nothing", "#dialog")] == [True, True]
    assert page.inner_text("#counts") == "0 of 3 reviewed"


def test_search_ignores_accents_and_apostrophes_and_puts_an_exact_id_first(review):
    people = {"p11": None, "p12": "José Núñez", "p01": None, "p16": "Siobhán O’Brien", "p1": "Søren Hall-Smith"}
    cases = [answered(f"m-{id}") for id in people]
    page = review(
        *(
            replace(case, message=Message(case.message.id, "Why?", None, id, patient_name=people[id]))
            for case, id in zip(cases, people, strict=True)
        )
    )
    wanted = {"Patient p01": "p01", "jose": "p12", "NUNEZ, José": "p12", "O'Brien": "p16", "obrien": "p16", "p1": "p1"}
    for query, id in (wanted | {"soren hall smith": "p1", "Message m-p12": "p12"}).items():
        page.fill("#search", query)
        assert texts(page, "#patient bdi")[-1] == f"m-{id}", query
    page.fill("#search", "p1")
    assert texts(page, "#queue b")[:3] == ["Søren Hall-Smith", "Patient p01", "Patient p11"]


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
