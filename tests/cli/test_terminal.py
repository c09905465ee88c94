"""The prompt, the questions and the replay, on a real pseudo-terminal."""

import os

import pexpect
import pytest

from dh_cli import hints
from tests.support import DHLOG

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")


@pytest.fixture
def terminal():
    started = []

    def start(path, *words):
        environment = os.environ | {"TERM": "xterm", "NO_COLOR": "1"}
        child = pexpect.spawn(
            DHLOG[0], [*DHLOG[1:], "--log", str(path), *words], env=environment, encoding="utf-8", dimensions=(50, 140)
        )
        started.append(child)
        return child

    yield start
    for child in started:
        child.close(force=True)


def prompt(terminal, path):
    """Answers as a terminal does when asked where its cursor is, without which no status bar is drawn."""
    child = terminal(path, "play")
    child.expect_exact("\x1b[6n")
    child.send("\x1b[20;1R")
    child.expect_exact("a GM move costs 1 Fear")
    return child


def test_the_prompt_completes_previews_and_enters_a_line(table, terminal):
    child = prompt(terminal, table.path)

    child.send("roll is\t")
    child.expect("Isra")
    child.send("\x1b[200~14 fear\x1b[201~")
    child.expect_exact("first move free")
    assert table.campaign.number == 4
    child.send("\r")

    child.expect_exact("#5 Isra: 14 with Fear")
    child.sendline("why fear")
    child.expect_exact("Fear: 5")
    child.sendline("quit")
    child.expect(pexpect.EOF)
    assert table.campaign.records()[-1].line == "roll Isra 14 fear"


def test_the_prompt_notices_other_writers_and_offers_a_line_for_editing(table, terminal):
    child = prompt(terminal, table.path)

    table.play("roll odo 9 fear: slips")
    child.expect_exact("(from another screen)")
    child.sendline("amend 5")
    child.expect_exact("amend 5 roll odo 9 fear")
    child.sendline("\x7f" * 4 + "hope")

    child.expect_exact("#6 Amends #5")
    assert (table.fear, table.campaign.actions()[-1].story) == (4, "slips")


def test_conflicts_are_asked_one_at_a_time_and_then_the_whole_is_shown(table, terminal):
    table.play("gain 4 fear", "spend 5 fear", "spend 3 fear")
    child = terminal(table.path, "undo", "5")

    for shown, answer in (("#6 no longer fits", "k"), ("#7 no longer fits", "d"), ("Apply it?", "y")):
        child.expect_exact(shown)
        assert table.campaign.number == 7
        child.sendline(answer)

    child.expect_exact("#8 Strikes #5")
    assert [(action.number, action.status) for action in table.campaign.actions()[4:]] == [(6, "kept")]


def test_a_correction_is_worked_out_again_if_the_log_moves_and_can_be_declined(table, terminal):
    table.play("roll isra 9 fear", "move")
    child = terminal(table.path, "amend", "5", "hope")
    child.expect_exact("Apply it?")

    table.play("gain 1 fear")
    child.sendline("y")
    child.expect_exact("worked out again")
    child.expect_exact("Apply it?")
    child.sendline("n")

    child.expect_exact("Nothing was written")
    assert table.campaign.number == 7


def test_the_replay_steps_by_beat_scene_and_turning_point(bell, terminal):
    child = terminal(bell.path, "replay", "--gm")

    for key, shown in (
        ("", "beat 1 of"),
        ("\x1b[B", "minor"),
        ("t", "Against"),
        ("\x1b[F", "(ended)"),
        ("s", "seen"),
        ("\x1b[H ", "playing"),
    ):
        child.send(key)
        child.expect_exact(shown)
    child.send("q")

    child.expect(pexpect.EOF)
    child.close()
    assert child.exitstatus == 0


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("att", "attack"),
        ("attack isra w", "Warden"),
        ("roll isra 14 fe", "fear"),
        ("roll isra 9 hope exp s", "Smuggler"),
        ("foe add wa", "Warden"),
        ("insert after 4 mark o", "Odo"),
    ],
)
def test_completion_follows_each_verbs_grammar(table, typed, offered):
    assert offered in hints.completions(table.campaign, typed)[1]


def test_a_preview_never_shows_dice_that_are_yet_to_be_thrown(table):
    assert hints.outlook(table.campaign, "roll isra agility") == (True, "The engine will throw the dice.")
