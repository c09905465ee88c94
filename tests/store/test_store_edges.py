"""Edges of the store: corrections to lines that are folded away, stale snapshots, and files changed while open."""

import gc
import os

import pytest

from dh_events import Campaign, LogError, limits
from dh_events.store import files, frames, snapshot, timeline_cache
from dh_events.store.log import Log
from dh_events.upkeep.check import check
from dh_projections import state


def wait(table, lines):
    table.play(*["note: time passes"] * lines)


@pytest.fixture
def short(table, monkeypatch):
    """The table, with a reader that holds only ten records. It writes no snapshot."""
    monkeypatch.setattr(limits, "REACH", 10)
    table.campaign = Campaign.open(table.path)
    return table


@pytest.fixture
def cached(short, monkeypatch):
    """The same, with a snapshot every five records."""
    monkeypatch.setattr(timeline_cache, "SNAPSHOT_EVERY", 5)
    return short


@pytest.mark.parametrize("after", [0, 12])
@pytest.mark.parametrize("before", [0, 8, 9, 10, 11, 25])
@pytest.mark.parametrize(("correction", "fear"), [("amend 5 3", 7), ("undo 5", 4), ("insert after 5 gain 3 fear", 8)])
def test_a_correction_counts_however_far_back_its_line_is(short, correction, fear, before, after):
    short.play("gain 1 fear")
    wait(short, before)
    short.play(correction)
    wait(short, after)

    assert state(Campaign.open(short.path)).fear == fear


@pytest.mark.parametrize(("steps", "fear"), [(["undo"], 5), (["undo", "redo"], 7)])
def test_stepping_over_a_correction_of_an_old_line_counts(short, steps, fear):
    short.play("gain 1 fear")
    wait(short, 15)

    short.play("amend 5 3", *steps)

    assert state(Campaign.open(short.path)).fear == fear


@pytest.mark.parametrize("lines", [7, 8, 9])
def test_a_line_inserted_before_the_first_counts_once_whatever_the_length_of_the_log(empty, monkeypatch, lines):
    monkeypatch.setattr(limits, "REACH", 10)
    empty.play("gain 1 fear", "insert after 0 gain 2 fear")
    wait(empty, lines)

    assert state(Campaign.open(empty.path)).fear == 3


@pytest.mark.parametrize("lines", [1, 25])
def test_the_table_as_seen_leaves_out_a_later_correction_of_an_old_line(short, lines):
    short.play("gain 1 fear")
    wait(short, lines)
    corrected = short.play("amend 5 3")

    seen = [state(Campaign.open(short.path), at, as_seen=True).fear for at in (4, 5, corrected - 1, corrected)]

    assert seen == [4, 5, 5, 7]


def test_the_table_as_seen_long_ago_holds_nothing_played_since(short):
    short.play(*["gain 1 fear"] * 5)
    wait(short, 20)

    assert state(Campaign.open(short.path), 6, as_seen=True).fear == 6


def test_a_reader_sees_another_writer_correct_a_line_that_it_has_folded_away(short):
    short.play("gain 1 fear")
    wait(short, 20)
    reader = Campaign.open(short.path)

    short.play("amend 5 3")

    assert state(reader).fear == 7


def test_a_correction_behind_the_snapshot_renews_it(cached):
    cached.play("gain 1 fear")
    wait(cached, 20)

    cached.play("amend 5 3")

    assert snapshot.read(Log(cached.path)).base.fear == 7
    assert state(Campaign.open(cached.path)).fear == 7


def test_an_ordinary_line_does_not_rewrite_the_snapshot(cached):
    wait(cached, 21)
    path = snapshot.path_of(Log(cached.path))
    before = path.read_bytes()

    cached.play("gain 1 fear", "amend 26 2")

    assert path.read_bytes() == before


@pytest.mark.parametrize("step", [-1, 1], ids=["newer", "older"])
def test_a_snapshot_from_another_version_is_not_used(cached, monkeypatch, step):
    wait(cached, 21)
    assert check(cached.path).snapshot == "good"

    monkeypatch.setattr(snapshot, "FOLD_VERSION", snapshot.FOLD_VERSION + step)

    assert check(cached.path).snapshot == "unused"


def test_a_snapshot_is_not_used_for_a_log_put_back_from_an_older_copy(cached):
    older = cached.path.read_bytes()
    cached.play("gain 1 fear")
    wait(cached, 20)

    cached.path.write_bytes(older)

    assert state(Campaign.open(cached.path)).fear == 4


def test_a_log_cut_short_while_open_is_refused_and_left_alone(table):
    older = table.path.read_bytes()
    table.play("gain 1 fear")
    table.path.write_bytes(older)

    with pytest.raises(LogError, match="replaced or cut short"):
        table.play("gain 1 fear")

    assert table.path.read_bytes() == older


def test_a_log_swapped_between_reading_and_appending_is_not_written_to(table, tmp_path):
    log = Log(table.path)
    list(log.read(log.start))
    (copy := tmp_path / "copy.dhlog").write_bytes(before := table.path.read_bytes())
    copy.replace(table.path)

    with log.locked(), pytest.raises(LogError, match="did not take its lock"):
        log.append([])

    assert table.path.read_bytes() == before


def test_a_missing_log_is_not_called_the_wrong_kind_of_file(tmp_path):
    with pytest.raises(LogError, match="There is no campaign at"):
        Campaign.open(tmp_path / "missing.dhlog")


def test_a_folder_is_not_a_campaign(tmp_path):
    with pytest.raises(LogError, match="is not a dh-events campaign"):
        Campaign.open(tmp_path)


def test_a_log_that_cannot_be_created_is_a_clear_error(tmp_path):
    (tmp_path / "file").touch()

    with pytest.raises(LogError, match="Cannot write"):
        Campaign.create(tmp_path / "file" / "new.dhlog", "New")


@pytest.mark.skipif(os.name != "posix", reason="needs permission bits")
def test_a_new_log_is_not_executable(empty):
    assert not empty.path.stat().st_mode & 0o111


def test_a_whole_file_does_not_replace_another_unless_asked(tmp_path):
    (path := tmp_path / "kept").write_bytes(b"old")

    with pytest.raises(FileExistsError):
        files.write_whole(path, b"new")

    assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"old", [path])


def test_a_write_that_never_finished_is_not_called_damage(table):
    table.path.write_bytes(table.path.read_bytes() + frames.frame(b"never answered")[:-3])
    campaign = Campaign.open(table.path)

    campaign.do("gain 1 fear")

    assert campaign.warnings == ()


def test_salvage_passes_over_a_frame_inside_another_and_goes_on():
    outer = frames.frame(b"a line that holds " + frames.frame(b""))

    assert [offset for offset, _ in frames.salvage(outer + frames.frame(b"next"))] == [0, len(outer)]


def test_opening_a_log_leaves_garbage_collection_on(table):
    gc.enable()

    Campaign.open(table.path)

    assert gc.isenabled()
