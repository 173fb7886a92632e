"""The review page over a store, in headless Chromium."""

import contextlib
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from browsing import press
from finished import ANSWER, NOTE, SPARE, answered, urgent, with_spare
from playwright.sync_api import expect
from teamwork import file_cases, serve_command, serving, state, store_of

from chartcite.data.records import Note
from chartcite.server import drafting
from chartcite.server.app import application
from chartcite.store import access

expect.set_options(timeout=30_000)


@pytest.fixture
def new_page(browser):
    """Each has its own cookies. Every test also shows that no script failed and no request left the server."""
    problems = []
    with contextlib.ExitStack() as pages:

        def open_page(url, **options):
            page = pages.enter_context(browser.new_page(**options))
            page.on("pageerror", lambda error: problems.append(str(error)))
            page.on(
                "request", lambda sent: urlsplit(sent.url).netloc == urlsplit(url).netloc or problems.append(sent.url)
            )
            page.goto(url)
            return page

        yield open_page
    assert problems == []


@pytest.fixture
def team(tmp_path, new_page, monkeypatch):
    """Serves some cases, and gives the store and a way to open a reviewer's page. The check doubts everything."""

    def doubting(source, text, **_):
        return {"sentences": [{"text": text, "supported": False, "problems": [{"words": "50 mg"}]}]}

    def start(*cases):
        store = store_of(tmp_path, *cases)
        url = servers.enter_context(serving(application(store, None, trusted_header="X-User")))
        return store, lambda name: ready(new_page(url, extra_http_headers={"X-User": name}))

    monkeypatch.setattr(drafting, "verify", doubting)
    with contextlib.ExitStack() as servers:
        yield start


def ready(page, id="*"):
    """Once a message is on show."""
    page.wait_for_selector("#detail:not([inert]) #patient bdi" + f":text-is('{id}')" * (id != "*"))
    return page


def saved(page):
    expect(page.locator("#saved")).to_have_text("All changes saved")


def violations(page):
    found = Axe().run(page).response["violations"]
    return [(one["id"], [node["target"] for node in one["nodes"]]) for one in found]


def test_two_reviewers_get_different_messages_and_cannot_overwrite_each_other(team):
    store, sign_in = team(answered("m1"), answered("m2"), answered("m3", patient_id="p3"))
    ana, ben = sign_in("Ana"), sign_in("Ben")
    ready(ana, "m1").fill("#reply", "Ana's words.")
    saved(ana)
    expect(ready(ben, "m2").locator("#queue li").first).to_contain_text("Ana has it open")
    ben.click("#others summary")
    ben.click("#others button")
    expect(ready(ben, "m1").locator("#lock")).to_contain_text("Ana has this message open")
    press(ben, "a", "e", "z")
    assert (ben.input_value("#reply"), ben.inner_text("#reply-title").lower()) == ("Ana's words.", "edited by ana")

    ana.route("**/presence", lambda route: route.abort())  # So that she does not learn of it in time.
    ben.click("#lock button")
    ben.fill("#reply", "Ben's words.")
    press(ben, "Control+Enter")
    saved(ben)
    ana.fill("#reply", "Ana's late words.")
    expect(ana.locator("#dialog")).to_contain_text("was not saved")
    ana.unroute("**/presence")
    ana.click("#back")
    expect(ana.locator("#outcome")).to_contain_text("Approved by Ben")
    expect(ana.locator("#versions")).to_contain_text("Ana's late words.")
    press(ana, "u")
    saved(ana)
    assert state(store, 1) == ("approved", "Ben's words.", "Ben")
    ana.select_option("#filter", "Reviewer: Ben")
    expect(ana.locator("#queue li")).to_have_count(1)


def test_a_days_work_is_stored_as_it_is_done_and_stray_typing_approves_nothing(team):
    store, sign_in = team(with_spare("m1"), urgent(), *(answered(f"m{at}", f"Number {at}?") for at in range(3, 80)))
    page = ready(sign_in("Ana"), "u1")
    press(page, "r", "1", "Enter")
    press(ready(page, "m1"), "1", "a", "Enter")
    ready(page, "m3").click("#message")
    page.evaluate(
        "[...'and'].forEach((key) => byId('work').dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true})))"
    )
    page.fill("#reply", "Take 50 mg.")
    expect(page.locator("#hints")).to_contain_text("Check “50 mg” against the notes")
    page.click("#approve")
    saved(page)
    assert [state(store, number)[:2] for number in (1, 2)] == [("approved", f"{ANSWER} {SPARE}"), ("phoned", "")]
    assert [row[0] for row in store.run("SELECT action FROM log WHERE message=3 AND action LIKE '%ppro%'")] == [
        "approved"
    ]
    assert store.value("SELECT count(*) FROM messages WHERE seconds > 0") == 3
    page.click("#undo")
    saved(page)
    assert state(store, 3) == ("open", "Take 50 mg.", "Ana")
    page.hover("#scroller")
    page.mouse.wheel(0, 3000)
    expect(page.locator("#queue")).to_have_css("height", f"{79 * 56}px")
    page.fill("#search", "number 77")
    ready(page, "m77")


def test_an_open_page_learns_of_an_urgent_message_and_of_a_new_draft(team):
    store, sign_in = team(answered())
    page = sign_in("Ana")
    page.fill("#reply", "Half")
    saved(page)
    file_cases(store, answered(notes=(NOTE, Note("n2", "Restart it.")), answer="Restart it."), urgent())
    expect(page.locator("#dialog")).to_contain_text("The notes changed")
    assert (page.input_value("#reply"), page.text_content("#versions p")) == ("Restart it.", "Half")
    assert (page.inner_text("#urgent-left"), page.title()[:10]) == ("1 urgent waiting", "(1 urgent)")


def test_a_reviewer_who_walked_away_lets_go_of_an_urgent_message(team):
    _, sign_in = team(answered(), urgent())
    away = sign_in("Ana")
    with away.expect_response(lambda answer: "presence" in answer.url and not answer.json()["holders"]):
        away.evaluate("Date.now = ((now) => () => now() + 301000)(Date.now), refilter()")
    assert ready(sign_in("Ben"), "u1").inner_text("#lock") == ""


def test_nothing_is_lost_when_the_server_is_killed_in_mid_edit(tmp_path, new_page):
    store = store_of(tmp_path, answered("m1"), answered("m2"))
    with serve_command(store) as (server, link):
        page = new_page(link)
        page.route("**/check", lambda route: route.abort())  # Loading the gate would only slow this test.
        assert violations(page) == []
        page.fill("#name", "Ana Ruiz")
        page.fill("#password", "correct horse")
        press(page, "Enter")
        ready(page, "m1").click("#approve")
        page.click("#next")
        ready(page, "m2").fill("#reply", "Acknowledged.")
        saved(page)
        server.kill()
    page.keyboard.type(" Typed in the dark.")
    expect(page.locator("#saved")).to_contain_text("Not saved yet")
    assert [state(store, number)[:2] for number in (1, 2)] == [("approved", ANSWER), ("open", "Acknowledged.")]
    with serve_command(store, urlsplit(link).port) as (_, second_link):
        saved(page)
        page.reload()
        assert ready(page, "m2").input_value("#reply") == "Acknowledged. Typed in the dark."
        page.click("#sign-out")
        expect(page.locator("#title")).to_have_text("Sign in")
    assert ("#" in second_link, access.people(store)) == (False, {"Ana Ruiz": "password"})


def test_the_accessibility_checker_finds_nothing(team, cli, tmp_path):
    store, sign_in = team(with_spare(flags=("sensitive: cancer", "undated_note")), urgent())
    page = sign_in("Ana")
    assert violations(page) == []
    press(page, "r")
    assert violations(page) == []
    press(page, "1", "Enter")
    ready(page, "m1").click("#others summary")
    press(page, "x", "1")
    saved(page)
    assert violations(page) == []
    other = sign_in("Ben")
    other.locator("#queue li").first.click()
    expect(other.locator("#lock")).to_contain_text("Ana")
    assert violations(other) == []
    cli("report", store.path, "-o", tmp_path / "report.html")
    with page.context.browser.new_page() as report:
        report.goto((tmp_path / "report.html").as_uri())
        assert violations(report) == []
