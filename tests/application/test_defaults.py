"""What a campaign does when nobody has chosen anything."""

import shutil

import pytest

from dh_events import Campaign, Refused
from dh_events.application.completion import expected
from dh_events.grammar.spelling import KEYWORDS
from dh_events.verbs.catalog import VERBS
from dh_projections import history, narrate, state
from tests.history.test_language import HELP_TABLE
from tests.support import ROOT, dhlog

RESISTS = "feature warden Bones passive: The Warden is resistant to physical damage."


def test_a_foes_resistance_counts_in_a_new_campaign(table):
    table.play(RESISTS, "attack isra warden 18 hope damage 8 phy")

    assert table.state.foes["Warden"].hp_marked == 1


@pytest.mark.parametrize("setting", ["auto", "ask", "off"])
def test_a_feature_and_its_attack_have_one_price(table, setting):
    table.play(f"rule features {setting}", "foe edit warden relentless 2", "feature warden Roar", "roll isra 9 fear")

    table.play("use warden roar", "attack warden isra 15 damage 3")

    assert table.fear == 5


@pytest.fixture(params=["format-1", "story"])
def stored(request, tmp_path):
    """Logs of 1.0 and 1.1 in which nobody set `features`."""
    return Campaign.open(shutil.copy(ROOT / f"tests/golden/{request.param}.dhlog", tmp_path))


def test_a_stored_campaign_gets_features_from_its_next_line_and_is_told(stored):
    past, last = stored.actions(), stored.number

    stored.do("note: a preview", preview=True)
    receipt = stored.do("foe add Golem difficulty 10 hp 5 thresholds 7/13", seen=last)
    stored.do("feature golem Stone passive: The Golem is resistant to physical damage.")
    stored.do("damage golem 8 phy")

    assert "rule features off" in narrate(receipt).notes[0]
    assert [record.line.partition(":")[0] for record in stored.records(last)][:2] == [
        "rule features auto",
        receipt.record.line,
    ]
    assert stored.actions()[: len(past)] == past
    assert state(Campaign.open(stored.path)).foes["Golem"].hp_marked == 1


def test_a_stored_campaign_is_left_alone_by_a_correction_a_refusal_or_its_own_choice(stored):
    last = stored.number

    with pytest.raises(Refused):
        stored.do("spend 99 fear")
    stored.run(["undo", "redo", "rule features ask", "note: on we go"])

    assert [record.line for record in stored.records(last)] == ["undo", "redo", "rule features ask", "note: on we go"]


def test_a_verb_or_a_command_beats_the_start_of_a_name(table):
    table.play('foe add "Pincer Crab"', 'foe add "Library Ghost"', "pin 4")

    assert (table.fear, history(table.campaign).actions[3].billing) == (4, "pinned")
    assert dhlog("library", "14", log=table.path).stdout.startswith("Nothing in the library")
    assert table.campaign.number == 7


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("isra 2 hope", "gain Isra 2 hope"),
        ("isra hope 4", "set Isra hope 4"),
        ("isra 1 fear", "gain 1 fear"),
        ("warden 5", "damage Warden 5"),
    ],
)
def test_a_line_that_need_not_be_a_roll_gets_a_question(table, line, answer):
    assert {answer, f"roll {line}"} <= set(table.refuses(line).suggestions)


def test_help_with_no_result_throws_no_dice(table):
    table.play("odo help isra")

    assert table.receipt.record.line == "assist Odo Isra"


def test_a_roll_with_no_verb_can_be_amended_to_a_low_total(table):
    table.play("isra 14 hope", "amend 5 4")

    assert table.campaign.actions()[-1].line == "roll isra 4 hope"


@pytest.mark.parametrize(("words", "total"), [("", 16), ("+1", 15), ("unarmed", 14)])
def test_faces_get_the_trait_of_a_weapon_that_was_typed(table, words, total):
    table.play(f"attack isra warden 5/9 {words}")

    assert f": {total} with Fear" in table.says
    assert ("No trait" in table.says) == (words == "unarmed")


@pytest.mark.parametrize("line", ["mark isra 1 armor", "spend isra 1 armor"])
def test_armor_that_is_marked_softens_a_hit_that_waits_for_it(table, line):
    table.play("attack warden isra 16 damage 10", line)
    assert (table.pc("Isra").hp_marked, table.pc("Isra").armor_marked) == (1, 1)

    table.play(line)
    assert (table.pc("Isra").hp_marked, table.pc("Isra").armor_marked) == (1, 2)


def test_armor_for_several_is_not_spent_for_nothing(table):
    table.play("damage party 10")

    assert "armor Isra" in table.refuses("mark party 1 armor").hint


@pytest.mark.parametrize("line", ["pc add Zed ranger evasion 12", "pc add Zed evasion 12 RANGER"])
def test_a_bare_class_is_kept(table, line):
    table.play(line)

    assert (table.pc("Zed").origins, table.pc("Zed").evasion) == ({"class": "Ranger"}, 12)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("plan Ford warden x2", "plan ford warden"),
        ("foe prepare Eel difficulty 9 hp 2", "foe prepare Eel difficulty 8 hp 3"),
    ],
)
def test_what_was_prepared_is_not_replaced_unasked(table, first, second):
    table.play(first, first)

    error = table.refuses(second)

    assert (error.code, error.suggestions) == ("replaces", [f"{second} force"])


def test_an_import_names_what_it_replaces_and_asks_about_the_gms_own(table):
    def imports(rows, *options):
        return dhlog("import", "-", *options, log=table.path, input=f"name,difficulty,hp\n{rows}")

    imports("Eel,9,2")
    assert "imported before for Eel" in imports("Eel,10,2").stdout
    assert "entered yourself for Warden" in imports("Warden,15,9", "--preview").stdout
    refused = imports("Warden,15,9")
    assert (refused.returncode, "--replace" in refused.stderr) == (1, True)

    imports("Warden,15,9", "--replace")
    table.play("foe add warden")

    assert table.state.foes["Warden2"].difficulty == 15


def test_every_keyword_is_known_to_what_spells_names(empty):
    empty.campaign.run(HELP_TABLE)
    examples = (example.partition("  #")[0].split() for verb in VERBS.values() for example in verb.examples)
    starts = {" ".join(words[:count]) for words in examples for count in range(1, len(words) + 1)}
    offered = {
        word for start in starts for word in expected(empty.campaign, start) if word.islower() and word.isalpha()
    }

    assert offered - KEYWORDS == set()


def test_a_foe_with_new_numbers_says_that_it_replaces_its_stat_block(table):
    table.play("foe prepare Boss difficulty 10 hp 3", "foe add Boss difficulty 15 hp 9")

    assert "replace the stat block of Boss" in table.says
