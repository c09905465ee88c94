"""The prompt, the questions and the replay, on a real pseudo-terminal."""

import os

import pexpect
import pyte
import pytest

from dh_cli import hints
from dh_events.application.completion import completions
from tests.support import DHLOG

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")


class Terminal:
    """What a person would see, through an emulator."""

    def __init__(self, path, *words):
        arguments = [*DHLOG[1:], "--log", str(path), *words]
        environment = os.environ | {"TERM": "xterm"}
        self.child = pexpect.spawn(DHLOG[0], arguments, env=environment, encoding="utf-8", dimensions=(50, 140))
        self.screen = pyte.Screen(140, 50)
        self.screen.write_process_input = self.send = self.child.send
        self.stream = pyte.Stream(self.screen)

    def shows(self, text, times=1):
        while "\n".join(self.screen.display).count(text) < times:
            try:
                self.stream.feed(self.child.read_nonblocking(65_536, timeout=30))
            except (pexpect.TIMEOUT, pexpect.EOF):
                pytest.fail("\n".join([f"{text!r} never appeared on:", *map(str.rstrip, self.screen.display)]))

    def ends(self):
        self.child.expect(pexpect.EOF)
        self.child.close()
        return self.child.exitstatus


@pytest.fixture
def terminal():
    started = []

    def start(path, *words):
        started.append(Terminal(path, *words))
        return started[-1]

    yield start
    for opened in started:
        opened.child.close(force=True)


def prompt(terminal, path):
    child = terminal(path, "play")
    child.shows(" Fear 4  Spotlight: the players, a GM move costs 1 Fear")
    return child


def test_the_prompt_completes_previews_and_enters_a_line(table, terminal):
    child = prompt(terminal, table.path)

    child.send("roll is\t")
    child.shows("> roll Isra")
    child.send("14 fear")
    child.shows("first move free")
    assert table.campaign.number == 4
    child.send("\r")

    child.shows("#5 Isra: 14 with Fear")
    child.send("why fear\r")
    child.shows("Fear: 5")
    child.send("quit\r")
    assert child.ends() == 0
    assert table.campaign.records()[-1].line == "roll Isra 14 fear"


def test_the_prompt_notices_other_writers_and_offers_a_line_for_editing(table, terminal):
    child = prompt(terminal, table.path)

    table.play("roll odo 9 fear: slips")
    child.shows("(from another screen)")
    child.send("amend 5\r")
    child.shows("amend 5 roll odo 9 fear")
    child.send("\x7f" * 4 + "hope\r")

    child.shows("#6 Amends #5")
    assert (table.fear, table.campaign.actions()[-1].story) == (4, "slips")


def test_conflicts_are_asked_one_at_a_time_and_then_the_whole_is_shown(table, terminal):
    table.play("gain 4 fear", "spend 5 fear", "spend 3 fear")
    child = terminal(table.path, "undo", "5")

    for shown, answer in (("#6 no longer fits", "k"), ("#7 no longer fits", "d"), ("Apply it?", "y")):
        child.shows(shown)
        assert table.campaign.number == 7
        child.send(answer + "\r")

    child.shows("#8 Strikes #5")
    assert [(action.number, action.status) for action in table.campaign.actions()[4:]] == [(6, "kept")]


@pytest.mark.parametrize(("answer", "kept"), [("ka", [6, 7]), ("da", [7])])
def test_one_answer_can_settle_every_conflict(table, terminal, answer, kept):
    table.play("gain 4 fear", "spend 5 fear", "spend 3 fear")
    child = terminal(table.path, "undo", "5")

    child.shows("ka or da for all 2")
    child.send(answer + "\r")
    child.shows("Apply it?")
    child.send("\r")

    child.shows("#8 Strikes #5")
    assert [action.number for action in table.campaign.actions()[4:]] == kept


def test_a_correction_is_worked_out_again_if_the_log_moves_and_can_be_declined(table, terminal):
    table.play("roll isra 9 fear", "move")
    child = terminal(table.path, "amend", "5", "hope")
    child.shows("Apply it?")

    table.play("gain 1 fear")
    child.send("y\r")
    child.shows("worked out again")
    child.shows("Apply it?", times=2)
    child.send("n\r")

    child.shows("Nothing was written")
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
        child.shows(shown)
    child.send("q")

    assert child.ends() == 0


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
    assert offered in completions(table.campaign, typed)[1]


def test_a_preview_never_shows_dice_that_are_yet_to_be_thrown(table):
    assert hints.outlook(table.campaign, "roll isra agility") == (True, "The engine will throw the dice.")


def test_a_half_typed_word_is_not_called_a_mistake(table):
    assert hints.outlook(table.campaign, "roll isra 14 fe")[1] == "Could be: fear"
    assert "No PC or foe is called `zz`" in hints.outlook(table.campaign, "roll zz")[1]


def test_the_prompt_asks_and_one_key_answers(table, terminal):
    child = prompt(terminal, table.path)

    child.send("Isra rolls 14\r")
    child.shows("[b] Fear")
    child.shows("1 to sort")
    child.send("b\r")
    child.shows("Sorts #5; Isra: 14 with Fear")
    child.send("new countdown Alarm at 6\r")
    child.shows("#8 Countdown Alarm starts at 6")

    assert table.campaign.records()[4].sentence == "Isra rolls 14"
