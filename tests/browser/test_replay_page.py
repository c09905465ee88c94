"""The replay that stands alone, in a browser."""

from playwright.sync_api import expect

from dh_projections import replay, state
from tests.support import dhlog

NUMBERS = """Object.fromEntries(
    [...document.querySelectorAll("#board b[data-field]")].map(b => [b.dataset.field, b.textContent]))"""


def numbers(now):
    fields = {"fear": now.fear} | {f"{countdown.id}.value": countdown.value for countdown in now.countdowns.values()}
    for pc in now.pcs.values():
        fields |= {
            f"{pc.id}.{key}": getattr(pc, key)
            for key in ("hope", "hp_marked", "stress_marked", "armor_marked", "evasion")
        }
        fields[f"{pc.id}.thresholds"] = "/".join(map(str, pc.thresholds))
    return {key: str(value) for key, value in fields.items()}


def page_of(campaign, session):
    path = campaign.path.with_name("replay.html")
    dhlog("replay", session, "--html", path, log=campaign.path)
    return path.as_uri()


def test_each_step_shows_the_numbers_of_the_state_there_with_no_request(bell, visit):
    url = page_of(bell, "all")
    page = visit(url)

    for beat in replay(bell, "all").beats:
        expect(page.locator("#beat .number")).to_have_text(f"#{beat.number}")
        assert page.evaluate(NUMBERS) == numbers(state(bell, beat.number, audience="players"))
        page.keyboard.press("ArrowRight")

    assert page.requests == [url]


def test_links_keys_and_what_changed_on_a_phone(bell, visit):
    page = visit(page_of(bell, 2) + "#46", phone=True)

    expect(page.locator("#board .track.changed .label")).to_have_text(["HP marked", "Armor"])
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    for key, number in (("End", 57), ("ArrowLeft", 56), ("ArrowUp", 36), ("Home", 28), ("Space", 29)):
        page.keyboard.press(key)
        expect(page.locator("#beat .number")).to_have_text(f"#{number}")
    assert page.url.endswith("#29")


def test_markup_in_a_note_is_shown_and_not_run(table, visit):
    table.play("note: </template></script><script>alert(1)</script>", 'pc add "<img src=x onerror=alert(1)>"')
    page = visit(page_of(table.campaign, "all"))

    page.keyboard.press("End")

    expect(page.locator("#beats")).to_contain_text("<script>alert(1)</script>")
    expect(page.locator("#board h3").nth(2)).to_have_text("<img src=x onerror=alert(1)>")
