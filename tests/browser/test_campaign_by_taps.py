"""Whole stretches of play, with no line typed."""

from playwright.sync_api import expect

from dh_events import Campaign
from dh_projections import state
from tests.browser.screens import control, done, fill, lines_of, settle, shows, tap
from tests.support import ROOT


def test_from_an_empty_folder_to_a_downloaded_replay(serve, visit, tmp_path):
    server = serve()
    gm = visit(f"{server.url}/#{server.gm}")

    def now():
        return state(Campaign.open(tmp_path / "logs/the-bell.dhlog"))

    fill(gm, {"Campaign name": "../The Bell"})
    tap(gm, "Start", "Import")
    gm.locator("[type=file]").set_input_files(ROOT / "tests/importers/files/library.json")
    expect(gm.locator("#pad")).to_contain_text("Mudjaw")
    assert now().number == 0
    tap(gm, "Import it", "Done", "Add a PC")
    fill(gm, {"Name": "Hope", "Class": "Ferryman", "Strength": 2})
    tap(gm, "Add")
    fill(gm, {"Weapon": "Boathook", "Armor": "Eelskin Coat"})
    tap(gm, "Done", "Add a PC")
    fill(gm, {"Name": "Old Tam", "Evasion": 12, "HP slots": 3, "Thresholds": "6/12"})
    tap(gm, "Add", "Done", "Encounters")
    fill(gm, {"Its name": "The ford", "Its first foe": "Mudjaw"})
    tap(gm, "Plan it", "One more Mudjaw in The ford")
    expect(gm.locator(".plan")).to_contain_text("4 of 9 Battle Points")
    tap(gm, "Bring in The ford")
    assert now().pcs["Hope"].gear == {"primary": "Boathook", "armor": "Eelskin Coat"}
    assert list(now().foes) == ["Mudjaw1", "Mudjaw2"]

    tap(gm, "Roll for Hope", "Mudjaw1", "Mudjaw2", "14 with Fear", "Throw the dice")
    assert now().foes["Mudjaw1"].hp_marked == now().foes["Mudjaw2"].hp_marked > 0
    tap(gm, "Sheet of Old Tam", "Old Tam Stress 4", "Close", "Attack with Mudjaw1", "Hits Old Tam", "20", "Death move")
    fill(gm, {"Hope die": 5, "Fear die": 2})
    tap(gm, "Risk It All", "2 HP and 3 Stress")
    assert (now().pcs["Old Tam"].hp_marked, now().pcs["Old Tam"].stress_marked) == (1, 1)

    tap(gm, "Rest", "2", "Short rest", "Downtime for Hope", "Old Tam (1)", "Tend wounds, rolled 2")
    expect(gm.locator("#pad-title")).to_contain_text("1 move left")
    tap(gm, "With Old Tam", "Prepare", "Done", "End the rest")
    assert (now().pcs["Old Tam"].hp_marked, now().pcs["Old Tam"].hope, now().downtime) == (0, 4, None)

    tap(gm, "Rest", "Level up", "Advance for Hope")
    fill(gm, {"The new Experience, at +2": "Sailor"})
    expect(control(gm, "+1 Proficiency (takes both)")).to_have_count(0)
    tap(gm, "Learn it", "An HP slot", "+1 Evasion", "Done")
    assert (now().pcs["Hope"].level, now().pcs["Hope"].hp_max, now().pcs["Hope"].experiences) == (2, 7, {"Sailor": 2})

    tap(gm, "Recaps")
    with gm.expect_popup() as opened:
        gm.get_by_role("link", name="Replay", exact=True).first.click()
    opened.value.reload()
    with opened.value.expect_download() as download:
        opened.value.get_by_role("link", name="Download").click()
    download.value.save_as(tmp_path / "replay.html")
    replay = visit((tmp_path / "replay.html").as_uri())
    replay.keyboard.press("End")
    expect(replay.locator('#board [aria-label="Hope"]')).to_contain_text("level 2")


def test_help_waits_for_the_helpers_consent(table, server, visit):
    isra, odo = (visit(f"{server.url}/#{server.token_for(name)}", phone=True) for name in ("Isra", "Odo"))

    tap(odo, "React")
    for answer, ending in (("Refuse", "Odo said no"), ("Agree", "Odo agreed, and it is recorded")):
        tap(isra, "Roll")
        isra.get_by_text("Help, a spell").click()
        tap(isra, "Odo helps", "14 with Hope")
        expect(isra.locator(".cues")).to_contain_text("Waiting for Odo")
        assert table.campaign.number == 4
        expect(odo.locator("#pad .mirrored")).to_contain_text("for Isra's roll")
        tap(odo, answer)
        expect(isra.locator(".cues")).to_contain_text(ending)
        tap(isra, "OK")

    shows([odo], "2.0.hope", 1)
    assert lines_of(table.campaign, 4) == ["roll Isra 14 hope help Odo"]


def test_a_player_takes_a_hit_for_an_ally_and_takes_back_a_whole_attack(table, server, visit):
    table.play("attack warden isra 15 damage 10")
    odo = visit(f"{server.url}/#{server.token_for('Odo')}", phone=True)

    tap(odo, "Help an ally", "Take Isra's hit", "Roll", "Warden", "17 with Hope", "9")
    assert (table.pc("Isra").hp_marked, table.pc("Odo").hp_marked, table.state.foes["Warden"].hp_marked) == (0, 2, 2)
    odo.get_by_role("button", name="Undo all of #7").click()
    done(odo, 9)
    settle(odo)

    assert (table.state.foes["Warden"].hp_marked, table.pc("Odo").hope) == (0, 2)
