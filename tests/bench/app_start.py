"""The app's return visit, against the same Pyodide starting in a worker and doing nothing."""

import shutil

from playwright.sync_api import sync_playwright

from dh_cli.app.build import build
from tests.bench.timing import in_turns, report, timed
from tests.browser.app import PYODIDE, WebHost
from tests.browser.conftest import QUIET

BARE_PAGE = """<!doctype html><script>
new Worker("bare.js", { type: "module" }).onmessage = () => document.body.append(document.createElement("hr"));
</script><body>"""
BARE_WORKER = 'import { loadPyodide } from "./app/python/pyodide.mjs"; await loadPyodide(); postMessage("started");'


def return_visit(folder):
    build(folder / "site/app", PYODIDE)
    (folder / "site/bare.html").write_text(BARE_PAGE)
    (folder / "site/bare.js").write_text(BARE_WORKER)
    host = WebHost(folder / "site")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch_persistent_context(
            folder / "profile", executable_path=shutil.which("chromium"), args=QUIET
        )

        def visit(address, sign):
            with browser.new_page() as page:
                return timed(lambda: (page.goto(host.url + address), page.wait_for_function(sign, polling=10)))

        with browser.new_page() as page:
            page.goto(f"{host.url}app/")
            page.get_by_role("button", name="Open the sample").click()
            page.locator(".gm").wait_for()
            page.wait_for_function("() => navigator.serviceWorker.controller")
        times = in_turns(
            9,
            lambda: visit("app/", "() => document.querySelector('.gm')"),
            lambda: visit("bare.html", "() => document.querySelector('hr')"),
        )
        browser.close()
    host.stop()
    report("The app's return visit, to the GM's screen, against Pyodide's bare start", *times, 2)
