"""Backups that are damaged or cannot be written, and logs that are moved or replaced by another campaign."""

import errno
import os
import shlex
import shutil
import sys
import time
from pathlib import Path

import pytest

from dh_events import Campaign, LogError, accept_loss, restore_lines
from dh_events.store import backup_folder, files
from dh_events.store.backup_folder import BackupFolder
from dh_events.upkeep.restore import backups_of
from tests.support import dhlog


def latest(path):
    folder = BackupFolder.of(path)
    return folder.latest(folder.tag())


def flip(path, byte):
    data = bytearray(path.read_bytes())
    data[byte] ^= 1
    path.write_bytes(data)


def a_day_passes(path):
    os.utime(latest(path), (time.time() - 86_400,) * 2)


@pytest.fixture
def stranger(tmp_path):
    campaign = Campaign.create(tmp_path / "other" / "winter.dhlog", "Winter")
    campaign.do("gain 1 fear")
    return campaign.path


def test_another_campaign_copied_over_the_log_is_a_loss(table, stranger):
    whole = table.path.read_bytes()
    shutil.copy(stranger, table.path)

    checked = dhlog("check", log=table.path)

    assert (checked.returncode, "replaced by another campaign" in checked.stdout) == (3, True)
    assert dhlog("gain 1 fear", log=table.path).returncode == 3
    assert "Taken out, and kept in a backup: 1 line" in dhlog("restore", log=table.path).stdout
    assert table.path.read_bytes() == whole
    assert {backup.name for backup in backups_of(table.path)} == {"Test", "Winter"}
    assert "All is well" in dhlog("check", log=table.path).stdout


def test_another_campaign_can_be_accepted_and_the_first_stays_in_a_backup(table, stranger):
    whole = table.path.read_bytes()
    shutil.copy(stranger, table.path)

    kept = accept_loss(table.path)

    assert (Campaign.open(table.path).do("gain 1 fear").number, kept.read_bytes()) == (2, whole)


def test_a_new_campaign_or_a_whole_repair_in_a_logs_place_is_no_loss(table, tmp_path):
    dhlog("repair", "--to", tmp_path / "repaired.dhlog", log=table.path)
    (tmp_path / "repaired.dhlog").replace(table.path)
    assert Campaign.open(table.path).warnings == ()

    table.path.unlink()
    assert Campaign.create(table.path, "Next").do("gain 1 fear").number == 1


def test_an_unusable_backup_folder_is_reported_by_every_front_end(table, serve, monkeypatch):
    monkeypatch.setenv("DHLOG_BACKUPS", str(table.path))

    entered, checked, restored = (dhlog(words, log=table.path) for words in ("gain 1 fear", "check", "restore"))

    assert (entered.returncode, entered.stderr.count("No backup can be kept")) == (0, 1)
    assert (checked.returncode, "No backup can be kept" in checked.stdout) == (3, True)
    assert (restored.returncode, "no telling whether" in restored.stderr) == (3, True)
    server = serve("--log", table.path)
    assert "No backup can be kept" in server.get("/ui/screen", server.gm).text
    assert "No backup" not in server.get("/ui/screen", server.table).text


def test_a_program_hears_of_a_full_backup_disk_and_the_backup_catches_up(table, monkeypatch, caplog):
    real = Path.open

    def full(path, mode="r", *rest, **options):
        if mode == "r+b":
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(path, mode, *rest, **options)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", full)
        table.play("gain 1 fear", "gain 1 fear")
        assert "No space left" in table.campaign.warnings[0]
    table.play("gain 1 fear")

    assert caplog.text.count("No space left") == 1
    assert (table.campaign.warnings, latest(table.path).read_bytes()) == ((), table.path.read_bytes())


def test_restore_does_not_vouch_for_a_log_that_had_no_backup(table, tmp_path):
    assert "no telling whether" in dhlog("restore", log=shutil.copy(table.path, tmp_path / "new.dhlog")).stderr


@pytest.mark.parametrize("command", ["check", "state", "gain 1 fear"])
@pytest.mark.parametrize("byte", [20, 700, -3])
def test_a_damaged_backup_is_reported_and_made_again(table, command, byte):
    flip(latest(table.path), byte)

    done = dhlog(command, log=table.path)

    assert (done.stdout + done.stderr).count("was damaged, and has been made again") == 1
    assert latest(table.path).read_bytes() == table.path.read_bytes()


def test_a_campaign_that_stays_open_verifies_its_backup_each_day(table):
    flip(latest(table.path), 20)
    a_day_passes(table.path)

    table.play("gain 1 fear")

    assert latest(table.path).read_bytes() == table.path.read_bytes()


def test_damage_in_the_backup_does_not_hide_a_loss(table):
    older = table.path.read_bytes()
    table.play("gain 1 fear")
    whole = table.path.read_bytes()
    flip(latest(table.path), 700)
    table.path.write_bytes(older)

    assert [record.line for record in restore_lines(table.path)] == ["gain 1 fear"]
    assert table.path.read_bytes() == whole


def test_a_damaged_backup_of_a_deleted_log_is_mended_from_an_earlier_one(table):
    a_day_passes(table.path)
    table.play("gain 1 fear")
    whole = table.path.read_bytes()
    flip(latest(table.path), 700)
    table.path.unlink()

    restore_lines(table.path)

    assert table.path.read_bytes() == whole


@pytest.mark.skipif(sys.platform == "win32", reason="it splits the hint as a POSIX shell does")
def test_the_rest_is_saved_from_a_damaged_backup_that_is_the_only_copy(table):
    flip(latest(table.path), 700)
    table.path.unlink()

    hint = dhlog("restore", log=table.path).stderr
    repaired = dhlog(*shlex.split(hint.partition(": dhlog")[2]))

    assert "Missing: #" in repaired.stdout
    assert Campaign.open(table.path).number == 4


def test_mending_a_damaged_log_keeps_lines_that_the_backup_never_saw(table, tmp_path):
    elsewhere = shutil.copy(table.path, tmp_path / "laptop.dhlog")
    Campaign.open(elsewhere).do("gain 1 fear")
    shutil.copy(elsewhere, table.path)
    flip(table.path, 700)

    restore_lines(table.path)

    assert table.path.read_bytes() == elsewhere.read_bytes()


@pytest.mark.parametrize("is_opened_between", [False, True])
def test_backups_follow_a_log_that_is_moved(table, tmp_path, is_opened_between):
    older = table.path.read_bytes()
    a_day_passes(table.path)
    table.play("gain 1 fear")
    (tmp_path / "elsewhere").mkdir()
    moved = table.path.rename(tmp_path / "elsewhere" / "renamed.dhlog")
    if is_opened_between:
        assert Campaign.open(moved).warnings == ()
    moved.write_bytes(older)

    with pytest.raises(LogError, match="has lost a line"):
        Campaign.open(moved).do("gain 1 fear")
    assert [backup.records for backup in backups_of(moved)] == [5, 4]


def test_a_deleted_log_comes_back_after_its_backups_went_to_a_copy(table, tmp_path):
    whole = table.path.read_bytes()
    Campaign.open(table.path.rename(tmp_path / "copy.dhlog"))

    restore_lines(table.path)

    assert table.path.read_bytes() == whole


def test_a_copy_is_not_blamed_for_the_lines_of_another(table, tmp_path):
    scratch = shutil.copy(table.path, tmp_path / "scratch.dhlog")
    Campaign.open(scratch).do("gain 1 fear")
    scratch.unlink()

    assert Campaign.open(shutil.copy(table.path, tmp_path / "again.dhlog")).warnings == ()


def test_a_log_deleted_from_its_folder_is_named_and_restored(tmp_path):
    dhlog("new", "Bell", cwd=tmp_path)
    dhlog("gain 1 fear", cwd=tmp_path)
    (tmp_path / "logs/bell.dhlog").unlink()

    assert "where bell.dhlog used to be" in dhlog("state", cwd=tmp_path).stderr
    assert "1 line came back" in dhlog("restore", cwd=tmp_path).stdout


@pytest.mark.parametrize("name", ["test.dhlog", "renamed.dhlog"])
def test_backups_that_release_1_1_made_are_used(table, name):
    older = table.path.read_bytes()
    table.play("gain 1 fear")
    folder = BackupFolder.of(table.path).path
    (folder / "campaign.txt").unlink()
    assert sorted(path.name[-12:] for path in folder.iterdir()) == ["latest.dhlog", "path.txt"]
    table.path.unlink()
    table.path.with_name(name).write_bytes(older)

    assert len(restore_lines(table.path.with_name(name))) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="it stands in for macOS")
def test_a_mac_that_sets_xdg_state_home_keeps_its_old_backups(tmp_path, monkeypatch):
    old = tmp_path / "Library/Application Support/dh-events/backups"
    old.mkdir(parents=True)
    files.write_whole(old / "kept", b"")
    monkeypatch.delenv("DHLOG_BACKUPS")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.setattr(sys, "platform", "darwin")

    assert list(backup_folder.home().iterdir()) == [tmp_path / "state/dh-events/backups/kept"]
