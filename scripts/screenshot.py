"""Makes docs/review.png from the example inbox. Needs Chromium on PATH. Run: .venv/bin/python scripts/screenshot.py"""

import contextlib
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from chartcite.cli import main

ROOT = Path(__file__).parents[1]
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
OFFLINE = [
    *("--disable-gpu", "--disable-quic", "--no-first-run"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
]


@contextlib.contextmanager
def chromium() -> Iterator[Browser]:
    """A headless browser that makes no requests of its own. The page's tests use it too."""
    if CHROMIUM is None:
        raise SystemExit("No Chromium was found on PATH. Install it, for example with: apt-get install chromium")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE) as browser:
        yield browser


def screenshot(picture: Path) -> None:
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        review = Path(folder, "review.html")
        inbox, notes = ROOT / "examples/inbox.jsonl", ROOT / "examples/notes.jsonl"
        main(["answer", str(inbox), "--notes", str(notes), "-o", str(review)], standalone_mode=False)
        page = browser.new_page(viewport={"width": 1440, "height": 820}, device_scale_factor=1.5)
        page.goto(review.as_uri())
        for _ in range(page.locator("#queue li").count()):  # Go to the first message with a draft.
            if page.input_value("#reply"):
                break
            page.keyboard.press("j")
        page.screenshot(path=picture)


if __name__ == "__main__":
    screenshot(ROOT / "docs/review.png")
