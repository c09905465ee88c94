"""Every pad: what it can send, how it reads to a screen reader, and what it keeps."""

import re
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from dh_cli.web.pads.forms import FORMS
from dh_events import NotUnderstood, Refused
from dh_events.verbs import catalog
from tests.browser.screens import control, done, fill, lines_of, settle, shows, tap

LINES = Path(__file__).with_name("pad_lines.js").read_text(encoding="utf-8")
SAMPLES = {
    "It should read": "17 hope",
    "What was forgotten": "Odo marks a Stress",
    "Its text, which is read for its price and effects": "Mark a Stress to clear a Hit Point.",
    "Damage dice": "d8+1",
    "Subclass": "Pilot",
}
TOO_SMALL = """() => [...document.querySelectorAll("button, input, select, summary, a.button")]
  .filter((one) => one.checkVisibility() && Math.min(one.offsetWidth, one.offsetHeight) < 44)
  .map((one) => one.outerHTML.slice(0, 120))"""
# These go in fields that take any words, and do not fit every action.
FREE_TEXT = ("17 hope", "Odo marks a Stress")
# Lines that take the table through the states in which the remaining pads and buttons appear.
STAGES = (
    (),
    ("attack odo warden mudjaw 18 hope", "mark wilhelmina 6 hp", "away hope", "undo"),
    ('use "Bog Lantern1" flare target isra odo', "away hope", "fight start"),
    ("mute isra breakwater", "level up", "rest long", "roll isra 12 hope"),
)


def addresses(page, within):
    return page.eval_on_selector_all(f"{within} button[data-pad]", "all => all.map(one => one.dataset.pad)")


def every_pad(page, seen, wanted=lambda address: True):
    """Opens each pad that taps can reach, once for each thing that it could be about."""
    waiting = addresses(page, "#screen")
    while waiting:
        address = waiting.pop()
        if address not in seen and wanted(address):
            seen.add(address)
            page.evaluate("async (address) => (await import('/static/js/pads.js')).loadPad(address)", address)
            assert page.evaluate("pad.open && pad.dataset.address") == address
            waiting += addresses(page, "#pad")
            yield address


def is_sampled(address):
    """One of each kind of creature is enough."""
    who = re.search(r"who=([\d.]+)", address)
    return not who or who[1] in ("3.0", "10.0", "14.0", "15.0", "18.0", "19.0", "20.0", "23.0")


def test_every_line_that_a_pad_can_build_is_understood_and_every_verb_has_a_tap(empty, crowded, visit):
    empty.play("pin 34")
    gm = visit(f"{crowded.url}/#{crowded.gm}")
    seen, tried, misread = set(), set(), []

    for stage in STAGES:
        for line in stage:
            empty.play(line)
        done(gm, empty.campaign.number)
        seen -= {address for address in seen if address.startswith(("scene", "sheet?who=13"))}
        for address in every_pad(gm, seen):
            for line in set(gm.evaluate(LINES, SAMPLES)) - tried if is_sampled(address) or stage else ():
                tried.add(line)
                try:
                    receipt = empty.campaign.do(line, preview=True)
                    assert not receipt.record.sentence or address.startswith("fix"), line
                except NotUnderstood as error:
                    if not line.startswith("effect") and not line.endswith(FREE_TEXT):
                        misread.append(f"{line} | {error.message}")
                except Refused:
                    pass

    assert not misread, "\n".join(sorted(misread))
    assert {address.partition("?")[0] for address in seen} == set(FORMS) - {"sort", "recap", "note"}
    # Importing has a pad of its own, a countdown's pips set it, and an offer must be declined before it can be muted.
    # A recap and the joining of names have tests of their own.
    assert set(catalog.VERBS) - {re.split("[ :]", line)[0] for line in tried} == {
        "import",
        "join",
        "mute",
        "set",
        "sort",
        "unmute",
        "unsorted",
        "writeup",
    }


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious(crowded, visit, scheme):
    def problems(page):
        found = Axe().run(page, "#pad" if page.evaluate("window.pad?.open") else None).response["violations"]
        return [(one["id"], one["nodes"][0]["html"]) for one in found if one["impact"] in ("serious", "critical")]

    pages = [visit(f"{crowded.url}/#{token}") for token in (crowded.table, crowded.token_for("Isra"), crowded.gm)]
    found = []
    for page in pages:
        page.emulate_media(color_scheme=scheme)
        page.locator("#screen .pool").wait_for()
        found += problems(page)
    for tab in ("Cards", "Gear", "Notes"):
        pages[1].get_by_role("tab", name=tab).click()
        found += problems(pages[1])
    gm, names = pages[-1], set()
    for address in every_pad(gm, set(), wanted=lambda address: address.partition("?")[0] not in names):
        names.add(address.partition("?")[0])
        found += problems(gm)
    for address in set(
        re.findall(r'href="(/read/players/(?!journal|site)[^"]+)"', crowded.get("/ui/pad/sessions", crowded.gm).text)
    ):
        gm.goto(crowded.url + address)
        found += problems(gm)

    assert found == []


@pytest.mark.parametrize("size", [(1024, 768), (390, 844)])
def test_nothing_that_is_tapped_is_smaller_than_a_fingertip(crowded, visit, size):
    gm = visit(f"{crowded.url}/#{crowded.gm}", size=size)
    phone = visit(f"{crowded.url}/#{crowded.token_for('Isra')}", size=size)
    small, names = [], set()

    for tab in ("Play", "Cards", "Gear", "Notes"):
        phone.get_by_role("tab", name=tab).click()
        small += phone.evaluate(TOO_SMALL)
    for address in every_pad(gm, set(), wanted=lambda address: address.partition("?")[0] not in names):
        names.add(address.partition("?")[0])
        small += gm.evaluate(TOO_SMALL)

    assert set(small) == set()
    assert len(names) >= 30


def test_a_crowded_table_fits_the_laptop_the_television_and_the_phone(crowded, visit):
    gm = visit(f"{crowded.url}/#{crowded.gm}")
    tv = visit(f"{crowded.url}/#{crowded.table}", size=(1920, 1080))
    phones = [visit(f"{crowded.url}/#{token}", phone=True) for token in (crowded.gm, crowded.token_for("Isra"))]

    control(gm, "Tick The Long Thaw").scroll_into_view_if_needed()

    for name in ("Gain 1 Fear", "Armor for Isra", "Armor for Odo"):
        expect(control(gm, name)).to_be_in_viewport(ratio=1)
    expect(gm.get_by_role("button", name="Undo #")).to_be_in_viewport(ratio=1)
    expect(tv.locator(".card")).to_have_count(6 + 1 + 4 + 1 + 3)
    for card in tv.locator(".card").all():
        expect(card).to_be_in_viewport(ratio=1)
    for phone in phones:
        phone.locator("#screen .pool").wait_for()
        assert phone.evaluate("document.documentElement.scrollWidth") == 390


def test_nothing_typed_is_lost(table, server, visit):
    table.play("roll isra 14 fear vs 12")
    gm = visit(f"{server.url}/#{server.gm}")

    tap(gm, "GM move")
    fill(gm, {"What happens (optional)": "the bridge burns"})
    box = control(gm, "What happens (optional)").bounding_box()
    gm.mouse.move(box["x"] + 90, box["y"] + 9)
    gm.mouse.down()
    gm.mouse.move(5, 5)
    gm.mouse.up()
    gm.reload()
    tap(gm, "GM move", "2 Fear", "Fix this: #5")
    fill(gm, {"Total": 11, "Why (optional)": "misheard"})
    tap(gm, "It was with Hope", "Apply")

    assert lines_of(table.campaign, 5) == ["spend 2 fear: the bridge burns", "amend 5 11 hope: misheard"]


def test_an_error_points_at_its_field_in_plain_words(server, visit):
    gm = visit(f"{server.url}/#{server.gm}")

    tap(gm, "Add a foe")
    fill(gm, {"Name": "Eel", "Thresholds": "lots"})
    tap(gm, "Add")

    expect(gm.locator("#pad .problem")).to_have_text("Thresholds: “lots” does not fit here. It should look like 7/13.")
    expect(control(gm, "Thresholds")).to_be_focused()
    expect(control(gm, "Name")).to_have_value("Eel")


def test_secret_covers_everything_in_its_pad(table, server, visit):
    gm, tv = (visit(f"{server.url}/#{token}") for token in (server.gm, server.table))

    tap(gm, "Story", "Secret: all of this pad")
    fill(gm, {"Somebody met": "Traitor", "Loot": "the traitor's ring", "Words for the recap": "the traitor lies"})
    tap(gm, "Add", "Story", "Add the loot", "Story", "Note")
    done(tv, 7)

    assert "raitor" not in tv.content()


def test_pips_set_tracks_and_an_armor_slot_softens_the_hit_that_waits(table, server, visit):
    table.play("attack warden isra 15 damage 10")
    gm = visit(f"{server.url}/#{server.gm}")

    tap(gm, "Sheet of Isra", "Isra Armor 1", "Close", "Sheet of Odo", "Odo Stress 3", "Odo Stress 3", "Close")

    for field, value in (("1.0.hp_marked", 1), ("1.0.armor_marked", 1), ("2.0.stress_marked", 2)):
        shows([gm], field, value)
    expect(gm.locator(".waiting")).to_have_count(0)


def test_an_old_action_shows_what_it_first_said_and_its_correction_can_be_undone(table, server, visit):
    table.play("roll isra 14 fear vs 12", "amend 5 hope: misheard", "session end", "session start", *["note: on"] * 70)
    gm = visit(f"{server.url}/#{server.gm}")

    tap(gm, "Earlier lines")
    fill(gm, {"Search every session": "misheard"})
    settle(gm)
    tap(gm, "Fix this: #5")
    expect(gm.locator("#pad")).to_contain_text("roll isra 14 fear vs 12")
    expect(gm.locator("#pad")).to_contain_text("Amended by #6: misheard")
    tap(gm, "Undo correction #6", "Apply")

    shows([gm], "1.0.hope", 2)
