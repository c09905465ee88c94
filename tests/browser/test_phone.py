"""A player's phone as their whole character sheet."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import control, done, fill, lines_of, settle, tap


@pytest.fixture
def isra(crowded, visit):
    return visit(f"{crowded.url}/#{crowded.token_for('Isra')}", phone=True)


def open_tab(page, name):
    page.get_by_role("tab", name=name).tap()
    settle(page)


def test_each_weapon_shows_its_own_dice_and_attacks_with_them(empty, isra):
    expect(isra.locator(".weapon").first).to_contain_text("Strength +1 · 2d10+1 phy")

    isra.locator(".weapon", has_text="Gutting Knife").tap()
    settle(isra)
    tap(isra, "Warden", "18 with Hope")

    expect(isra.locator("#pad-title")).to_contain_text("2d6")


def test_cards_show_their_level_domain_and_prices(empty, isra):
    open_tab(isra, "Cards")

    expect(isra.locator(".entry", has_text="Breakwater")).to_contain_text("Level 1 Tide · Recall Cost 1")
    expect(control(isra, "Use Breakwater")).to_contain_text("1 Stress")
    price = int(control(isra, "Recall Ember Step").inner_text().split()[2])
    tap(isra, "Recall Ember Step")

    assert empty.pc("Isra").stress_marked == price


def test_a_weapon_is_swapped_at_its_price(empty, isra):
    done(isra, empty.play("fight start"))
    open_tab(isra, "Gear")

    tap(isra, "Stow Boathook")
    expect(control(isra, "Take up Boathook")).to_contain_text("1 Stress")
    tap(isra, "Take up Boathook")

    expect(isra.locator("#receipt")).to_contain_text("Isra takes up Boathook")
    assert (empty.pc("Isra").gear["primary"], empty.pc("Isra").stress_marked) == ("Boathook", 1)


def test_a_note_comes_back_to_its_writer_and_to_no_other_player(empty, crowded, isra):
    open_tab(isra, "Notes")

    tap(isra, "Write a note")
    fill(isra, {"Your note": "Odo has the key"})
    tap(isra, "Keep it")
    isra.reload()

    expect(isra.locator("#tab-notes")).to_contain_text("Odo has the key")
    empty.play(f"retell {empty.campaign.number}: and the key is cursed")
    assert "cursed" not in crowded.get("/ui/screen?tab=notes", crowded.token_for("Isra")).text
    for token in (crowded.token_for("Odo"), crowded.table):
        assert "the key" not in crowded.get("/ui/screen?tab=notes", token).text


def test_a_prompt_is_seen_wherever_they_have_scrolled_to(empty, isra):
    open_tab(isra, "Cards")
    isra.locator(".entry.feature").last.scroll_into_view_if_needed()

    empty.play('use "Bog Lantern1" flare target isra damage 5')

    expect(control(isra, "React for Isra")).to_be_in_viewport(ratio=1)


def test_back_closes_the_pad_and_stays_on_the_sheet(isra):
    address = isra.url
    for _ in range(2):
        tap(isra, "Roll")
        isra.go_back()
        expect(isra.locator("dialog[open]")).to_have_count(0)

    assert isra.url == address


def test_big_text_keeps_every_tab_within_the_screen(isra):
    isra.add_style_tag(content="html { font-size: 150%; }")

    for name in ("Play", "Cards", "Gear", "Notes"):
        open_tab(isra, name)
        assert isra.evaluate("document.documentElement.scrollWidth") == 390


def test_a_judged_roll_is_undone_and_so_is_an_attack_whose_damage_was(table, server, visit):
    phone = visit(f"{server.url}/#{server.token_for('Odo')}", phone=True)

    tap(phone, "Roll", "12 with Hope")
    done(phone, table.play("success"))
    phone.get_by_role("button", name="Undo #5").tap()
    done(phone, 7)
    tap(phone, "Roll", "Warden", "17 with Hope", "9")
    for number in (9, 8):
        phone.get_by_role("button", name=f"Undo #{number}").tap()
    done(phone, 11)

    assert (table.pc("Odo").hope, len(lines_of(table.campaign, 4))) == (2, 7)
