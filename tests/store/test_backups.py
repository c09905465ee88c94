"""A log in a synced folder: older copies put over it, and ends cut off."""

import json
import os
import shutil
import time

import pytest

from dh_events import Campaign, LogError, accept_loss, restore_lines
from dh_events.store.backup_folder import BackupFolder
from dh_events.upkeep.restore import backups_of
from dh_projections import state
from tests.support import dhlog


@pytest.fixture
def older(table):
    """The log as it was before its last two lines, which took Fear from 4 to 7."""
    data = table.path.read_bytes()
    table.play("gain 1 fear", "gain 2 fear")
    return data


def fear(path):
    return state(Campaign.open(path)).fear


@pytest.mark.parametrize("cut", [0, 5], ids=["an older copy", "cut within a line"])
def test_lost_lines_are_noticed_before_the_next_write_and_come_back(table, older, cut):
    whole = table.path.read_bytes()
    table.path.write_bytes(whole[: len(older) + cut])

    checked = dhlog("check", log=table.path)
    refused = dhlog("gain 1 fear", log=table.path)

    assert (checked.returncode, "has lost 2 lines" in checked.stdout, "All is well" in checked.stdout) == (
        3,
        True,
        False,
    )
    assert (refused.returncode, refused.stderr.count("has lost 2 lines"), " restore" in refused.stderr) == (3, 1, True)
    assert "has lost 2 lines" in dhlog("state", log=table.path).stderr
    assert "2 lines came back" in dhlog("restore", log=table.path).stdout
    assert table.path.read_bytes() == whole
    assert "All is well" in dhlog("check", log=table.path).stdout


def test_a_loss_can_be_accepted_and_is_still_kept(table, older):
    table.path.write_bytes(older)

    kept = json.loads(dhlog("restore", "--accept", "--json", log=table.path).stdout)["kept"]
    entered = dhlog("spend 1 fear", log=table.path)

    assert (entered.returncode, entered.stderr, fear(table.path), fear(kept)) == (0, "", 3, 7)


def test_a_program_cannot_write_past_a_loss_until_it_restores(table, older):
    table.path.write_bytes(older)
    campaign = Campaign.open(table.path)
    assert "has lost 2 lines" in campaign.warnings[0]

    for write in (campaign.do, campaign.run):
        with pytest.raises(LogError) as raised:
            write("spend 1 fear")
        assert raised.value.code == "lines_lost"
    assert [record.line for record in restore_lines(table.path, preview=True)] == ["gain 1 fear", "gain 2 fear"]
    assert (table.path.read_bytes(), dhlog("check", log=table.path).returncode) == (older, 3)

    assert len(restore_lines(table.path)) == 2
    campaign.do("spend 1 fear")
    assert (fear(table.path), campaign.warnings, restore_lines(table.path)) == (6, (), [])


def test_every_loss_that_was_accepted_stays_in_a_backup(table):
    older, kept = table.path.read_bytes(), []
    for round in range(8):
        Campaign.open(table.path).do(f"note: round {round}")
        table.path.write_bytes(older)
        kept.append(accept_loss(table.path))

    assert [Campaign.open(path).records()[-1].line for path in kept] == [f"note: round {round}" for round in range(8)]
    assert accept_loss(table.path) is None


def test_lost_lines_come_back_after_those_that_another_laptop_wrote(table, older, tmp_path):
    elsewhere = tmp_path / "laptop" / "test.dhlog"
    elsewhere.parent.mkdir()
    elsewhere.write_bytes(older)
    Campaign.open(elsewhere).run(["mark isra 1 stress", "mark odo 1 stress", "mark odo 1 stress"])
    shutil.copy(elsewhere, table.path)

    assert dhlog("gain 1 fear", log=table.path).returncode == 3
    assert "2 lines came back, after the newer" in dhlog("restore", log=table.path).stdout

    now = state(Campaign.open(table.path))
    assert (now.fear, now.pcs["Odo"].stress_marked) == (7, 2)
    assert "All is well" in dhlog("check", log=table.path).stdout


@pytest.mark.parametrize("harm", ["deleted", "emptied", "flipped"])
def test_a_log_that_cannot_be_opened_is_restored(table, harm):
    whole = table.path.read_bytes()
    table.path.unlink()
    if harm != "deleted":
        table.path.write_bytes(b"" if harm == "emptied" else whole[:-400] + b"?" + whole[-399:])

    assert dhlog("restore", log=table.path).returncode == 0
    assert table.path.read_bytes() == whole


def test_an_open_campaign_stops_at_a_loss_and_goes_on_after_a_restore(table, older):
    table.path.write_bytes(older)
    with pytest.raises(LogError, match="has lost 2 lines"):
        table.play("gain 1 fear")

    dhlog("restore", log=table.path)
    table.play("gain 1 fear")

    assert table.fear == 8


def test_an_open_campaign_follows_a_loss_that_was_accepted(table, older):
    table.path.write_bytes(older)
    dhlog("restore", "--accept", log=table.path)

    table.play("gain 1 fear")

    assert table.fear == 5


def test_five_daily_backups_are_kept_outside_the_folder(table, tmp_path):
    for day in range(8, 0, -1):
        [latest] = BackupFolder.of(table.path).path.glob("*latest*")
        os.utime(latest, (time.time() - day * 86_400,) * 2)
        table.play("note: another day")

    assert [backup.records for backup in backups_of(table.path)] == [12, 11, 10, 9, 8, 7]
    assert not BackupFolder.of(table.path).path.is_relative_to(tmp_path)
    dhlog("restore", 6, "--to", tmp_path / "old" / "then.dhlog", log=table.path)
    assert Campaign.open(tmp_path / "old" / "then.dhlog").number == 7
    assert len(dhlog("restore", "--list", log=table.path).stdout.splitlines()) == 8


def test_going_back_to_an_older_backup_keeps_the_newer_lines(table):
    [latest] = BackupFolder.of(table.path).path.glob("*latest*")
    os.utime(latest, (time.time() - 86_400,) * 2)
    table.play("gain 1 fear")

    dhlog("restore", 2, log=table.path)

    assert (fear(table.path), dhlog("check", log=table.path).returncode) == (4, 0)
    assert 5 in [backup.records for backup in backups_of(table.path)]


def test_a_backup_that_was_torn_is_made_again(table):
    [latest] = BackupFolder.of(table.path).path.glob("*latest*")
    latest.write_bytes(latest.read_bytes() + bytes(90))

    assert Campaign.open(table.path).warnings == ()
    assert latest.read_bytes() == table.path.read_bytes()


def test_the_gm_gets_lost_lines_back_from_the_screen(table, older, server):
    assert server.get("/ui/screen", server.gm).status_code == 200
    table.path.write_bytes(older)

    assert 'data-reply="restore"' in server.get("/ui/screen", server.gm).text
    assert "gain 2 fear" not in server.get("/ui/screen", server.table).text
    assert server.post("gain 1 fear", server.gm).status_code == 503
    assert server.post("", server.table, "/ui/reply", reply="accept").status_code == 403
    server.post("", server.gm, "/ui/reply", reply="restore")

    assert server.post("gain 1 fear", server.gm).status_code == 200
    assert server.get("/api/v1/state", server.gm).json()["fear"] == 8


def test_the_gm_joins_a_conflicted_copy_from_the_screen(table, server):
    copy = shutil.copy(table.path, table.path.with_name("test 2.dhlog"))
    Campaign.open(copy).do("gain 2 fear")
    server.post("gain 1 fear", server.gm)

    assert 'data-reply="join"' in server.get("/ui/screen", server.gm).text
    server.post("", server.gm, "/ui/reply", reply="join")

    assert 'data-reply="join"' not in server.get("/ui/screen", server.gm).text
    assert server.get("/api/v1/state", server.gm).json()["fear"] == 7


def test_a_log_is_restored_through_a_link(table, older, tmp_path):
    link = tmp_path / "elsewhere" / "other-name.dhlog"
    link.parent.mkdir()
    try:
        link.symlink_to(table.path)
        link.read_bytes()
    except OSError:
        pytest.skip("this system makes no links")
    table.path.write_bytes(older)

    assert dhlog("gain 1 fear", log=link).returncode == 3
    dhlog("restore", log=link)

    assert (link.is_symlink(), fear(table.path)) == (True, 7)


def test_an_end_that_is_filled_with_zeros_stops_play(table, older):
    whole = table.path.read_bytes()
    table.path.write_bytes(whole[: len(older) + 30].ljust(len(whole), b"\0"))

    assert dhlog("gain 1 fear", log=table.path).returncode == 3


def test_a_server_notices_lines_that_came_and_went_while_it_was_idle(table, server):
    server.post("note: one", server.gm)
    before = table.path.read_bytes()
    table.play("note: two")
    table.path.write_bytes(before)

    assert server.post("note: three", server.gm).json()["code"] == "lines_lost"


def test_restoring_a_damaged_log_never_takes_out_its_newer_lines(table):
    [backup] = BackupFolder.of(table.path).backups()
    older = backup.read_bytes()
    table.play("note: one", "note: two", "note: three")
    backup.write_bytes(older)
    damaged = bytearray(table.path.read_bytes())
    damaged[len(older) + 30] ^= 255
    table.path.write_bytes(damaged)

    with pytest.raises(LogError, match="repair"):
        restore_lines(table.path)

    assert table.path.read_bytes() == damaged
