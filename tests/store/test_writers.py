"""Real processes that are killed, race each other, or run out of disk."""

import errno
import os
import random
import subprocess
import sys
import time

import pytest
from filelock import FileLock

from dh_events import Campaign, LogError, Refused, limits
from dh_events.application.campaign import scribe_of
from dh_events.store import files, lock, log
from dh_events.upkeep import export
from dh_events.upkeep.check import check
from dh_projections import ledger, state
from tests.bench.campaigns import generate
from tests.support import DHLOG, scale

posix = pytest.mark.skipif(os.name != "posix", reason="needs fork and resource limits")


def write_until_killed(path, pipe):
    campaign = Campaign.open(path)
    while True:
        receipts = campaign.run(["gain 1 fear", "note: " + "x" * random.randrange(9_000), "lose 1 fear"])
        os.write(pipe, b"%d\n" % receipts[-1].number)


@posix
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_killed_writer_loses_no_acknowledged_line_and_leaves_no_half_commit(tmp_path):
    acknowledged = 0
    for round in range(scale(25, 500)):
        path = tmp_path / f"{round // 25}.dhlog"
        if not path.exists():
            Campaign.create(path, "Killed")
        reading, writing = os.pipe()
        if (child := os.fork()) == 0:
            try:
                write_until_killed(path, writing)
            finally:
                os._exit(1)
        os.close(writing)
        with os.fdopen(reading) as pipe:
            first = pipe.readline()
            time.sleep(random.uniform(0, 0.02))
            os.kill(child, 9)
            os.waitpid(child, 0)
            acknowledged = int([first, *pipe][-1])

        campaign = Campaign.open(path)
        assert campaign.number in (acknowledged, acknowledged + 3)
        assert state(campaign).fear == 0
    assert not check(path).problems


RACER = """
import random, sys
from dh_events import Campaign, Refused
campaign, name = Campaign.open(sys.argv[1]), sys.argv[2]
random.seed(name)
for turn in range(int(sys.argv[3])):
    back = max(campaign.number - random.randrange(9), 5)
    line = random.choice(["spend 2 fear", "gain 1 fear", "roll isra 9 fear", f"undo {back} --drop all", "undo"])
    try:
        print(campaign.do(f"{line}: {name} {turn}").number, name, turn)
    except Refused:
        pass
"""


def test_eight_writers_leave_no_gap_duplicate_or_overspent_pool(table):
    table.play(*["gain 1 fear"] * 30)
    command = [sys.executable, "-c", RACER, table.path]
    racers = [
        subprocess.Popen([*command, f"racer{n}", str(scale(40, 400))], stdout=subprocess.PIPE, text=True)
        for n in range(8)
    ]
    said = [line.split(" ", 1) for racer in racers for line in racer.communicate()[0].splitlines()]

    assert [racer.returncode for racer in racers] == [0] * 8
    written = [(record.number, record.line.partition(": ")[2]) for record in table.campaign.records(after=34)]
    assert sorted((int(number), story) for number, story in said) == written
    assert all(
        0 <= one.total <= 12 and not (one.amount <= 0 and one.lost and one.cause == "complication")
        for one in ledger(table.campaign, "fear").changes
    )
    assert not check(table.path).problems


@posix
def test_a_disk_that_fills_midway_is_a_clear_error_and_loses_nothing(table):
    import resource

    before = table.path.read_bytes()

    def nearly_full():
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(before) + 40,) * 2)

    done = subprocess.run(
        [*DHLOG, "--log", table.path, "gain 1 fear"], preexec_fn=nearly_full, capture_output=True, text=True
    )

    assert (done.returncode, done.stdout) == (3, "")
    assert "free space" in done.stderr
    assert table.path.read_bytes() == before
    assert table.play("gain 1 fear") == 5


def test_a_failed_sync_is_not_acknowledged_or_retried(table, monkeypatch):
    before, calls = table.path.read_bytes(), []

    def failing(file):
        calls.append(file)
        raise OSError(errno.EIO, "Input/output error")

    with monkeypatch.context() as patched, pytest.raises(LogError, match="Input/output error"):
        patched.setattr(files, "sync", failing)
        table.play("gain 1 fear")

    assert (len(calls), table.path.read_bytes(), table.fear) == (1, before, 4)
    assert table.play("gain 1 fear") == 5


READ_ONLY = """
import os, sys
from dh_cli.main import run
import dh_cli.commands.table_line, dh_cli.commands.views, dh_cli.terminal.table, encodings.utf_8_sig
os.chdir(sys.argv[1])
run(["--log", "test.dhlog", "state"])
if os.getuid() == 0:
    os.setuid(65534)
print(run(["--log", "test.dhlog", "state"]), run(["--log", "test.dhlog", "gain 1 fear"]))
"""


@posix
def test_a_read_only_folder_can_be_read_and_refuses_to_be_written(table):
    folder, before = table.path.parent, table.path.read_bytes()
    for path in (*folder.iterdir(), folder):
        path.chmod(0o555)

    done = subprocess.run([sys.executable, "-c", READ_ONLY, folder], capture_output=True, text=True)

    folder.chmod(0o755)
    assert done.stdout.endswith("0 3\n")
    assert "permissions" in done.stderr
    assert table.path.read_bytes() == before


def test_a_lock_held_too_long_is_a_clear_error(table, monkeypatch):
    monkeypatch.setattr(lock, "WAIT_SECONDS", 0.05)

    with FileLock(f"{table.path}.lock"):
        with pytest.raises(LogError, match="Another program"):
            table.play("gain 1 fear")
        assert table.fear == 4

    assert table.play("gain 1 fear") == 5


def test_a_commit_past_the_limit_is_refused_whole(table, monkeypatch):
    monkeypatch.setattr(limits, "COMMIT_BYTES", 2_000)

    with pytest.raises(Refused, match="One commit"):
        table.campaign.run(["gain 1 fear"] * 100)

    assert (table.campaign.number, table.fear) == (4, 4)


def test_one_commit_holds_an_exported_campaign(tmp_path):
    generate(tmp_path / "long.dhlog", scale(1_500, 50_000))
    original, rebuilt = Campaign.open(tmp_path / "long.dhlog"), Campaign.create(tmp_path / "rebuilt.dhlog", "Bench")

    rebuilt.run(export.script(original)[1:])

    assert len(list(log.Log(rebuilt.path).read(scribe_of(rebuilt).log.start))) == 1
    assert state(Campaign.open(rebuilt.path)) == state(original)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems sync by other calls")
def test_a_new_log_is_synced_before_it_has_its_name_and_its_folder_after(tmp_path, monkeypatch):
    path, synced = tmp_path / "new.dhlog", []
    monkeypatch.setattr(os, "fdatasync", lambda file: synced.append(("file", path.exists())))
    monkeypatch.setattr(os, "fsync", lambda folder: synced.append((os.fstat(folder).st_ino, path.exists())))

    Campaign.create(path, "New")

    assert synced == [("file", False), (tmp_path.stat().st_ino, True)]
