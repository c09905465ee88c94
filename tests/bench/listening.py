"""The benchmark's rows for sound, which need `make test-audio`'s packages and a model in DHLOG_MODEL."""

import subprocess
import sys
import time
from statistics import median

from playwright.sync_api import sync_playwright

from dh_events import Campaign
from dh_events.application.talk.transcript_files import turns_in
from tests.browser.conftest import with_a_microphone
from tests.support import CAST, DHLOG, Server
from tests.talk import voices
from tests.talk.talking import EVENINGS

# The last block in which the page heard a voice is where the last word ends.
LAST_WORD = """async () => {
const { microphone } = await import("/static/js/microphone.js");
const { shown } = await import("/static/js/screen.js");
return new Promise((resolve) => setInterval(() => {
  if (microphone.hasSpeech && !microphone.quietFor) window.lastWord = performance.now();
  if (Number(shown().number) > %d) resolve((performance.now() - lastWord) / 1000);
}, 10));
}"""


def spoken_roll(folder):
    """Seconds from the last word of a roll, said to an open microphone, to the screen that shows it."""
    campaign = Campaign.create(folder / "live.dhlog", "Live")
    campaign.run(CAST)
    server, times = Server(folder, "--log", campaign.path), []
    with sync_playwright() as playwright:
        for total in ("twelve", "sixteen", "nine", "twenty", "fourteen"):
            browser = with_a_microphone(playwright.chromium, f"Odo rolls {total} with Hope.", folder)
            page = browser.new_page()
            page.goto(f"{server.url}/#{server.gm}")
            page.get_by_role("button", name="Open mic").click()
            times.append(page.evaluate(LAST_WORD % campaign.number))
            browser.close()
    server.stop()
    return median(times)


def recording(folder):
    """The seconds that `dhlog listen` takes over an evening's tracks, and the seconds that they last."""
    evening = min(EVENINGS.glob("*.vtt"))
    lasts = voices.record(turns_in(evening.read_bytes(), evening.name), folder / "tracks")
    campaign = Campaign.create(folder / "heard.dhlog", "Heard")
    campaign.run(evening.with_name(f"{evening.stem}-setup.dh").read_text(encoding="utf-8"))
    started = time.perf_counter()
    subprocess.run([*DHLOG, "--log", campaign.path, "listen", folder / "tracks"], check=True, capture_output=True)
    return time.perf_counter() - started, lasts


if __name__ == "__main__":
    from pathlib import Path
    from tempfile import TemporaryDirectory

    from tests.bench.timing import report

    with TemporaryDirectory() as name:
        report("A spoken roll reaches the screen, against 3 s", spoken_roll(Path(name)), 3, 1)
        if "--live" not in sys.argv:
            report("A recording, against how long it lasts", *recording(Path(name)), 1)
