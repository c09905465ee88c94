"""Transcripts, recordings and the microphone, on the GM's screen."""

import pytest
from playwright.sync_api import expect

from dh_events.application.talk.transcript_files import turns_in
from tests.browser.screens import control, lines_of, tap
from tests.talk.talking import needs_a_model
from tests.talk.test_listen import NIGHT
from tests.talk.test_recordings import TALK


def choose(page, files):
    tap(page, "Listen")
    page.locator("#pad input[type=file]").set_input_files(files)
    expect(page.locator("#pad .results h3")).to_contain_text("Heard", timeout=90_000)


def seat_everybody(page):
    for person, seat in {"Gina": "The GM", "Ann": "Isra", "Bob": "Odo"}.items():
        with page.expect_response("**/ui/listen"):
            page.locator(f'[data-speaker="{person}"]').select_option(label=seat)
        expect(page.locator("#pad .results")).to_have_attribute("aria-busy", "false")
    control(page, "Add it to the log").click()
    expect(page.locator("#pad .results h3")).to_contain_text("recorded")


def test_a_transcript_is_previewed_seated_added_and_its_offers_kept(table, server, visit):
    page, start = visit(f"{server.url}/#{server.gm}"), table.campaign.number
    choose(page, [{"name": "night.txt", "mimeType": "text/plain", "buffer": NIGHT.encode()}])
    assert table.campaign.number == start

    seat_everybody(page)
    tap(page, "Offers for the recap", "Keep: Tobin")

    assert lines_of(table.campaign, start)[0] == "roll Isra 14 hope agility vs 12"
    assert lines_of(table.campaign, start)[-1].endswith("npc Tobin")


@pytest.mark.parametrize("path", ["/ui/listen", "/ui/listen/piece", "/ui/hear", "/ui/pad/listen"])
def test_no_other_seat_may_listen(server, path):
    answers = [server.post("", token, path) for token in (server.token_for("Isra"), server.table)]

    assert [answer.status_code for answer in answers] == [403, 403]
    assert server.get(f"/sound/{'0' * 12}?from=0&to=9", server.table).status_code == 401


@needs_a_model
def test_dropped_tracks_are_heard_a_doubt_plays_its_clip_and_the_replay_follows(table, server, visit, tmp_path):
    from tests.talk import voices

    voices.record(turns_in(TALK + b"Ann: By the way, I am on six Hope.", "talk"), tmp_path / "tracks")
    page = visit(f"{server.url}/#{server.gm}")
    choose(page, sorted((tmp_path / "tracks").iterdir()))
    seat_everybody(page)

    tap(page, "Sort the doubts")
    assert page.locator("#pad audio").evaluate("async (clip) => (await clip.play(), clip.duration)") > 4

    tap(page, "Close", "Recaps")
    replay = visit(server.url + page.get_by_role("link", name="GM's replay").get_attribute("href"))
    replay.get_by_role("button", name="Follow the recording").click()
    expect(replay.locator("#beat")).to_contain_text("Warden attacks Odo", timeout=40_000)


@needs_a_model
@pytest.mark.parametrize("is_held", [True, False], ids=["held", "open"])
def test_a_spoken_roll_reaches_the_log_and_one_tap_undoes_it(table, server, speaking, is_held):
    page, start = speaking(f"{server.url}/#{server.gm}", "Odo rolls sixteen with Hope."), table.campaign.number
    expect(page.locator("#speak")).to_be_visible()

    if is_held:
        page.keyboard.down("v")
        expect(page.locator("#on-air")).to_have_text("● Listening")
        state = page.evaluate_handle("async () => (await import('/static/js/microphone.js')).microphone")
        page.wait_for_function("state => state.hasSpeech && state.quietFor > 8", arg=state)
        page.keyboard.up("v")
    else:
        control(page, "Open mic").click()
        expect(page.locator("#on-air")).to_have_text("● The microphone is on")
    expect(page.locator("#receipt")).to_contain_text("Odo", timeout=20_000)

    assert lines_of(table.campaign, start) == ["roll Odo 16 hope"]
    (page.locator('[data-line="undo"]') if is_held else control(page, "Undo that")).click()
    expect(page.locator("#screen > *")).to_have_attribute("data-number", str(start + 2))
    assert table.pc("Odo").hope == 2
