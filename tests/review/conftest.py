import os
import runpy
from pathlib import Path

import pytest
from finished import save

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
    page, problems = browser.new_page(permissions=["clipboard-read", "clipboard-write"]), []
    page.on("pageerror", lambda error: problems.append(str(error)))
    page.on("dialog", lambda dialog: dialog.accept())
    page.on("console", lambda message: problems.append(message.text))
    page.on("request", lambda request: request.url.endswith("/review.html") or problems.append(request.url))

    def open_page(*cases):
        save(cases, tmp_path / "review.html", overwrite=True)
        page.goto((tmp_path / "review.html").as_uri())
        return page

    yield open_page
    page.close()
    assert problems == []
