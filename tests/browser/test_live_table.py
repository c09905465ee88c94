"""The live screens, in a browser."""

import re

from playwright.sync_api import expect

from tests.browser.screens import done, shows, tap


def test_three_screens_play_a_fight_correct_an_early_roll_and_agree(table, server, visit):
    gm, tv = (visit(f"{server.url}/#{token}") for token in (server.gm, server.table))
    phone = visit(f"{server.url}/#{server.token_for('Isra')}", phone=True)
    screens = (gm, tv, phone)

    tap(phone, "Roll", "Warden", "15 with Fear")
    done(phone, 5)
    tap(phone, "8")
    done(gm, 6)
    tap(gm, "Attack with Warden")
    gm.get_by_text("A total, or several targets").click()
    gm.get_by_role("checkbox", name="Isra").check()
    tap(gm, "16")
    done(gm, 7)
    tap(gm, "Close", "Damage to Isra", "10")
    done(phone, 8)
    tap(phone, "Armor for Isra")
    done(gm, 9)
    tap(gm, "Roll for Odo", "12 with Hope")
    done(gm, 10)
    shows(screens, "fear", 5)

    tap(gm, "Fix this: #5", "It was with Hope")
    expect(gm.locator("#preview")).to_contain_text("Fear -1 (seizing the spotlight)")
    assert table.campaign.number == 10
    tap(gm, "Apply")

    for field, value in (("fear", 3), ("1.0.hope", 3), ("1.0.hp_marked", 1), ("1.0.armor_marked", 1)):
        shows(screens, field, value)
    shows([gm], "3.0.hp_marked", 2)
    assert all("Difficulty" not in page.locator("#screen").inner_text() for page in (tv, phone))
    assert tv.get_by_role("button").count() == 0
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
    assert all(url.startswith(server.url) for page in screens for url in page.requests)


def test_conflicts_are_settled_on_the_screen_by_keyboard(table, server, visit):
    table.play("gain 4 fear", "spend 7 fear")
    gm = visit(f"{server.url}/#{server.gm}")
    expect(gm.get_by_role("button", name="Undo #6")).to_be_visible()

    gm.keyboard.type("/und")
    expect(gm.locator("#suggestions")).to_contain_text("undo")
    gm.keyboard.type("o 5\n")
    gm.get_by_label("Drop: it lapses").press("Space")
    expect(gm.get_by_role("dialog")).to_contain_text("dropped")
    gm.get_by_role("button", name="Apply").press("Enter")

    shows([gm], "fear", 4)


def test_a_question_is_answered_with_one_key_or_one_tap(table, server, visit):
    gm = visit(f"{server.url}/#{server.gm}")
    phone = visit(f"{server.url}/#{server.token_for('Odo')}", phone=True)

    gm.get_by_label("Type a line").fill("Isra rolls 14")
    gm.keyboard.press("Enter")
    expect(gm.get_by_role("button", name="b Fear")).to_be_visible()
    gm.keyboard.type("b\n")
    done(gm, 7)
    phone.get_by_label("Type a line").fill("I rolled a 12")
    phone.keyboard.press("Enter")
    phone.get_by_role("button", name=re.compile("Hope$")).and_(phone.locator(".readings button")).tap()
    done(gm, 10)

    assert [action.line for action in table.campaign.actions()[4:]] == ["roll Isra 14 fear", "roll Odo 12 hope"]


def test_the_gm_sorts_at_the_break_and_a_phone_gets_help(table, server, visit):
    table.campaign.say("Isra rolls 14")
    table.campaign.say("Odo rolls 9")
    table.play("gain 1 fear")
    gm = visit(f"{server.url}/#{server.gm}")
    phone = visit(f"{server.url}/#{server.token_for('Odo')}", phone=True)

    expect(gm.get_by_text("2 lines to sort")).to_be_visible()
    tap(gm, "Sort", "#5: Fear")
    gm.get_by_label("Or what #6 should say").fill("Odo rolls 9 with hope")
    gm.keyboard.press("Enter")
    expect(gm.get_by_text("Nothing is unsorted.")).to_be_visible()
    phone.get_by_label("Type a line").fill("help")
    phone.keyboard.press("Enter")

    expect(phone.get_by_text("Type what happened, in your own words.")).to_be_visible()
    assert (table.fear, table.pc("Odo").hope) == (6, 3)
