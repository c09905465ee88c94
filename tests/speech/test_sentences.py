import json
import pickle

import pytest

from dh_events import Campaign, Refused
from dh_events.upkeep.export import script
from dh_projections import narrate, state
from tests.support import dhlog

TWO = "Isra marks a stress and gains a hope"


def test_the_record_keeps_the_sentence_and_the_exact_line(table):
    table.play("The warden hits Isra for ten: a wide swing")

    record = Campaign.open(table.path).records()[-1]
    assert record.sentence == "The warden hits Isra for ten: a wide swing"
    assert record.line == "attack Warden Isra hit damage 10: a wide swing"
    assert "= attack Warden Isra hit damage 10" in table.says


def test_a_sentence_of_several_changes_is_one_undo_and_one_redo(table):
    before = table.pc("Isra")
    table.play(TWO)
    after = table.pc("Isra")

    table.play("oops")
    assert table.pc("Isra") == before
    table.play("redo")
    assert table.pc("Isra") == after != before
    table.play("undo", "undo")
    assert (table.pc("Isra"), table.fear) == (before, 0)


def test_a_sentence_is_written_whole_or_not_at_all(table):
    error = table.refuses("Isra marks a stress and spends 5 hope")

    assert (error.code, error.suggestions[0]) == ("cannot_afford", "mark Isra 1 stress ;; spend Isra 5 hope force")
    assert table.campaign.number == 4


def test_a_preview_of_a_sentence_writes_nothing(table):
    told = narrate(table.campaign.do(TWO, preview=True))

    assert [reading.line for reading in told.read_as] == ["mark Isra 1 stress", "gain Isra 1 hope"]
    assert table.campaign.number == 4


def test_a_sentence_sent_twice_with_one_key_is_recorded_once(table):
    first, second = (table.campaign.do(TWO, key="k") for _ in range(2))

    assert (first.number, second.number, second.repeated, table.campaign.number) == (6, 6, True, 6)


def test_an_export_holds_the_exact_lines_and_rebuilds_the_table(table, tmp_path):
    table.play(TWO, "undo", "Odo rolls 9 with fear and marks a stress", "Odo's last roll was with hope")
    table.campaign.do("I mark a stress and spend a hope", by="Isra")
    table.play("fear +1")
    table.campaign.do("undo", by="Isra")

    copy = Campaign.create(tmp_path / "copy.dhlog", "Test")
    copy.run(script(table.campaign)[1:])

    assert state(copy) == table.state
    assert table.pc("Isra").hope == 2


def test_a_correction_by_description_names_what_it_changed(table):
    table.play("roll isra 14 fear", "mark odo 1 stress", "Isra's last roll was with hope")

    assert "Amends #5" in table.says
    assert "was  Isra: 14 with Fear" in table.says
    assert table.fear == 4


@pytest.mark.parametrize(
    ("said", "lines"),
    [
        ("amend last hope", ["amend 5 hope"]),
        ("amend 5 it was with hope", ["amend 5 hope"]),
        ("amend 5 Odo rolls 12 with hope", ["amend 5 roll Odo 12 hope"]),
        (f"insert after 4 {TWO}", ["insert after 4 mark Isra 1 stress", "insert after 6 gain Isra 1 hope"]),
        ("scratch that, Odo rolled 9 with hope", ["undo 5", "roll Odo 9 hope"]),
    ],
)
def test_a_correction_may_hold_a_sentence(table, said, lines):
    table.play("roll isra 14 fear", said)

    assert [record.line for record in table.receipt.records] == lines


def test_a_player_speaks_for_their_own_pc_only(table):
    assert table.campaign.do("I rolled 15 with hope", by="Odo").record.line == "roll Odo 15 hope"
    assert table.campaign.do("I 15 hope", by="Odo").record.line == "roll Odo 15 hope"
    assert table.refuses("Isra marks a stress", by="Odo").code == "forbidden"


@pytest.mark.parametrize("said", ["tick the doom", "dooom ticks down", "the countdown ticks", "undo the tick"])
def test_no_question_or_suggestion_shows_a_player_a_secret(table, said):
    table.play("countdown add Doom 6 secret", "tick doom", "tick doom")

    error = table.refuses(said, by="Odo")

    assert "Doom" not in repr([error.message, error.hint, error.suggestions, error.question])


@pytest.mark.parametrize(
    "said", ["note secret the priest lies", "secret thread who lies?", "The warden is secretly hidden: the priest lies"]
)
def test_a_sentence_can_be_a_secret(table, said):
    table.play(said)

    assert table.campaign.actions()[-1].secret
    assert "lies" not in repr(narrate(table.receipt, "players"))


@pytest.mark.parametrize(
    ("said", "suggestions"),
    [
        ("Isra rolls 14: leaps", ["roll Isra 14 hope: leaps", "roll Isra 14 fear: leaps", "react Isra 14: leaps"]),
        ("roll isar 14 fear", ["roll Isra 14 fear"]),
        ("the rain falls on the town", ["note: the rain falls on the town"]),
        ("spend 9 fear: the roof", ["spend 9 fear force: the roof"]),
        ("isra dies", ["set Isra hp left 0"]),
    ],
)
def test_a_refusal_suggests_only_lines_that_the_table_takes(table, said, suggestions):
    error = table.refuses(said)

    assert error.suggestions == error.to_json()["suggestions"] == suggestions
    assert pickle.loads(pickle.dumps(error)).suggestions == suggestions
    assert "dis`" not in str(error)
    for line in suggestions:
        assert table.campaign.do(line, preview=True).preview


@pytest.mark.parametrize(
    ("said", "label", "line"),
    [
        ("Isra rolls 14", "Fear", "roll Isra 14 fear"),
        ("marks a stress", "Odo", "mark Odo 1 stress"),
        ("Isra secretly rolls 14", "Fear", "roll Isra 14 fear secret"),
    ],
)
def test_each_reading_of_an_unsorted_line_is_labelled(table, said, label, line):
    table.play(dict(table.campaign.say(said).unsorted.readings)[label])

    assert table.receipt.record.line == line


def test_help_is_paid_now_and_joins_the_next_roll_even_after_a_correction(table):
    table.play("Odo helps Isra and rolls a 4")
    assert table.pc("Odo").hope == 1

    table.play("Isra rolls agility, 5/6")
    helped = table.receipt.events
    table.play("undo 5")

    totals = [
        next(e.total for e in events if hasattr(e, "total")) for events in (helped, table.campaign.actions()[-1].events)
    ]
    assert totals == [17, 13]
    assert table.pc("Odo").hope == 2


def test_a_tag_team_is_paid_once(table):
    table.play("set isra hope 3", "Isra and Odo tag team", "Isra rolls 18 with hope")

    assert (table.pc("Isra").hope, table.pc("Odo").hope) == (1, 3)


def test_a_group_roll_is_built_up_from_its_reactions(table):
    table.play("Isra leads a group roll, difficulty 12", "Odo rolls 14", "Isra rolls agility, 5/4")

    assert table.says.startswith("#7 Isra: 12 with Hope")
    assert "success" in table.says


def test_a_fight_starts_and_its_end_clears_away_the_defeated(table):
    table.play("combat starts", "the warden dies")
    assert table.state.fighting

    table.play("the fight is over")

    assert (table.state.fighting, table.state.foes) == (False, {})


def test_a_sentence_past_the_limit_is_refused(table):
    assert table.refuses(", ".join(["Isra +1 hope"] * 20)).code == "too_large"


def test_the_shell_takes_sentences_and_prints_suggestions(table):
    assert dhlog("new", "countdown", "Alarm", "at", "6", log=table.path).returncode == 0
    assert dhlog("-1", "fear", log=table.path).returncode == 0
    asked = dhlog("Isra", "rolls", "14", log=table.path)
    as_json = dhlog("--json", "Isra", "rolls", "14", log=table.path)

    assert (table.state.countdowns["Alarm"].value, table.fear) == (6, 3)
    assert asked.stderr.splitlines()[-3:-1] == ["Try: roll Isra 14 hope", "Try: roll Isra 14 fear"]
    assert json.loads(as_json.stdout)["suggestions"][:2] == ["roll Isra 14 hope", "roll Isra 14 fear"]


def test_a_conflict_is_still_refused_when_the_correction_is_a_sentence(table):
    table.play("roll isra 14 fear", "spend 5 fear")

    with pytest.raises(Refused) as raised:
        table.campaign.do("Isra's last roll was with hope")

    assert raised.value.suggestions == [f"Isra's last roll was with hope --{word} all" for word in ("keep", "drop")]


@pytest.mark.parametrize(
    ("said", "line"),
    [
        ("Start a progress countdown called Crossing at 3", "countdown add Crossing 3 progress"),
        ("New consequence countdown Flood at 8", "countdown add Flood 8 consequence"),
        ("Isra pockets a bronze clapper, warm to the touch", "loot Isra: a bronze clapper, warm to the touch"),
    ],
)
def test_a_new_name_is_taken_whole(table, said, line):
    table.play(said)

    assert table.receipt.records[0].line == line


def test_all_of_a_kind_stays_a_group_where_only_a_hidden_one_is_left(table):
    table.play("foe add Eel x3 difficulty 8 hp 4 thresholds 5/9", "hide eel1", "mark eel2 eel3 4 hp")

    table.play("all eels take 6 damage")

    assert Campaign.open(table.path).records()[-1].line == "damage every Eel 6"
