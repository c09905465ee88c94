"""What other systems do, as simulated errors, and output that cannot be written."""

import errno
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest

from dh_cli.context import file_name
from dh_cli.web.stream import STREAMS_A_SEAT
from dh_events import Campaign, LogError
from dh_events.application.tokens import Tokens
from dh_events.store import files, log
from dh_projections import state
from tests.support import DHLOG, ROOT, dhlog


def failing(code, times=10**9, then=None):
    left = iter(range(times))

    def call(*arguments, **options):
        if next(left, None) is None:
            return then(*arguments, **options)
        raise OSError(code, os.strerror(code))

    return call


@pytest.mark.parametrize("code", [errno.ENOTSUP, errno.ENOTTY])
def test_a_mac_writes_to_a_network_volume(table, monkeypatch, code):
    fcntl = pytest.importorskip("fcntl")
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "fcntl", failing(code))
    table.play("gain 1 fear")

    monkeypatch.setattr(fcntl, "fcntl", failing(errno.EIO))
    with pytest.raises(LogError):
        table.play("gain 1 fear")
    assert table.fear == 5


def test_windows_replaces_a_file_once_its_reader_has_let_go(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "replace", failing(errno.EACCES, 3, Path.replace))
    monkeypatch.setattr(sys, "platform", "win32")

    files.write_whole(tmp_path / "seats", b"new", replace=True)

    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"new"]


def test_seats_that_cannot_be_read_are_not_written_again_empty(table, monkeypatch):
    tokens = Tokens(table.campaign)
    token = tokens.token("gm")
    with monkeypatch.context() as patch, pytest.raises(LogError):
        patch.setattr(Path, "read_bytes", failing(errno.EIO))
        tokens.token("table")

    assert tokens.seat_of(token) == "gm"


@pytest.mark.parametrize(("name", "file"), [("Con", "con-1"), ("LPT1", "lpt1-1"), ("Conquest", "conquest")])
def test_no_campaign_is_named_after_a_device(name, file):
    assert file_name(name) == f"{file}.dhlog"


def test_a_star_is_expanded_where_the_shell_has_not(table):
    imported = dhlog("import", ROOT / "tests/importers/files/librar*.json", log=table.path)

    assert imported.stdout.startswith("#5 Imported")


def test_an_export_that_is_written_to_a_file_restores(bell, tmp_path):
    bell.do("note: Ærendel’s 鐘")
    dhlog("export", "--to", tmp_path / "bell.dh", log=bell.path)

    dhlog("run", tmp_path / "bell.dh", log=tmp_path / "again" / "bell.dhlog")

    assert state(Campaign.open(tmp_path / "again" / "bell.dhlog")) == state(bell)


def test_a_script_from_powershell_is_refused_with_the_way_round(table, tmp_path):
    (tmp_path / "night.dh").write_text("gain 1 fear", encoding="utf-16")

    assert "--to FILE" in dhlog("run", tmp_path / "night.dh", log=table.path).stderr


@pytest.mark.parametrize(
    ("command", "file", "start"),
    [
        ("stats", "a.csv", b"\xef\xbb\xbf"),
        ("stats", "a.html", b"<!doctype"),
        ("recap", "a.md", b"# "),
        ("recap", "a.html", b"<!doctype"),
        ("recap", "a.json", b"{"),
        ("export", "a.jsonl", b'{"magic"'),
    ],
)
def test_a_file_is_written_in_the_format_that_its_name_says(bell, tmp_path, command, file, start):
    assert dhlog(command, "--to", tmp_path / file, log=bell.path).stdout.startswith("Wrote")
    assert (tmp_path / file).read_bytes().lower().startswith(start)


@pytest.mark.skipif(not Path("/dev/full").exists() or sys.platform == "win32", reason="it needs a disk that is full")
@pytest.mark.parametrize(
    ("words", "said", "number"),
    [
        (["roll isra 9 hope"], "recorded all the same, as #5", 5),
        (["roll isra 9 hope", "--json"], "recorded all the same, as #5", 5),
        (["roll nobody 9 hope", "--json"], "No line was recorded", 4),
        (["export"], "No line was recorded", 4),
    ],
)
def test_output_that_fails_says_whether_the_line_was_recorded(table, words, said, number):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*DHLOG, "--log", table.path, *words], stdout=full, stderr=subprocess.PIPE, text=True)

    assert (done.returncode, said in done.stderr, table.campaign.number) == (3, True, number)
    assert len(done.stderr.splitlines()) == 2


def test_a_write_that_fails_part_of_the_way_leaves_the_old_file(tmp_path):
    def pieces():
        yield b"half"
        raise OSError(errno.ENOSPC, "full")

    (tmp_path / "recap.md").write_bytes(b"old")
    with pytest.raises(OSError, match="full"):
        files.write_whole(tmp_path / "recap.md", pieces(), replace=True)

    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


def test_abandoned_temporary_files_are_cleared_away(table):
    old, fresh, theirs = (
        table.path.with_name(f".test.dhlog.{end}") for end in ("snapshot.0a1b2c3d", "0a1b2c3e", "swp")
    )
    for path in (old, fresh, theirs):
        path.touch()
    for path in (old, theirs):
        os.utime(path, (time.time() - 3600,) * 2)

    dhlog("gain 1 fear", log=table.path)

    assert [path.exists() for path in (old, fresh, theirs)] == [False, True, True]


def test_the_cap_on_streams_holds_under_a_race(server):
    headers, many = {"Authorization": f"Bearer {server.table}"}, STREAMS_A_SEAT * 2
    client = httpx.Client(base_url=server.url, headers=headers, trust_env=False, timeout=30)
    with client, ExitStack() as streams, ThreadPoolExecutor(many) as pool:
        opened = pool.map(lambda _: streams.enter_context(client.stream("GET", "/api/v1/events")), range(many))

        assert sorted(stream.status_code for stream in opened) == [200] * STREAMS_A_SEAT + [429] * STREAMS_A_SEAT


@pytest.mark.parametrize(("owner", "name"), [(Path, "open"), (log, "FileIO"), (os, "open")])
def test_windows_waits_out_a_brief_sharing_violation(table, monkeypatch, owner, name):
    monkeypatch.setattr(owner, name, failing(errno.EACCES, 3, getattr(owner, name)))
    monkeypatch.setattr(sys, "platform", "win32")

    assert Campaign.open(table.path).do("gain 1 fear").number == 5
