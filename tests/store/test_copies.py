"""Copies beside a log, files that are only in iCloud, and play on two laptops that did not sync."""

import shlex
import shutil
import sys

import pytest

from dh_events import Campaign, LogError, Refused, restore_lines
from dh_events.upkeep.restore import carry_out, plan_restore
from dh_projections import state
from tests.support import DHLOG, dhlog

posix = pytest.mark.skipif(sys.platform == "win32", reason="it needs a POSIX shell's quoting, or a terminal")


@pytest.fixture
def log(tmp_path):
    return Campaign.create(tmp_path / "logs/bell.dhlog", "Bell").path


@posix
@pytest.mark.parametrize(
    "name",
    [
        "bell (Ana's conflicted copy 2026-01-02).dhlog",
        "bell.dhlog.conflict1",
        "bell 2.dhlog",
        "bell-$PC.dhlog",
        "Copy of bell.dhlog",
    ],
)
def test_a_copy_is_noticed_and_its_hint_can_be_pasted(log, tmp_path, name):
    copy = shutil.copy(log, log.with_name(name))
    stated = None if "conflict" in name else log
    assert dhlog("state", log=stated, cwd=tmp_path).stderr == ""
    Campaign.open(copy).do("pc add Wren")

    warning = dhlog("state", log=stated, cwd=tmp_path).stderr
    merged = dhlog(*shlex.split(warning.partition("To join them: dhlog")[2]), cwd=tmp_path)

    assert "1 line from" in merged.stdout
    assert "All is well" not in dhlog("check", log=stated, cwd=tmp_path).stdout
    shutil.move(tmp_path / "logs/merged/bell.dhlog", log)
    assert dhlog("state", log=stated, cwd=tmp_path).stderr == ""


@pytest.mark.parametrize("name", ["bell2.dhlog", "bell 2.dhlog", "winter.dhlog"])
def test_a_bare_command_does_not_choose_between_a_log_and_a_copy_that_a_person_made(log, tmp_path, name):
    shutil.copy(log, log.with_name(name))

    done = dhlog("gain 1 fear", cwd=tmp_path)

    assert ("several campaigns" in done.stderr, Campaign.open(log).number) == (True, 0)


def test_a_copy_with_a_name_of_its_own_is_a_second_campaign(log):
    second = shutil.copy(log, log.with_name("bell2.dhlog"))

    assert [dhlog("gain 1 fear", log=path).stderr for path in (second, log, second)] == ["", "", ""]


@pytest.mark.parametrize("words", [["state"], ["new", "Bell"], ["restore"], ["restore", "1"], ["check"]])
def test_a_log_that_is_only_in_icloud_is_not_started_again(log, tmp_path, words):
    log.unlink()
    log.with_name(".bell.dhlog.icloud").touch()

    done = dhlog(*words, cwd=tmp_path)

    assert (done.returncode, "is in iCloud" in done.stderr, "dhlog new" in done.stderr) == (3, True, False)
    assert not log.exists()


def test_a_copy_that_is_only_in_icloud_is_noticed(log):
    log.with_name(".bell 2.dhlog.icloud").touch()

    assert "bell 2.dhlog may be a copy" in dhlog("state", log=log).stderr


@pytest.fixture
def unsynced(table, tmp_path):
    """Both laptops started a session and levelled up. The other's copy has now been synced over this one."""
    elsewhere = shutil.copy(table.path, tmp_path / "laptop.dhlog")
    table.play("session start", "level up", "gain 2 fear")
    Campaign.open(elsewhere).run(["note: on the other laptop", "session start", "level up"])
    return lambda: shutil.copy(elsewhere, table.path)


def progress(path):
    now = state(Campaign.open(path))
    return now.pcs["Isra"].level, now.fear


def test_restore_lists_its_lines_and_does_not_count_one_twice(table, unsynced):
    before = unsynced().read_bytes()

    previewed, refused = dhlog("restore", "--preview", log=table.path), dhlog("restore", log=table.path)

    assert "    #8 session start\n    #9 level up\n    #10 gain 2 fear\n" in previewed.stdout
    assert (refused.returncode, "--drop 8,9" in refused.stderr, table.path.read_bytes()) == (1, True, before)
    assert "#10 gain 2 fear" in dhlog("restore", "--drop", "8,9", log=table.path).stdout
    assert progress(table.path) == (2, 6)
    assert "All is well" in dhlog("check", log=table.path).stdout


def test_a_program_is_asked_too(table, unsynced):
    unsynced()
    with pytest.raises(Refused) as raised:
        restore_lines(table.path)

    assert [conflict.line for conflict in raised.value.conflicts] == ["session start", "level up"]
    restore_lines(table.path, drop=[8], keep=[9])
    assert progress(table.path) == (3, 6)


@posix
@pytest.mark.parametrize(("reply", "expected"), [("y", (2, 6)), ("n", (2, 4))])
def test_restore_asks_at_a_terminal(table, unsynced, reply, expected):
    import pexpect

    unsynced()
    child = pexpect.spawn(DHLOG[0], [*DHLOG[1:], "--log", str(table.path), "restore"], encoding="utf-8")
    for question, answer in (("once or twice", "o"), ("once or twice", "o"), ("Restore it", reply)):
        child.expect(question)
        child.sendline(answer)
    child.expect(pexpect.EOF)

    assert progress(table.path) == expected


def test_the_gm_is_asked_on_the_screen(table, unsynced, server):
    server.get("/ui/screen", server.gm)
    unsynced()

    for reply in ("drop 8", "drop 9", "restore"):
        screen = server.get("/ui/screen", server.gm).text
        assert f'data-reply="{reply}"' in screen
        server.post("", server.gm, "/ui/reply", reply=reply)

    assert "#10 gain 2 fear" in screen
    assert progress(table.path) == (2, 6)
    assert 'data-reply="restore"' not in server.get("/ui/screen", server.gm).text


def test_a_restore_is_not_written_over_a_file_that_changed_after_the_preview(table, unsynced):
    older = table.path.read_bytes()
    table.play("note: lost")
    table.path.write_bytes(older)
    plan = plan_restore(table.path)
    newer = unsynced().read_bytes()

    with pytest.raises(Refused, match="has changed meanwhile"):
        carry_out(plan)
    assert table.path.read_bytes() == newer
    with pytest.raises(LogError, match="has lost"):
        Campaign.open(table.path).do("gain 1 fear")
