"""The live screens, in a browser."""

from playwright.sync_api import expect

from dh_events import Campaign
from dh_projections import state

expect.set_options(timeout=15_000)


def tap(page, *names):
    """Presses each button or chip by its accessible name, in the open form if there is one."""
    for name in names:
        control = page.get_by_role("button", name=name, exact=True).or_(page.get_by_label(name, exact=True))
        control.filter(visible=True).last.click()


def done(page, number):
    expect(page.locator("#screen > *")).to_have_attribute("data-number", str(number))
    # A second line within half a second would count as a double tap.
    page.wait_for_timeout(550)


def shows(pages, field, value):
    for page in pages:
        expect(page.locator(f'[data-field="{field}"]')).to_have_text(str(value))


def test_three_screens_play_a_fight_correct_an_early_roll_and_agree(table, server, visit):
    gm, tv = (visit(f"{server.url}/#{token}") for token in (server.gm, server.table))
    phone = visit(f"{server.url}/#{server.token_for('Isra')}", phone=True)
    screens = (gm, tv, phone)

    tap(phone, "Roll", "Warden", "15", "With Fear")
    done(phone, 5)
    tap(phone, "8")
    done(gm, 6)
    tap(gm, "Attack with Warden")
    gm.get_by_role("checkbox", name="Isra").check()
    tap(gm, "16")
    done(gm, 7)
    tap(gm, "Close", "Damage to Isra", "10")
    done(phone, 8)
    tap(phone, "Armor for Isra")
    done(gm, 9)
    tap(gm, "Roll for Odo", "12", "With Hope")
    done(gm, 10)
    shows(screens, "fear", 5)

    tap(gm, "Fix this: #5", "It was with Hope")
    expect(gm.get_by_role("dialog")).to_contain_text("Fear -1 (seizing the spotlight)")
    assert table.campaign.number == 10
    tap(gm, "Apply")

    for field, value in (("fear", 3), ("1.0.hope", 3), ("1.0.hp_marked", 1), ("1.0.armor_marked", 1)):
        shows(screens, field, value)
    shows([gm], "3.0.hp_marked", 2)
    assert all("Difficulty" not in page.locator("#screen").inner_text() for page in (tv, phone))
    assert tv.get_by_role("button").count() == 0
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
    assert all(url.startswith(server.url) for page in screens for url in page.requests)


def test_a_first_time_gm_starts_from_an_empty_folder(serve, visit, tmp_path):
    server = serve()
    gm = visit(f"{server.url}/#{server.gm}")

    gm.get_by_label("Campaign name").fill("../The Bell")
    tap(gm, "Start", "Add a PC")
    for label, value in (("Name", "Hope"), ("Evasion", "12"), ("HP slots", "5"), ("Thresholds", "6/12")):
        gm.get_by_label(label, exact=True).fill(value)
    gm.keyboard.press("Enter")
    done(gm, 1)
    tap(gm, "Add a foe")
    for label, value in (("Name", "Weir Eel"), ("How many", "2"), ("Difficulty", "9"), ("Minion number", "4")):
        gm.get_by_label(label, exact=True).fill(value)
    tap(gm, "Add")
    done(gm, 2)
    tap(gm, "Roll for Hope")
    for name in ("Weir Eel1", "Weir Eel2"):
        gm.get_by_role("checkbox", name=name).check()
    tap(gm, "14", "With Hope")
    done(gm, 3)
    tap(gm, "Recaps")
    with gm.expect_popup() as opened:
        tap(gm, "Replay")

    expect(opened.value.locator("#beat")).to_contain_text("Hope joins the party")
    assert state(Campaign.open(tmp_path / "logs/the-bell.dhlog")).pcs["Hope"].hope == 3


def test_conflicts_are_settled_on_the_screen_by_keyboard(table, server, visit):
    table.play("gain 4 fear", "spend 7 fear")
    gm = visit(f"{server.url}/#{server.gm}")
    expect(gm.get_by_role("button", name="Undo #6 spend 7 fear")).to_be_visible()

    gm.keyboard.type("/und")
    expect(gm.locator("#suggestions")).to_contain_text("undo")
    gm.keyboard.type("o 5\n")
    gm.get_by_label("Drop: it lapses").press("Space")
    expect(gm.get_by_role("dialog")).to_contain_text("dropped")
    gm.get_by_role("button", name="Apply").press("Enter")

    shows([gm], "fear", 4)


def test_a_double_tap_records_once_and_a_screen_outlasts_a_restart(table, serve, visit):
    server = serve("--log", table.path)
    gm = visit(f"{server.url}/#{server.gm}")

    gm.get_by_role("button", name="Gain 1 Fear").dblclick(delay=40)
    done(gm, 5)
    assert table.fear == 5
    server.stop()
    expect(gm.get_by_text("Not connected")).to_be_visible()
    table.play("gain 2 fear")
    serve("--log", table.path, port=server.url.rpartition(":")[2])

    shows([gm], "fear", 7)


def test_every_form_opens_and_labels_its_controls(table, server, visit):
    table.play("foe add Eel x3 minion 4", "countdown add Climb 3 progress", "thread: why?", "level up")
    table.play("rest short", "mark odo 7 hp", "attack warden isra 15")
    gm = visit(f"{server.url}/#{server.gm}")
    done(gm, 11)
    unlabelled = """[...document.querySelectorAll("input, button")].filter(
        control => !(control.labels[0]?.textContent || control.ariaLabel || control.textContent).trim()).length"""

    for button in gm.locator("#screen [data-pad]").all():
        button.click()
        expect(gm.locator("#pad-title")).to_be_visible()
        assert gm.evaluate(unlabelled) == 0
        gm.keyboard.press("Escape")


def test_a_question_is_answered_with_one_key_or_one_tap(table, server, visit):
    gm = visit(f"{server.url}/#{server.gm}")
    phone = visit(f"{server.url}/#{server.token_for('Odo')}", phone=True)

    gm.get_by_label("Type a line").fill("Isra rolls 14")
    gm.keyboard.press("Enter")
    expect(gm.get_by_role("button", name="f Fear")).to_be_visible()
    gm.keyboard.type("f\n")
    done(gm, 5)
    phone.get_by_label("Type a line").fill("I help Isra and mark a stress")
    phone.keyboard.press("Enter")
    done(phone, 7)
    phone.get_by_label("Type a line").fill("I rolled a 12")
    phone.keyboard.press("Enter")
    expect(phone.get_by_role("button", name="h Hope")).to_be_visible()
    tap(phone, "h Hope")
    done(gm, 8)

    lines = [record.line for record in table.campaign.records(after=4)]
    assert lines == ["roll Isra 14 fear", "assist Odo Isra", "mark Odo 1 stress", "roll Odo 12 hope"]
