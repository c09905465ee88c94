"""A real Chromium, whose pages must raise no error."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        if os.environ.get("REQUIRE_BROWSER"):
            pytest.fail("Chromium is not on PATH")
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def visit(browser):
    contexts, errors = [], []

    def open_page(url, phone=False):
        size = {"width": 390, "height": 844} if phone else {"width": 1280, "height": 800}
        contexts.append(browser.new_context(viewport=size, has_touch=phone))
        page = contexts[-1].new_page()
        page.requests = []
        page.on("request", lambda request: page.requests.append(request.url))
        page.on("pageerror", errors.append)
        page.on("dialog", errors.append)
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors
