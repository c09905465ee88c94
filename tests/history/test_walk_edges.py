"""Edges of the walk: past tables, notices, lost names and reach. The first line after the set-up is #5."""

from unittest.mock import patch

import pytest

from dh_events import Campaign, limits
from dh_events.history import stored_lines
from dh_events.verbs.decide import decide
from dh_projections import state


@pytest.fixture
def short_reach(monkeypatch):
    monkeypatch.setattr(limits, "REACH", 10)


def test_a_line_inserted_after_another_is_not_in_the_table_at_that_one(table):
    table.play("gain 1 fear", "gain 1 fear", "insert after 5 gain 3 fear")

    assert [state(table.campaign, at).fear for at in (5, 6, 7)] == [5, 9, 9]


def test_the_table_at_a_correction_holds_the_lines_before_it(table):
    table.play("gain 1 fear", "gain 1 fear", "amend 5 2", "gain 1 fear")

    assert state(table.campaign, 7).fear == 7


def test_every_past_table_is_right_in_a_campaign_played_line_by_line(table):
    table.play(*["gain 1 fear", "gain 1 fear", "lose 2 fear"] * 50)

    assert [state(table.campaign, at).fear for at in range(5, 155)] == [5, 6, 4] * 50


def test_a_number_past_the_end_is_refused_with_the_latest(table):
    assert "The latest is #4" in table.refuses("undo 9").hint


def test_a_number_in_an_empty_campaign_is_refused_as_such(empty):
    assert empty.refuses("undo 1").hint == "Nothing is recorded yet."


def test_there_is_nothing_to_redo_in_an_empty_campaign(empty):
    assert empty.refuses("redo").code == "nothing_to_redo"


def test_a_players_undo_takes_back_the_whole_of_their_sentence(table):
    before = table.pc("Isra")
    said = table.campaign.do("isra marks a stress and gains a hope and marks an armor slot", by="Isra")
    assert len(said.records) == 3
    table.play("gain 1 fear")

    table.campaign.do("undo", by="Isra")

    assert (table.pc("Isra"), table.fear) == (before, 5)


@pytest.mark.parametrize(
    ("added", "used", "name"),
    [("foe add Eel hp 3", "mark eel 1 hp", "Eel"), ("countdown add Flood 4", "tick flood", "Flood")],
)
def test_a_conflict_names_what_the_correction_took_off_the_table(table, added, used, name):
    table.play(added, used)

    [conflict] = table.refuses("undo 5").conflicts

    assert conflict.reasons == (f"{name} is not at the table at this point.",)


def test_an_objection_that_comes_only_from_a_changed_rule_is_no_conflict(table):
    table.play("gain 3 fear")

    def stricter(*facts, **more):
        draft = decide(*facts, **more)
        draft.object("new_rule", "", "A later release forbids this.")
        return draft

    with patch.object(stored_lines, "decide", stricter):
        table.play("amend 4 11")

    assert (table.fear, table.campaign.actions()[-1].status) == (12, "live")


def test_a_doubt_is_raised_though_the_action_comes_out_the_same(table):
    table.play("session start", "attack isra warden --thrown 3,2", "insert after 5 condition warden vulnerable")

    assert "#6: Warden is Vulnerable, but no `adv` was counted." in table.says


def test_a_doubt_is_not_raised_again_by_an_unrelated_correction(table):
    table.play("condition warden vulnerable", "attack isra warden --thrown 9,4,5,3", "undo 5")

    table.play("amend 4 3")

    assert "die stands" not in table.says


def test_no_doubt_is_raised_about_a_dropped_action(table):
    table.play("note: a rope", "attack isra warden on 5 --thrown 3,2", "undo 5 --drop 6")

    table.play("insert after 4 condition warden vulnerable")

    assert "no `adv` was counted" not in table.says


def test_an_amendment_does_not_repeat_the_notices_that_its_line_gave(table):
    table.play("foe add Eel")
    assert "Eel has no numbers yet." in table.says

    table.play("amend 5 foe add Eel secret")

    assert "Eel has no numbers yet." not in table.says


def test_an_inserted_line_gives_its_notices(table):
    table.play("note: later", "insert after 4 foe add Eel")

    assert "Eel has no numbers yet." in table.says


def test_a_follow_up_joins_the_oldest_action_in_reach_and_no_older(table, short_reach):
    table.play("damage isra 8", *["note: time passes"] * 8)
    assert table.campaign.do("armor isra", preview=True).number == 14

    table.play("note: too long")

    assert table.refuses("armor isra").code == "nothing_open"


def test_a_follow_up_joins_an_inserted_action(table, short_reach):
    table.play("note: later", "insert after 4 damage isra 8", "armor isra")

    assert (table.pc("Isra").armor_marked, table.pc("Isra").hp_marked) == (1, 1)


def test_an_inserted_follow_up_reaches_no_further_than_it_could_have_then(table, short_reach):
    table.play("damage isra 8", *["note: time passes"] * 12)

    assert table.refuses("insert after 15 armor isra on 5").code == "nothing_open"
    table.play("insert after 13 armor isra on 5")

    assert table.pc("Isra").armor_marked == 1


def test_a_follow_up_put_after_an_inserted_line_reaches_no_further(table, short_reach):
    table.play("damage isra 8", *["note: time passes"] * 12)
    inserted = table.play("insert after 16 gain 1 fear")

    assert table.refuses(f"insert after {inserted} armor isra on 5").code == "nothing_open"


def test_a_recent_follow_up_can_be_struck_when_its_action_is_folded_away(table, short_reach):
    table.play("damage isra 8", *["note: time passes"] * 5, "armor isra", *["note: more time passes"] * 6)
    table.campaign = Campaign.open(table.path)

    table.play("undo 11")

    assert (table.pc("Isra").armor_marked, table.pc("Isra").hp_marked) == (0, 2)
