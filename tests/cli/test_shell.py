"""`dhlog` as a script or a pipe runs it: arguments, exit statuses, files and JSON."""

import json

import pytest

from dh_cli.commands.table_line import from_shell
from dh_events import Campaign
from dh_projections import history, ledger, recap, replay, state, stats, to_json
from tests.support import dhlog


@pytest.mark.parametrize(
    ("arguments", "line"),
    [
        (["roll", "isra", "5/6", "-1"], "roll isra 5/6 -1"),
        (["roll isra 14 fear: leaps"], "roll isra 14 fear: leaps"),
        (["roll", "Old Tam", "14", "fear:", "leaps the gap"], 'roll "Old Tam" 14 fear: leaps the gap'),
        (["npc", "Old Tam:", "owes", "us"], 'npc "Old Tam": owes us'),
        (["foe", "add", "Fallen King: Risen", "x2"], 'foe add "Fallen King: Risen" x2'),
        (["undo", "5:", "oops", "--keep", "6", "--preview"], "undo 5 --keep 6 --preview: oops"),
    ],
)
def test_the_shells_arguments_become_the_line_that_was_meant(arguments, line):
    assert from_shell(arguments) == line


@pytest.mark.parametrize(
    ("words", "status", "code"),
    [
        ("spend 9 fear", 1, "not_enough_fear"),
        ("roll isra 14 faer", 2, "unknown_word"),
        ("state --at x", 2, "bad_option"),
        ("state --at 99", 1, "no_such_action"),
        ("recap 7", 1, "no_such_session"),
        ("why isra", 2, "missing_word"),
        ("stat", 2, "unknown_word"),
        ("run missing.dh", 2, "no_file"),
        ("new Again", 1, "exists"),
        ("replay --html test.dhlog", 1, "exists"),
        ("replay --html missing/page.html", 3, "cannot_write"),
        ("play", 2, "no_terminal"),
    ],
)
def test_an_error_has_its_status_code_and_advice_and_writes_nothing(table, words, status, code):
    before = table.path.read_bytes()

    done = dhlog(*words.split(), "--json", log=table.path, cwd=table.path.parent)

    error = json.loads(done.stdout)
    assert (done.returncode, error["code"], done.stderr) == (status, code, "")
    assert error["message"]
    assert error["hint"]
    assert table.path.read_bytes() == before


def test_a_scripts_error_gives_its_line_and_none_of_it_is_written(table):
    done = dhlog("run", "-", input="# a comment\ngain 1 fear\n\nroll 李 14 fear\n", log=table.path)

    assert done.stderr == (
        "Line 4: roll 李 14 fear\n"
        "             ^^\n"
        "No PC or foe is called `李`.\n"
        "Choose from Isra, Odo or Warden.\n"
        "None of the script was written.\n"
    )
    assert (done.returncode, table.fear) == (2, 4)


def test_a_script_that_fails_after_new_leaves_no_campaign(tmp_path):
    assert dhlog("run", "-", input='new "A"\nspend 1 fear\n', cwd=tmp_path).returncode == 1
    assert not list(tmp_path.rglob("*.dhlog"))


def test_a_script_saved_on_windows_runs(tmp_path):
    (tmp_path / "a.dh").write_bytes("\ufeffNEW “The Bell”\r\n\r\n\tpc add Bríd \r\nRoll BRID 14 Hope\r\n".encode())

    dhlog("run", "a.dh", cwd=tmp_path)

    assert state(Campaign.open(tmp_path / "logs/the-bell.dhlog")).pcs["Bríd"].hope == 3


@pytest.mark.parametrize("words", ["gain 1 fear", "state", "check", "repair", "serve --no-browser"])
@pytest.mark.parametrize("content", [b"", b"my notes\n" * 9])
def test_a_file_that_is_not_a_campaign_is_left_alone(tmp_path, words, content):
    (path := tmp_path / "notes.txt").write_bytes(content)

    done = dhlog(*words.split(), log=path)

    assert (done.returncode, path.read_bytes()) == (3, content)
    assert [file.name for file in tmp_path.iterdir()] == ["notes.txt"]


def test_the_campaign_is_the_only_one_in_logs(tmp_path):
    assert "dhlog new" in dhlog("state", cwd=tmp_path).stderr
    dhlog("new", "One", cwd=tmp_path)
    assert dhlog("pc", "add", "Isra", cwd=tmp_path).stdout.startswith("#1")

    dhlog("new", "Two", cwd=tmp_path)

    assert "several campaigns" in dhlog("state", cwd=tmp_path).stderr
    assert "Isra" in dhlog("state", "--log=logs/one.dhlog", cwd=tmp_path).stdout


def test_diagnostics_go_to_stderr_and_only_when_asked_for(table):
    quiet, verbose = (dhlog("gain 1 fear", *flags, "--json", log=table.path) for flags in ([], ["--verbose"]))

    assert (quiet.stderr, json.loads(verbose.stdout)["number"]) == ("", 6)
    assert "event='committed'" in verbose.stderr


@pytest.mark.parametrize(
    ("words", "view"),
    [
        ("state", state),
        ("history", history),
        ("replay", replay),
        ("recap", recap),
        ("stats", stats),
        ("why fear", lambda campaign: ledger(campaign, "fear")),
    ],
)
def test_json_is_the_projections_own_form(bell, words, view):
    assert json.loads(dhlog(*words.split(), "--json", log=bell.path).stdout) == to_json(view(bell))


def test_the_demo_never_touches_an_existing_campaign(tmp_path):
    dhlog("new", "The Drowned Bell", cwd=tmp_path)
    dhlog("demo", cwd=tmp_path)
    before = {path: path.read_bytes() for path in tmp_path.rglob("*.dhlog")}

    shown = dhlog("demo", cwd=tmp_path).stdout

    assert all(heading in shown for heading in ("Table now: Fear 6 -> 4", "## Previously", "Try next"))
    assert {path: path.read_bytes() for path in before} == before
    assert json.loads(dhlog("state", "--json", cwd=tmp_path).stdout)["number"] == 0


def test_an_export_rebuilds_thrown_dice_and_settled_conflicts(table, tmp_path):
    table.play("attack isra warden", "gain 4 fear", "spend 7 fear", "spend 1 fear force")
    table.campaign.do("undo 6: a slip", keep="all")

    script = dhlog("export", log=table.path).stdout
    dhlog("run", "-", input=script, log=tmp_path / "rebuilt.dhlog")

    assert "undo 6 --keep 7: a slip" in script
    assert state(Campaign.open(tmp_path / "rebuilt.dhlog")) == table.state
    lines = dhlog("export", "--format", "jsonl", log=table.path).stdout.splitlines()
    assert [json.loads(line).get("n") for line in lines] == [None, *range(1, 10)]


@pytest.mark.parametrize("as_seen", [False, True])
def test_a_fork_starts_from_the_table_at_that_point(bell, as_seen):
    before = bell.path.read_bytes()
    flags = ["--as-seen"] if as_seen else []

    made = json.loads(dhlog("fork", "--at", 40, *flags, "--json", log=bell.path).stdout)

    forked, then = Campaign.open(made["path"]), state(bell, 40, as_seen=as_seen)
    assert (state(forked).fear, state(forked).pcs, state(forked).foes) == (then.fear, then.pcs, then.foes)
    forked.do("roll isra crit")
    assert bell.path.read_bytes() == before
