"""The screens when much is going on."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.screens import control, done, fill, lines_of, settle, tap

RATS = "foe add Rat x3 difficulty 9 hp 2 thresholds 3/6 attack +1 damage 1d4"
MUCH_WAITS = (
    RATS,
    "attack odo rat1 15 hope",
    'use "Bog Lantern1" flare target isra odo bríd "Old Tam" @Hope damage 12',
    "attack rat2 wilhelmina hit damage 7",
    "tick crossing 4",
)
FLARE_ON_FIVE = ("Flare 1 Fear", "The whole party", "12 damage")


@pytest.mark.parametrize("size", [(1366, 768), (1024, 768), (820, 1180)])
def test_fear_undo_countdowns_and_all_that_waits_stay_in_view(empty, crowded, visit, size):
    empty.play(*MUCH_WAITS)
    gm = visit(f"{crowded.url}/#{crowded.gm}", size=size)

    control(gm, "Attack with Rat3").scroll_into_view_if_needed()

    assert (len(empty.state.pcs), len(empty.state.foes), gm.locator(".waiting").count()) == (6, 12, 4)
    always = ("Gain 1 Fear", "Tick Flood", "Remove Crossing", "Tick The Long Thaw", "Roll for Wilhelmina")
    for one in (*(control(gm, name) for name in always), *gm.locator(".step, .waiting, .fired").all()):
        expect(one).to_be_in_viewport(ratio=0.99)


def test_the_tables_screen_holds_it_all_and_a_firing_is_an_event_everywhere(empty, crowded, visit):
    tv = visit(f"{crowded.url}/#{crowded.table}", size=(1920, 1080))
    others = [visit(f"{crowded.url}/#{token}", phone=True) for token in (crowded.gm, crowded.token_for("Odo"))]

    empty.play(*MUCH_WAITS)

    for page in (tv, *others):
        expect(page.locator(".fired")).to_have_text("Crossing fires")
    expect(tv.locator(".awaited")).to_have_text(["React", "Roll damage", "React", "React", "React", "Armor?"])
    for one in tv.locator(".card, .pool, .fired, .plays > li:first-child").all():
        expect(one).to_be_in_viewport(ratio=0.99)


def test_a_pcs_attack_takes_four_taps_and_a_foes_three(empty, crowded, visit):
    gm, before = visit(f"{crowded.url}/#{crowded.gm}"), empty.campaign.number

    tap(gm, "Roll for Odo", "Warden", "15 with Fear", "8")
    tap(gm, "Attack with Warden", "Hits Wilhelmina", "9")

    assert (empty.state.foes["Warden"].hp_marked, empty.pc("Wilhelmina").hp_marked) == (2, 2)
    assert len(lines_of(empty.campaign, before)) == 4


def test_an_area_feature_on_five_takes_eight_taps_with_the_damage_shown_first(empty, crowded, visit):
    empty.play("away wilhelmina", "clear isra odo 2 hp")
    gm = visit(f"{crowded.url}/#{crowded.gm}")

    tap(gm, *FLARE_ON_FIVE)
    expect(control(gm, "Bríd: Fails")).to_contain_text("3 HP")
    place = control(gm, "Hope: Fails").bounding_box()
    tap(gm, "Isra: Passes", "Odo: Passes, armor", "Bríd: Fails", "Old Tam: Fails, armor")
    assert control(gm, "Hope: Fails").bounding_box() == place
    tap(gm, "Hope: Fails")

    marked = [(pc.hp_marked, pc.armor_marked) for pc in empty.state.pcs.values()]
    assert marked[:5] == [(1, 0), (0, 1), (3, 0), (1, 1), (2, 0)]
    expect(gm.locator("dialog[open], .waiting.armor, .waiting.react")).to_have_count(0)


def test_it_takes_three_when_the_players_answer_on_their_phones(empty, crowded, visit):
    empty.play("away wilhelmina")
    gm = visit(f"{crowded.url}/#{crowded.gm}")

    tap(gm, *FLARE_ON_FIVE)
    for name in ("Isra", "Odo", "Bríd", "Old Tam", "Hope"):
        phone = visit(f"{crowded.url}/#{crowded.token_for(name)}", phone=True)
        tap(phone, f"React for {name}", "18", f"Armor for {name}")
        phone.close()

    expect(gm.locator("dialog[open]")).to_have_count(0)
    assert [pc.armor_marked for pc in empty.state.pcs.values()] == [1, 1, 1, 1, 1, 0]


def test_a_round_is_played_from_the_keyboard_alone(table, server, visit):
    gm = visit(f"{server.url}/#{server.gm}")
    done(gm, 4)

    for keys in ("2", "1 4 f", "Shift+ArrowUp", "Control+z"):
        for key in keys.split():
            gm.keyboard.press(key)
        settle(gm)
    gm.keyboard.press("a")
    gm.keyboard.press("Enter")
    control(gm, "Hits Isra").press("Enter")
    expect(control(gm, "Any total")).to_be_focused()
    gm.keyboard.type("10\n")
    done(gm, 9)
    settle(gm)
    gm.keyboard.type("w\n")
    done(gm, 10)

    assert lines_of(table.campaign, 4) == [
        "roll Odo 14 fear",
        "gain 1 fear",
        "undo",
        "attack Warden Isra hit",
        "damage Isra on 8 10",
        "armor Isra on 8",
    ]


def test_any_part_of_an_action_is_fixed_in_one_form(table, server, visit):
    table.play("attack warden isra 15", "damage isra 10", "armor isra")
    gm = visit(f"{server.url}/#{server.gm}")

    tap(gm, "Fix this: #5")
    fill(gm, {"Damage": 3})
    gm.locator("#pad label", has_text="Target").locator("select").select_option("Odo")
    tap(gm, "It did not happen", "It was a critical", "Apply")

    assert [(pc.hp_marked, pc.armor_marked) for pc in table.state.pcs.values()] == [(0, 0), (1, 0)]
    expect(gm.locator(".plays .headline").first).to_contain_text("Warden attacks Odo: 15, critical hit")


def test_no_line_is_shown_as_it_was_typed(table, server, visit):
    table.play("attack isra warden 15 hope", "damage warden on 5 8", "gain 3 fear", "spend 7 fear")
    gm = visit(f"{server.url}/#{server.gm}")

    tap(gm, "Fix this: #7", "Strike it")
    expect(gm.locator(".conflict legend")).to_have_text("#8 no longer fits: The GM spends 7 Fear")
    tap(gm, "Cancel", "Close")
    for _ in range(3):
        gm.keyboard.press("Control+z")
        settle(gm)

    expect(gm.locator("#receipt")).to_contain_text("Undone: Damage to Warden")
    assert not re.search("damage warden|spend 7|gain 3|attack isra", gm.locator("body").inner_text())


def test_one_hit_on_several_waits_as_one_row_and_a_decline_outlasts_the_server(table, serve, visit):
    table.play("damage isra odo 9")
    server = serve("--log", table.path)
    gm = visit(f"{server.url}/#{server.gm}")
    expect(gm.locator(".waiting")).to_have_count(1)

    tap(gm, "Decline: 2 may mark armor")
    again = serve("--log", table.path)

    assert "mark armor" not in again.get("/ui/screen", again.gm).text
    table.play("damage odo 4")
    assert "Armor for Odo" in again.get("/ui/screen", again.gm).text


def test_a_request_for_help_is_asked_once_and_outlasts_the_server(table, serve):
    server = serve("--log", table.path)
    for key in ("a", "b"):
        headers = {"Authorization": f"Bearer {server.token_for('Isra')}"}
        server.client.post("/ui/line", json={"line": "roll isra 14 hope help odo", "key": key}, headers=headers)

    again = serve("--log", table.path)

    assert again.get("/ui/screen", again.token_for("Odo")).text.count("Isra asks you") == 1


@pytest.mark.parametrize(
    ("attack", "dice"),
    [("18 hope", "2d8+1"), ("crit", "2d8+17"), ("18 hope unarmed", "2d4")],
)
def test_the_damage_pad_names_the_dice_that_would_be_thrown(table, server, attack, dice):
    table.play("pc edit isra proficiency 2 weapon agility d8+1 phy", f"attack isra warden {attack}")

    for token in (server.gm, server.token_for("Isra")):
        assert f"<small>{dice}</small>" in server.get("/ui/pad/damage?on=6", token).text


def test_cards_show_the_spotlight_and_the_dead_do_not_roll(table, server, visit):
    table.play("foe add Eel difficulty 9 hp 2 attack +1", "mark odo 7 hp", "death odo risk 2/9")
    table.play("attack warden isra 3", "attack eel isra 3")
    gm = visit(f"{server.url}/#{server.gm}")

    expect(gm.locator('.card[aria-label="Eel"] .turn')).to_have_text("Spotlight")
    expect(gm.locator('.card[aria-label="Warden"] .turn')).to_have_text("Has acted")
    expect(gm.get_by_role("button", name="Roll for Odo")).to_have_count(0)


def test_a_browser_that_blocks_storage_still_plays(table, server, visit):
    gm = visit(f"{server.url}/#{server.gm}")
    gm.add_init_script(
        "for (const name of ['localStorage', 'sessionStorage'])"
        " Object.defineProperty(window, name, { get() { throw new DOMException('no', 'SecurityError'); } });"
    )
    gm.reload()

    tap(gm, "Start a session")

    assert lines_of(table.campaign, 4) == ["session start"]


def test_a_roll_for_a_countdown_waits_for_its_verdict_and_a_relentless_foe_for_its_turns(table, server):
    table.play("countdown add Rescue 4 progress", "roll odo 15 hope for rescue", "roll isra 9 fear vs 12")
    table.play("foe add Ogre relentless 3 attack +1", "attack ogre isra 3", "attack warden isra 3")

    screen = server.get("/ui/screen", server.gm).text

    assert "Is 15 enough?" in screen
    assert "Acted 1 of 3" in screen


def test_armor_is_not_offered_as_a_rescue_that_it_would_not_be(table, server):
    table.play(f"mark isra {table.pc('Isra').hp_max - 1} hp", "damage isra 30")

    assert "makes it 2, which still marks the last HP" in server.get("/ui/screen", server.token_for("Isra")).text


def test_a_side_is_fixed_for_a_pc_whose_name_is_that_word(empty, crowded, visit):
    empty.play("attack isra mudjaw 14 hope")
    gm, number = visit(f"{crowded.url}/#{crowded.gm}"), empty.campaign.number

    tap(gm, f"Fix this: #{number}")
    gm.locator("#pad label", has_text="Rolled by").locator("select").select_option("Hope")
    tap(gm, "It was with Fear", "Apply")

    assert lines_of(empty.campaign, number) == [f'amend {number} by "Hope" fear']


def test_a_reaction_goes_to_the_action_that_asked_for_it(empty, crowded, visit):
    empty.play('use "Bog Lantern1" flare target odo damage 12')
    phone, number = visit(f"{crowded.url}/#{crowded.token_for('Odo')}", phone=True), empty.campaign.number

    tap(phone, "React for Odo", "18")

    assert lines_of(empty.campaign, number) == [f"react Odo on {number} 18"]
