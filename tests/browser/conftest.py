"""A real Chromium, whose pages must raise no error."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from dh_cli.app.build import build
from tests.browser.app import CAN_BUILD, PYODIDE, WebHost
from tests.support import ROOT, play_case

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]


def _chromium():
    return shutil.which("chromium") or shutil.which("chromium-browser")


@pytest.fixture(scope="module")
def browser():
    chromium = _chromium()
    if chromium is None:
        if os.environ.get("REQUIRE_BROWSER"):
            pytest.fail("Chromium is not on PATH")
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def visit(browser):
    contexts, errors = [], []

    def open_page(url, phone=False, size=None):
        width, height = size or ((390, 844) if phone else (1366, 768))
        contexts.append(browser.new_context(viewport={"width": width, "height": height}, has_touch=phone))
        contexts[-1].set_default_timeout(15_000)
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


@pytest.fixture
def speaking(browser, tmp_path):
    """Opens a page in a Chromium whose microphone says these words once."""
    browsers = []

    def open_page(url, words):
        browsers.append(with_a_microphone(browser.browser_type, words, tmp_path))
        page = browsers[-1].new_page()
        page.goto(url)
        return page

    yield open_page
    for one in browsers:
        one.close()


def with_a_microphone(chromium, words, folder):
    import numpy as np

    from tests.talk import voices

    quiet = np.zeros(voices.RATE, np.float32)
    voices.write(folder / "speech.wav", np.concatenate([quiet, quiet, quiet, voices.spoken(words, 1), quiet, quiet]))
    fake = ["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"]
    heard = f"--use-file-for-fake-audio-capture={folder / 'speech.wav'}%noloop"
    return chromium.launch(executable_path=_chromium(), args=[*QUIET, *fake, heard])


@pytest.fixture
def crowded(empty, serve):
    """The server of a crowded table, which is `empty`."""
    play_case(empty, (ROOT / "tests/browser/crowded.dh").read_text(encoding="utf-8").splitlines())
    return serve("--log", empty.path)


@pytest.fixture(scope="session")
def built_app(tmp_path_factory):
    if not CAN_BUILD:
        (pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip)("needs Node.js, and `make node_modules`")
    site = tmp_path_factory.mktemp("app") / "site"
    build(site, PYODIDE)
    return site


@pytest.fixture
def app(built_app, tmp_path):
    """The web host of a copy of the app, which is its `site` and is at its `address`."""
    host = WebHost(tmp_path / "www")
    host.site, host.address = shutil.copytree(built_app, tmp_path / "www/my games"), f"{host.url}my%20games/"
    yield host
    host.stop()
