"""In every test here, the first line after the set-up is #5."""

import pytest

from dh_events import Campaign
from dh_projections import history, ledger, narrate, recap, rulings, state
from dh_projections.narration.feed import feed


def test_a_preview_shows_the_action_what_follows_and_the_net_change(table):
    table.play("roll isra 14 fear vs 13", "attack warden isra 16 damage 10")
    before = table.path.read_bytes()

    table.play("amend 5 hope --preview: misheard")

    assert table.says == (
        "Preview: Amends #5 — misheard  [words for the GM only]\n"
        "    #5 was  Isra: 14 with Fear, success (vs 13) · Fear +1 · spotlight to the GM, first move free\n"
        "       now  Isra: 14 with Hope, success (vs 13) · Isra Hope +1\n"
        "    #6 Warden attacks Isra: 16, hit (vs 12)\n"
        "       now  Fear -1 (seizing the spotlight) · spotlight to the GM\n"
        "    Table now: Fear 5 -> 3 · Isra Hope 2 -> 3"
    )
    assert table.path.read_bytes() == before


def test_a_later_set_is_said_to_swallow_the_fix(table):
    table.play("roll isra 14 fear", "set fear 9", "undo 5")

    assert table.fear == 9
    assert "#6 sets Fear by hand, and swallows this fix" in table.says


@pytest.mark.parametrize(
    ("restated", "line"),
    [
        ("damage 3", "attack warden isra 16 damage 3"),
        ("target odo", "attack warden odo 16 damage 10"),
        ("11", "attack warden isra 11 damage 10"),
        ("armor", "attack warden isra 16 damage 10 armor"),
        ("miss", "attack warden isra 16 damage 10 miss"),
        ("damage isra 4", "damage isra 4"),
    ],
)
def test_amending_changes_only_what_is_restated(table, restated, line):
    table.play("attack warden isra 16 damage 10: swings")

    table.play(f"amend 5 {restated}: my reason")

    assert table.campaign.actions()[-1].line == f"{line}: swings"


def test_amending_can_give_a_roll_to_somebody_else(table):
    table.play("isra 14 hope", "amend 5 by odo")

    assert (table.pc("Isra").hope, table.pc("Odo").hope) == (2, 3)


def test_thrown_dice_stay_through_an_amendment(table):
    table.play("roll isra agility vs 13 --thrown 3,9", "amend 5 react isra agility vs 15")

    assert "threw 3/9" in " ".join(history(table.campaign).actions[-1].changes)
    assert table.fear == 4


def test_an_inserted_line_throws_its_dice_and_an_amendment_throws_none(table):
    table.play("roll isra 14 fear", "insert after 5 roll odo strength")

    assert any(getattr(event, "thrown", False) for event in table.receipt.events)
    assert table.refuses("amend 5 roll odo strength").code == "missing_dice"


def test_a_miss_that_becomes_a_hit_stays_open(table):
    table.play("attack isra warden 12 hope", "roll odo 9 hope", "amend 3 difficulty 12")
    assert "insert after 5 damage warden N" in table.says

    table.play("insert after 5 damage warden 8")

    assert table.state.foes["Warden"].hp_marked == 2


def test_a_die_whose_reason_is_gone_is_flagged(table):
    table.play("condition warden vulnerable", "attack isra warden --thrown 9,4,5,3", "undo 5")

    assert "#6: The adv die stands" in table.says


def test_a_follow_up_lies_dormant_and_wakes(table):
    table.play("attack warden isra 16 damage 10", "armor isra", "amend 5 11")
    assert table.pc("Isra").armor_marked == 0
    assert history(table.campaign).actions[-1].follow_ups[0].status == "dormant"

    table.play("amend 5 15")

    assert (table.pc("Isra").armor_marked, table.pc("Isra").hp_marked) == (1, 1)


def test_a_follow_up_is_struck_and_amended_alone(table):
    table.play("attack isra warden 16 hope", "damage warden 6", "roll odo 9 hope", "amend 6 13")
    assert table.state.foes["Warden"].hp_marked == 3

    table.play("undo 6")

    assert (table.state.foes["Warden"].hp_marked, table.pc("Isra").hope) == (0, 3)


@pytest.mark.parametrize("correction", ["undo 5", "amend 5 11"])
def test_a_tied_line_conflicts_when_its_hit_is_gone(table, correction):
    table.play("attack warden isra 16 damage 3", "roll odo 12 hope", "mark isra 1 stress on 5")

    error = table.refuses(correction)

    assert [conflict.number for conflict in error.conflicts] == [7]
    assert "#5" in error.conflicts[0].reasons[0]


def test_keep_clears_once_the_action_passes_and_a_new_reason_asks_again(table):
    table.play("spend isra 2 hope", "amend 1 hope 1 --keep 5")
    assert (table.campaign.actions()[-1].status, table.pc("Isra").hope) == ("kept", 0)
    assert table.refuses("insert after 4 mark isra 6 hp").conflicts[0].reasons == ("Isra is down.",)

    table.play("amend 1 hope 3")

    assert (table.campaign.actions()[-1].status, table.pc("Isra").hope) == ("live", 1)


def test_the_receipt_names_a_dropped_action_that_comes_back(table):
    table.play("spend 4 fear", "amend 4 2 --drop all", "insert after 4 gain 2 fear")

    assert "comes back" in table.says
    assert table.fear == 0


def test_a_long_list_of_conflicts_is_capped(table):
    table.play(*["roll odo 12 hope"] * 30)

    error = table.refuses("undo 2")

    assert (len(error.conflicts), error.message.split()[0]) == (20, "30")


def test_a_range_is_struck_and_restored(table):
    table.play("roll isra 9 fear", "attack warden isra 16 damage 10", "armor isra", "note: x")
    before = table.state.pcs

    table.play("undo 5-7")
    assert (table.fear, table.pc("Isra").hp_marked) == (4, 0)
    table.play("redo 5-7")

    assert table.state.pcs == before


def test_an_old_correction_can_be_taken_back_by_its_number(table):
    table.play("roll isra 9 fear", "amend 5 hope", "roll odo 9 hope", "undo 6")

    assert (table.fear, table.pc("Isra").hope, table.pc("Odo").hope) == (5, 2, 3)


def test_a_corrected_foe_does_not_come_back_after_its_scene(table):
    table.play("damage warden 5 hp", "session end", "session start", "amend 5 1 hp --keep 6")

    assert table.state.foes == {}


def test_names_are_read_as_of_their_place(table):
    table.play("roll isra 9 fear", "remove warden", "foe add Warden hp 2", "insert after 5 mark warden 1 hp")

    assert table.state.foes["Warden"].hp_marked == 0
    assert state(table.campaign, 4).foes["Warden"].hp_max == 5


def test_a_rename_shows_in_every_view_but_as_seen(table):
    table.play("roll isra 15 hope: leaps the gap", "rename isra Ysra")

    assert list(state(table.campaign, 5).pcs) == ["Ysra", "Odo"]
    assert recap(table.campaign).previously[0].sentences[0].text == "Ysra leaps the gap."
    assert list(state(table.campaign, 5, as_seen=True).pcs) == ["Isra", "Odo"]


def test_retelling_changes_only_the_words(table):
    table.play("scene: The clim", "retell 5: The climb")

    assert table.state.scene.title == "The climb"


def test_a_ledger_names_each_cause_and_what_the_cap_took(table):
    table.play("set fear 11", "roll isra 9 fear", "roll odo 9 fear", "move", "move")

    changes = [
        (one.number, one.amount, one.lost, one.total, one.cause) for one in ledger(table.campaign, "fear").changes
    ]

    assert changes == [
        (4, 4, 0, 4, "set"), (5, 7, 0, 11, "set"), (6, 1, 0, 12, "roll with Fear"), (7, 0, 1, 12, "roll with Fear"),
        (9, -1, 0, 11, "extra move"),
    ]  # fmt: skip


def test_rulings_lists_corrections_forced_lines_and_rulings(table):
    table.play("ruling: ropes help", "spend 9 fear force: the dam bursts", "undo 5: too kind")

    assert [(one.kind, one.reason) for one in rulings(table.campaign)] == [
        ("forced", "the dam bursts"),
        ("correction", "too kind"),
    ]


@pytest.mark.parametrize(
    ("wanted", "numbers"),
    [
        ({}, [9, 10]),
        ({"session": 1}, [1, 2, 3, 4, 5, 6, 7, 8]),
        ({"scene": "weir"}, [6, 7, 8]),
        ({"creature": "warden"}, [3, 10]),
        ({"kind": "roll"}, [7, 8]),
        ({"text": "GATE"}, [8]),
    ],
)
def test_history_filters(table, wanted, numbers):
    table.play("session start", "scene: The weir", "roll isra 9 hope", "roll odo 9 hope: the gate")
    table.play("session start", "attack warden isra 9")

    assert [row.number for row in history(table.campaign, **wanted).actions] == numbers


def test_a_line_is_refused_if_the_log_has_moved(table):
    seen = table.play("roll isra 9 fear")
    Campaign.open(table.path).do("roll odo 12 hope")

    assert table.refuses("undo", seen=seen).code == "stale"


def test_a_key_records_once_even_after_a_restart(table):
    first = table.campaign.do("roll isra agility", key="a")
    table.play("gain 1 fear")

    again = Campaign.open(table.path).do("roll isra agility", key="a")

    assert (again.number, again.repeated, table.campaign.number) == (5, True, 6)
    assert narrate(again).changes == narrate(first).changes
    assert table.refuses("gain 1 fear", key="a").code == "key_reused"


def test_taking_back_an_old_correction_never_loses_a_later_one(table):
    table.play("roll isra 14 hope: oops", "amend 5 fear", "retell 5 secret")

    assert table.refuses("undo 6").code == "corrected_since"


def test_an_amendments_reason_is_not_story(table):
    table.play("npc Davirth", "amend 5 npc Davrith: he is the traitor")

    assert [said.text for said in recap(table.campaign).people] == ["Davrith."]


def test_a_dropped_action_can_be_restored_and_kept(table):
    table.play("gain isra 2 hope", "spend isra 4 hope", "undo 5 --drop 6")
    assert table.refuses("redo 6").code == "conflicts"

    table.play("redo 6 --keep 6")

    assert table.pc("Isra").hope == 0


def test_a_player_cannot_overturn_the_gms_verdict(table):
    table.campaign.do("roll isra 14 hope", by="isra")
    table.play("fail")

    for line in ("undo 6", "reroll isra 14 hope success", "attack isra warden 2 hope vs 1"):
        assert table.refuses(line, by="isra").code == "forbidden"


def test_what_was_made_secret_later_stays_from_players_as_seen(table):
    table.play("thread: oops", "scene: oops too", "countdown add Oops 3", "tick oops: oops again")
    table.play("retell 5 secret", "retell 6 secret", "amend 7 secret", "remove oops")
    assert "oops" not in repr(feed(table.campaign, 0, "players")).lower()

    table.play("undo 7 --keep all")

    shown = state(table.campaign, 8, as_seen=True, audience="players"), recap(table.campaign)
    assert "oops" not in repr(shown).lower()


def test_a_correction_that_lasts_on_the_side_still_reaches_the_lines_that_read_it(table):
    table.play("gain isra 2 gold", "thread: why?", "roll isra 14 hope", "spend isra 3 gold", "roll odo 9 fear")
    table.play("resolve 6: because")

    assert [conflict.number for conflict in table.campaign.do("undo 5 6", preview=True).conflicts] == [8, 10]


def test_a_lasting_correction_to_a_sheet_reaches_each_later_line_that_its_owner_has_a_part_in(table):
    table.play("pc edit isra evasion 12 agility +1", "session start", "roll odo 9 fear", "note: a while later")
    table.play("attack warden isra 13 damage 1", "roll odo 14 hope", "roll isra agility 6/5 vs 13", "roll odo 8 hope")
    hurt = table.pc("Isra").hp_marked

    table.play("amend 5 evasion 14 agility +2")

    assert (hurt, table.pc("Isra").hp_marked) == (1, 0)
    assert table.campaign.actions()[-2].events[0].success


def test_a_corrected_difficulty_reaches_a_roll_against_the_environment_that_borrows_it(table):
    table.play("environment add Ambush event tier 1", "foe edit warden difficulty 12", "countdown add Climb 4 progress")
    table.play("session start", "roll isra 14 hope vs ambush for climb")

    table.play("amend 6 difficulty 16")

    assert table.state.countdowns["Climb"].value == 4


def test_a_corrected_trait_reaches_a_reaction_that_had_run_out_of_uses(table):
    table.play(
        "pc edit isra presence +1",
        "feature isra Cheer uses presence per long rest: When an ally fails a roll, they clear a Stress.",
    )
    table.play("session start", "mark odo 3 stress", "roll odo 8 fear vs 12", "roll odo 7 fear vs 12")

    table.play("amend 5 presence +2")

    assert table.pc("Odo").stress_marked == 1
