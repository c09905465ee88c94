"""Where the correction walk stops, and what it leaves as it was stored. The first line after the set-up is #5."""

from unittest.mock import patch

from dh_events import Campaign
from dh_events.application.campaign import view_of
from dh_events.rules.harm import severity
from dh_events.upkeep.check import check
from dh_projections import state


def statuses(table):
    return view_of(table.campaign).read(lambda timeline: {one.number: one.status for one in timeline.between()})


def test_the_past_is_right_after_an_amendment_far_behind_the_latest_line(table):
    table.play("gain 1 fear")
    table.campaign.run(["note: time passes"] * 200)
    assert state(table.campaign, 150).fear == 5

    table.play("amend 5 3")

    assert [state(table.campaign, at).fear for at in (4, 5, 64, 65, 128, 150, 205)] == [4, 7, 7, 7, 7, 7, 7]


def test_a_line_inserted_long_ago_moves_every_later_table(table):
    table.campaign.run(["note: time passes"] * 100 + ["gain 1 fear"] * 3 + ["note: more time passes"] * 100)

    table.play("insert after 70 gain 2 fear")

    fresh = Campaign.open(table.path)
    assert all(state(table.campaign, at) == state(fresh, at) for at in range(1, 208))
    assert state(table.campaign, 106).fear == 8


def test_a_tied_line_is_reached_though_the_tables_agree_before_it(table):
    table.play("session start", "note: a rope", "note: between", "note: and more", "mark isra 1 stress on 6")

    assert [conflict.number for conflict in table.refuses("undo 6").conflicts] == [9]


def test_a_line_tied_to_a_follow_up_is_reached_too(table):
    table.play("roll isra 14 hope vs 5", "bonus isra +0", "note: between", "mark isra 1 stress on 6")

    assert [conflict.number for conflict in table.refuses("undo 6").conflicts] == [8]


def test_dropping_a_tied_line_reaches_the_lines_tied_to_it(table):
    table.play("note: a rope", "note on 5: frayed", "note: between", "note on 6: and wet")

    table.play("undo 5 --drop all")

    assert [statuses(table)[number] for number in (5, 6, 7, 8)] == ["struck", "dropped", "live", "dropped"]


def test_every_line_of_a_range_is_struck_though_the_first_changes_nothing(table):
    table.play("session start", "note: one", "note: two", "gain 1 fear")

    table.play("undo 6 8")

    assert table.fear == 4


def test_stored_events_stand_under_a_changed_rule_where_the_correction_makes_no_difference(table):
    table.play("gain 1 fear", "damage isra 14")

    with patch.object(severity, "hp_for", lambda *facts, **more: 1):
        table.play("amend 5 2")

    assert (table.fear, table.pc("Isra").hp_marked) == (6, 3)


def test_stored_events_give_way_where_they_would_overfill_a_track(table):
    table.play("mark isra 1 hp", "damage isra 14")

    with patch.object(severity, "hp_for", lambda *facts, **more: 1):
        table.play("amend 5 4")

    assert table.pc("Isra").hp_marked == 5
    assert not check(table.path).problems


def test_a_number_beats_all_when_settling_conflicts(table):
    table.play("spend 2 fear", "spend 1 fear", "spend 1 fear")

    table.play("amend 4 0 --drop all --keep 6")
    assert [statuses(table)[number] for number in (5, 6, 7)] == ["dropped", "kept", "dropped"]
    table.play("undo", "amend 4 0 --keep all --drop 6")

    assert [statuses(table)[number] for number in (5, 6, 7)] == ["kept", "dropped", "kept"]
