"""Working the review page, and the batch whose decisions are in `fixtures/decisions`."""

from pathlib import Path

from finished import ANSWER, answered

SAVED = Path(__file__).parent / "fixtures/decisions"
HALF = '- Take ½ tablet (50 µg); "daily".\n\nYour care team'
IDS = [("m1", "p1"), ("m2", "p2"), ("m3", "p3"), ("m4", "p4"), ("m5", "p5")]
NUMERIC_IDS = [("007", "0042"), ("12345678901234567890", "p2"), ("12e3", "p3"), ("m4", "p4"), ("m5", "p5")]
APPROVED = [ANSWER, HALF]


def batch(ids=IDS):
    return [answered(id, patient_id=patient_id) for id, patient_id in ids]


def decide_four(page, reply=HALF):
    """Approves a draft and an edit, rejects one, and leaves one half typed."""
    press(page, "a", "j")
    page.fill("#reply", reply)
    press(page, "Control+Enter", "j", "r", "3", "j")
    page.fill("#reply", "Half")
    press(page, "Escape")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def decisions(page):
    """The verdict and text of each message in the queue."""
    return [tuple(pair) for pair in page.evaluate("messages.map(({ decision }) => [decision.verdict, decision.text])")]


def download(page, folder, button="#save-csv"):
    with page.expect_download() as saving:
        page.click(button)
    saving.value.save_as(path := folder / saving.value.suggested_filename)
    return path


def load(page, path):
    """Returns what the page says of the file."""
    page.evaluate("byId('dialog').close(), byId('notice').replaceChildren()")
    page.set_input_files("#file", path)
    return page.locator("#notice:not(:empty), #dialog[open]").inner_text()
