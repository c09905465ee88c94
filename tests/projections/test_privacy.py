"""Whatever is meant to be hidden stays hidden: however that is said, whatever comes of it, and through corrections."""

import json
import shutil

import pytest

from dh_events import Campaign
from dh_events.upkeep.merge import merge
from dh_projections import history, ledger, memory, narrate, recap, replay, state, stats, to_json
from dh_projections.narration.feed import feed


def for_players(campaign):
    views = [view(campaign, audience="players") for view in (state, history, replay, stats)]
    views += [
        recap(campaign, length="full"),
        ledger(campaign, "fear", audience="players"),
        feed(campaign, 0, "players"),
    ]
    views += [memory(campaign, kind=kind, audience="players") for kind in (None, "notes")]
    return json.dumps(to_json(views)).casefold()


ATTEMPTS = """
note the mayor did it secret
note the mayor did it secretly
note: the mayor did it secret
note: the mayor did it (secret)
note: secret: the mayor did it
note: the mayor did it. Keep this secret!
note: the mayor did it - GM only
note: the mayor did it, don't tell the players
secret: the mayor did it
secret note the mayor did it
we meet Vell, the mayor, secret
clue the mayor did it secret
thread did the mayor do it secret
scene The mayor's cellar secret
new scene The mayor's cellar, secretly
loot the mayor's ring secret
npc Vell hidden: the mayor
npc Vell: the mayor, hidden
note: secret mayor did it
note: mayor did it (secret from the players)
note: the mayor did it, keep secret for now
thread: did the mayor kill her secret
note scret: the mayor did it
note gm: the mayor did it
note: [GM] the mayor did it
clue: the mayor did it, do not reveal
note private: the mayor did it
note secrte: the mayor did it
note Secert: the mayor did it
note: the mayor did it [private]
scene prep: the mayor's cellar
note prep the mayor did it
note: the mayor did it (prep)
session prep: the mayor did it
gm prep: mayor is the killer
next week's prep: the mayor did it
ambush at the ford prep: the mayor leads it
session 4 prep notes: the mayor did it
the mayor did it prep
GM note: the mayor is the mole
note to self: the mayor is the mole
hidden note: the mayor is the mole
add a secret note: the mayor is the mole
Isra marks a stress. Secret note: the mayor cursed her
add a secret countdown called Mayor at 4
new secret thread: did the mayor do it
all my prep: the mayor did it
my prep notes - the mayor did it
Isra backstory prep: her father is the mayor
set isra token mayor 3 secret
roll isra 14 fear: spots the mayor, secret
roll isra 14 fear private: spots the mayor
foe add Mayor difficulty 12 hp 3 hidden
countdown add Mayor 4 hidden
insert after 2 note: the mayor did it, secret
condition isra mayor secret
token isra mayor d6 secret
gain isra 1 token mayor secret
feature isra Mayor secret
card isra Mayor recall 1 secret
pc add Mayor secret
companion add Mayor for isra secret
"""


@pytest.mark.parametrize("line", ATTEMPTS.strip().splitlines())
def test_any_attempt_at_secrecy_keeps_the_secret_and_the_receipt_says_so(table, line):
    table.play("session start", line)

    assert "mayor" not in for_players(table.campaign)
    assert "[words for the GM only]" in table.says
    assert "mayor" in json.dumps(to_json(history(table.campaign))).casefold()


@pytest.mark.parametrize(
    "line",
    [
        "note: they learn the mayor's secret",
        "note: a secret door opens for the mayor",
        "note public: the mayor secretly pays them",
        "roll isra 14 hope: stays hidden from the mayor",
        "note: the mayor hires a pirate",
    ],
)
def test_a_story_about_a_secret_is_told_and_the_receipt_says_so(table, line):
    table.play(line)

    assert "mayor" in for_players(table.campaign)
    assert "[players see these words]" in table.says


@pytest.mark.parametrize("line", ["session 4 prep notes: the mayor did it", "session 4 prep, the mayor did it"])
def test_prep_for_another_session_leaves_this_one_running(table, line):
    table.play("session start", line)

    assert (table.state.session.number, table.campaign.records()[-1].line) == (1, f"note prep: {line}")


@pytest.mark.parametrize("line", ["use isra mayor", "use isra mayor secret", "mute isra mayor"])
def test_a_secret_item_stays_secret_when_it_is_used(table, line):
    table.play("loot isra secret: a mayor ring (Once per rest, clear a Stress.)", "mark isra 2 stress", line)

    assert "mayor" not in for_players(table.campaign)


def test_a_pcs_prep_is_story(table):
    table.campaign.say("Isra does her prep: sharpens a knife for the mayor")

    assert "mayor" in for_players(table.campaign)


def test_a_near_miss_gets_a_word_to_the_gm(table):
    table.play("note secrte: the mayor did it")

    assert "Kept secret, for its `secrte`. To show it: retell 5 public" in table.says


def test_the_answer_to_a_question_about_a_secret_line_is_secret(table):
    question = table.refuses("Isra rolls 14, secret: spots the mayor").question

    table.play(question.answers[0].line)

    assert "mayor" not in for_players(table.campaign)


@pytest.mark.parametrize("line", ["rename warden Mayor secret", "pc edit isra exp Mayor +2 secret"])
def test_what_cannot_be_hidden_is_refused(table, line):
    assert table.refuses(line).code == "cannot_hide"


@pytest.mark.parametrize(
    "lines",
    [
        ["npc Vell prep: is the mayor", "amend 5 npc Vella"],
        ["note prep: the mayor comes", "amend 5 gain 1 fear"],
        ["set fear 3: the mayor did it", "amend 5 gain 1 fear"],
        ["spend 9 fear force: the mayor did it", "amend 5 spend 1 fear"],
        ["ruling: the mayor is immune", "amend 5 note"],
        ["foe add Lurker secret", "move lurker: the mayor stirs", "amend 6 move warden"],
    ],
)
def test_privacy_survives_an_amendment(table, lines):
    table.play(*lines)

    assert "mayor" not in for_players(table.campaign)


@pytest.mark.parametrize("choice", ["keep", "drop"])
@pytest.mark.parametrize("hiding", ["retell 5 secret", "amend 5 vs 9 secret"])
@pytest.mark.parametrize("is_ours", [True, False])
def test_privacy_survives_a_merge(table, tmp_path, choice, hiding, is_ours):
    table.play("roll isra 14 fear: spots the mayor")
    other = Campaign.open(shutil.copy(table.path, tmp_path / "other.dhlog"))
    table.play(hiding if is_ours else "amend 5 hope")
    other.do("amend 5 hope" if is_ours else hiding)

    merge(table.path, other.path, tmp_path / "merged.dhlog", **{choice: ["all"]})

    merged = Campaign.open(tmp_path / "merged.dhlog")
    assert "mayor" not in for_players(merged)
    assert hiding.startswith("amend") or state(merged).pcs["Isra"].hope == 3


HAG = (
    "foe prepare Imp difficulty 9 hp 2",
    "foe add Hag secret difficulty 14 hp 5 stress 3 thresholds 6/12 attack +1 damage 1d6 phy",
    "feature hag Brood: Spend a Fear to summon two Imps.",
    "feature hag Doomsong: Spend a Fear to activate the countdown (4). It ticks down when a PC rolls with Fear.",
    "feature hag Wail: Spend a Fear to make a target mark a Stress and become Bewitched.",
    "set fear 12",
    "use hag brood",
    "spotlight players",
    "use hag doomsong",
    "spotlight players",
    "use hag wail target isra",
    "spotlight players",
    "move hag: the Hag creeps closer",
    "scene: The hag's hut",
    "thread: where are the imps?",
    "loot: a lock of the Hag's hair",
)


def test_what_a_hidden_foe_does_is_hidden_until_it_is_revealed_and_then_told(table):
    table.play(*HAG)
    names = ("hag", "imp1", "brood", "doomsong", "wail", "bewitched")
    assert (len(table.state.foes), len(table.state.countdowns), table.pc("Isra").conditions) == (4, 1, ("bewitched",))
    assert [name for name in (*names, "imps") if name in for_players(table.campaign)] == []

    table.play("reveal hag")

    assert [name for name in (*names, "creeps", "hut", "hair") if name not in for_players(table.campaign)] == []
    assert "Hag" not in state(table.campaign, 8, audience="players").foes


def test_a_foe_that_leaves_unseen_stays_unseen(table):
    table.play(*HAG, "remove hag imp1 imp2")

    assert [name for name in ("hag", "imp1", "bewitched") if name in for_players(table.campaign)] == []


def test_a_feature_that_is_used_in_secret_is_hidden_with_what_it_summons(table):
    table.play(*HAG[:3], "reveal hag", "use hag brood secret")

    assert [name for name in ("brood", "imp1") if name in for_players(table.campaign)] == []


@pytest.mark.parametrize(
    "line", ["move lurker: the Lurker creeps closer", "I spend a Fear to move the lurker closer", "quote vell: hello"]
)
def test_words_that_name_the_hidden_are_hidden(table, line):
    table.play("foe add Lurker secret", "npc Vell secret", line)

    assert narrate(table.receipt).seen_by in ("gm", "")
    assert [name for name in ("lurker", "vell") if name in for_players(table.campaign)] == []


def test_a_secret_about_somebody_who_has_been_met_does_not_hide_them(table):
    table.play("npc Vell", "npc Vell secret: is the mayor", "note: Vell waves")

    assert ("vell waves" in for_players(table.campaign), "mayor" in for_players(table.campaign)) == (True, False)


def test_damage_does_not_spill_onto_hidden_minions(table):
    table.play("foe add Rat x2 difficulty 10 minion 3", "foe add Rat x3 secret", "attack isra rat1 15 hope damage 15")

    assert [name for name, foe in table.state.foes.items() if foe.defeated] == ["Rat1", "Rat2"]


def test_the_numbers_of_foes_in_view_have_no_gap_for_the_hidden(table):
    table.play("foe add Rat x2 difficulty 10 minion 3", "foe add Rat x2 secret", "foe add Rat")

    assert list(state(table.campaign, audience="players").foes) == ["Warden", "Rat1", "Rat2", "Rat3"]
    assert "Rat3 is now called Rat5" in table.says


@pytest.mark.parametrize(
    "lines",
    [
        ["note: the Lurker is the mayor", "undo 5"],
        ["note: the Lurker is the mayor", "amend 5 foe add Stalker secret"],
        ["remove lurker", "note: the Lurker is the mayor"],
        ['countdown add "Lurker strikes" 4', "note: the Lurker is the mayor"],
        ["condition isra lurker's", "gain isra 1 token lurker", 'place "Lurker Hall"'],
        ["foe add Rat x2", "foe add Rat x2 secret", "note: Rat3 is the mayor"],
        ["npc Vell secret", "note: Vell is the mayor", "npc Vell: an innkeeper"],
    ],
)
def test_words_that_name_the_hidden_outlast_whatever_is_not_a_reveal(table, lines):
    table.play("foe add Lurker secret", *lines)

    assert [name for name in ("lurker", "mayor") if name in for_players(table.campaign)] == []


def test_a_foe_that_has_left_unseen_can_still_be_revealed(table):
    table.play("foe add Lurker secret hp 1", "attack lurker isra hit damage 3", "mark lurker 1 hp", "fight end")

    table.play("reveal lurker")

    assert "Lurker is revealed" in table.says
    assert "lurker attacks isra" in for_players(table.campaign)
