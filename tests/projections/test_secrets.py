"""No secret reaches the players, and users' text stays text, in the raw bytes of every format."""

import csv
import io
import json
import re

import pytest

from dh_events import Campaign
from dh_projections import history, narrate, recap, replay, state, stats, to_json
from dh_projections.narration.feed import feed
from tests.support import dhlog

SECRETS = """
pc add Isra evasion 12 hp 6 thresholds 7/14 armor 3 agility +2
session start secret: XYZZY title
scene climactic secret: XYZZY scene
foe add Warden difficulty 7771 hp 7772 stress 7773 thresholds 7774/7775 attack +7776 damage 1d4+7777 reduce 7778
feature warden Toll reaction: When the Warden takes damage, XYZZY feature
foe prepare XyzzyBeast difficulty 7779 hp 3: XYZZY prepared
countdown add XyzzyDoom 3 secret
feature isra Mark secret: XYZZY curse
npc XyzzySpy secret: XYZZY npc
rename xyzzyspy XyzzyAgent
thread secret: XYZZY thread
thread secret: XYZZY other thread
resolve 12: XYZZY answer
note secret: XYZZY note
loot isra secret: XYZZY loot
roll isra 9/4 vs 7780 secret: XYZZY roll
tick xyzzydoom: XYZZY tick
attack isra warden crit
damage warden 9 secret: XYZZY follow-up
condition warden braced difficulty +2220
foe edit warden difficulty 7781
use warden toll
roll isra 12 fear vs warden: XYZZY struck
undo 23: XYZZY reason
note: XYZZY said too soon
retell 25 secret
spend 12 fear force
rest long tick xyzzydoom force
remove xyzzydoom
"""
LEAK = re.compile(r"(?i)xyzzy|\b(777\d|778[01]|2220|9991|10001)\b|climactic")
FOR_PLAYERS = [
    "state --players", "state --players --at 18 --json", "history --players", "history --players --json",
    "why fear --players --json", "recap", "recap all --format html", "recap --format json", "recap --format discord",
    "replay", "replay --json", "replay --html page.html",
    "stats", "stats --format html", "stats --format csv", "stats --json",
]  # fmt: skip


def output_of(command, log):
    done = dhlog(*command.split(), log=log, cwd=log.parent)
    assert done.returncode == 0, done.stderr
    return (log.parent / "page.html").read_text(encoding="utf-8") if "page.html" in command else done.stdout


@pytest.fixture(scope="module")
def secret_log(tmp_path_factory):
    campaign = Campaign.create(tmp_path_factory.mktemp("secrets") / "secrets.dhlog", "Secrets")
    campaign.run(SECRETS)
    return campaign.path


@pytest.mark.parametrize("command", FOR_PLAYERS)
def test_no_secret_reaches_the_players(secret_log, command):
    assert not LEAK.search(output_of(command, secret_log))


@pytest.mark.parametrize("command", ["state", "history", "recap --gm", "replay --gm --html page.html"])
def test_the_gm_has_them(secret_log, command):
    assert LEAK.search(output_of(command, secret_log))


HOSTILE = "<script>alert(1)</script> @everyone [bold]x[/bold] [a](http://b) \x1b[31m\x1b]0;t\x07\x9b"


@pytest.fixture(scope="module")
def hostile_log(tmp_path_factory):
    campaign = Campaign.create(tmp_path_factory.mktemp("hostile") / "hostile.dhlog", HOSTILE[:60])
    names = ["=1+1", "<script>x</script>", "@everyone [bold]\x1b[31m"]
    campaign.run([f'pc add "{name}" hp 6' for name in names])
    campaign.run([f"{words}: {HOSTILE}" for words in ("session start", "scene", "note", "thread", "loot", "ruling")])
    campaign.run([f'roll "{name}" crit: {HOSTILE}' for name in names] + [f"amend 10 9 fear: {HOSTILE}"])
    return campaign.path


@pytest.mark.parametrize("command", [*FOR_PLAYERS, "history", "rulings", "why fear", "recap --gm", "sheet @every"])
def test_users_text_stays_text(hostile_log, command):
    text = output_of(command.replace("--at 18", ""), hostile_log)

    assert not re.search("[\x1b\x07\x9b]", text)
    if "html" in command:
        assert "<script>alert" not in text
        assert "<script>x" not in text
    elif command.startswith("recap") and "json" not in command:
        assert not re.search(r"(?<!\\)[<\[]", text)
        assert "discord" not in command or "@everyone" not in text
    elif "csv" in command:
        assert not any(cell.startswith(tuple("=+-@")) for row in csv.reader(io.StringIO(text)) for cell in row)
    elif command != "why fear --players --json":
        assert "[bold]" in text


def test_a_hidden_foe_has_no_name_until_it_is_revealed(table):
    table.play("foe add Assassin secret difficulty 14 hp 5 thresholds 6/12", "feature assassin Garrotte")
    table.play("condition isra restrained from assassin", "use assassin garrotte", "spotlight players")
    table.play("attack assassin isra 19 damage 8")
    assert "The players still cannot see Assassin: reveal assassin" in table.says
    assert narrate(table.receipt, "players").headline == "An unseen foe attacks Isra: hit"
    table.play("attack odo assassin 20 hope damage 30", "scene: Later")
    campaign = table.campaign

    views = (state, history, recap, replay, stats)
    shown = json.dumps([to_json(view(campaign, audience="players")) for view in views])
    shown += json.dumps(to_json(feed(campaign, 0, "players")))

    assert "Assassin" not in shown
    assert "Garrotte" not in shown
    assert "Assassin" not in str(table.refuses("attack isra zzz 15 hope", by="Isra"))
    table.play("foe add Assassin secret", "reveal assassin")
    assert "Assassin" in state(campaign, audience="players").foes
