"""Cut and corrupted logs."""

import pickle

import msgpack
import pytest

from dh_events import Campaign, LogError, limits
from dh_events.application.campaign import scribe_of
from dh_events.store import frames, packing, snapshot, timeline_cache
from dh_events.upkeep.check import check
from dh_events.upkeep.repair import repair
from dh_projections import history, state
from tests.support import dhlog, scale

LINES = ("pc add Isra hp 6", "roll isra 9 fear", "spend 2 fear", "amend 2 12", "note: the end")


@pytest.fixture
def small(empty):
    """The log's bytes, where each frame ends, and the state there."""
    ends, states = [empty.path.stat().st_size], [empty.state]
    for line in LINES:
        empty.play(line)
        ends.append(empty.path.stat().st_size)
        states.append(empty.state)
    return empty.path.read_bytes(), ends, states


def flipped(data, byte, bit=0):
    return data[:byte] + bytes([data[byte] ^ 1 << bit]) + data[byte + 1 :]


def test_plain_msgpack_reads_a_log_to_its_end(bell):
    unpacker = msgpack.Unpacker()
    unpacker.feed(data := bell.path.read_bytes())

    header, *commits = [msgpack.unpackb(payload) for _, _, payload in unpacker]

    assert (unpacker.tell(), header["name"]) == (len(data), "The Drowned Bell")
    assert [record["n"] for commit in commits for record in commit] == list(range(1, bell.number + 1))


def test_the_file_only_grows(table):
    for line in ("roll isra 9 fear", "undo", "redo", "amend 5 hope", "undo 1 --drop all"):
        before = table.path.read_bytes()
        table.play(line)
        assert table.path.read_bytes().startswith(before)


def test_a_log_cut_at_any_byte_is_a_correct_prefix(small, tmp_path):
    data, ends, states = small
    for size in range(0, len(data), scale(7, 1)):
        (path := tmp_path / f"{size}.dhlog").write_bytes(data[:size])
        whole = sum(end <= size for end in ends) - 1
        if whole < 0:
            with pytest.raises(LogError):
                Campaign.open(path)
            assert path.read_bytes() == data[:size]
            continue
        campaign = Campaign.open(path)
        assert state(campaign) == states[whole]
        assert campaign.do("gain 1 fear").number == whole + 1
        assert path.read_bytes().startswith(data[: ends[whole]])
        assert (
            b"".join(aside.read_bytes() for aside in tmp_path.glob(f"{size}.dhlog.torn*")) == data[ends[whole] : size]
        )


def test_no_flipped_bit_gives_a_wrong_state_or_destroys_a_record(small, tmp_path):
    data, ends, states = small
    path = tmp_path / "flipped.dhlog"
    for bit in range(0, len(data) * 8, scale(13, 1)):
        path.write_bytes(damaged := flipped(data, *divmod(bit, 8)))
        if bit // 8 < ends[-2]:
            with pytest.raises(LogError, match="damaged at byte"):
                Campaign(path).do("gain 1 fear")
            assert path.read_bytes() == damaged
        else:
            assert state(campaign := Campaign.open(path)) == states[-2]
            assert campaign.warnings


def test_a_damaged_last_line_stops_play_and_comes_back_from_the_backup(small, empty):
    data, _, _ = small
    empty.path.write_bytes(flipped(data, len(data) - 3))

    assert dhlog("gain 1 fear", log=empty.path).returncode == 3
    dhlog("restore", log=empty.path)

    assert empty.path.read_bytes() == data


def test_a_damaged_last_frame_is_set_aside_and_the_user_is_told(small, empty):
    data, ends, _ = small
    empty.path.write_bytes(damaged := flipped(data, len(data) - 3))
    dhlog("restore", "--accept", log=empty.path)

    done = dhlog("gain 1 fear", log=empty.path)

    assert (done.returncode, done.stdout[:2]) == (0, "#5")
    assert "damaged" in done.stderr
    assert [aside.read_bytes() for aside in empty.path.parent.glob("*.damaged-*")] == [damaged[ends[-2] :]]


def test_repair_says_what_is_missing_and_amending_puts_it_back(small, empty, tmp_path):
    data, ends, states = small
    empty.path.write_bytes(damaged := flipped(data, ends[0] + 30))

    done = dhlog("repair", "--to", tmp_path / "new.dhlog", log=empty.path)

    assert "Missing: #1." in done.stdout
    assert empty.path.read_bytes() == damaged
    assert not check(tmp_path / "new.dhlog").problems
    repaired = Campaign.open(tmp_path / "new.dhlog")
    repaired.do(f"amend 1 {LINES[0]}")
    assert repaired.actions()[0].line == LINES[0]
    assert (state(repaired).fear, state(repaired).pcs) == (states[-1].fear, states[-1].pcs)


def test_repair_salvages_around_any_damaged_frame(bell, tmp_path):
    source = Campaign.create(tmp_path / "source.dhlog", "Source")
    starts = [0]
    for record in bell.records():
        starts.append(source.path.stat().st_size)
        source.do(record.line)
    data = source.path.read_bytes()
    for number, start in enumerate(starts[:-1]):
        source.path.write_bytes(flipped(data, start + 20))

        found = repair(source.path, into := tmp_path / f"{number}.dhlog")

        assert (found.lost, found.header_lost, found.records) == ([number] * bool(number), not number, bell.number)
        assert not check(into).problems
        assert history(Campaign.open(into), "all").actions


def test_repair_does_not_let_a_bare_undo_land_on_another_line(table, tmp_path):
    table.play("roll isra 14 hope", "countdown add Climb 3")
    start = table.path.stat().st_size
    table.play("undo", "note: a", "undo", "undo")
    table.path.write_bytes(flipped(table.path.read_bytes(), start + 20))
    table.path.chmod(0o600)

    repair(table.path, into := tmp_path / "new.dhlog")

    assert state(Campaign.open(into)).pcs["Isra"].hope == 2
    assert into.stat().st_mode == table.path.stat().st_mode


def with_record(path, change):
    """Appends a well-framed record that this version would not have written."""
    record = {"n": Campaign.open(path).number + 1, "at": 0, "tz": 0, "line": "x", "intent": {"t": "note"}, "events": []}
    path.write_bytes(path.read_bytes() + frames.frame(packing.pack([record | change])))


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"events": [{"t": "moon"}]}, "`moon`"),
        ({"kind": "merge"}, "`merge`"),
        ({"status": "paused"}, "`paused`"),
        ({"events": [{"t": "fear+", "amount": "x", "cause": "x"}]}, "cannot be read"),
        ({"n": 99}, "record 99"),
        ({"events": 7}, "cannot be read"),
    ],
)
def test_what_this_version_does_not_know_is_refused_by_name(table, change, said):
    with_record(table.path, change)

    with pytest.raises(LogError, match=said):
        Campaign.open(table.path)


def test_check_finds_a_number_out_of_range(table):
    assert dhlog("check", log=table.path).returncode == 0
    with_record(table.path, {"events": [{"t": "fear+", "amount": 20, "cause": "x"}]})

    done = dhlog("check", log=table.path)

    assert done.returncode == 3
    assert "After #5, Fear is 24." in done.stdout


@pytest.fixture
def cached(table, monkeypatch):
    monkeypatch.setattr(limits, "REACH", 10)
    monkeypatch.setattr(timeline_cache, "SNAPSHOT_EVERY", 5)
    table.campaign = Campaign.open(table.path)
    table.play(*["roll isra 9 fear", "spend 1 fear"] * 15)
    return snapshot.path_of(scribe_of(table.campaign).log)


@pytest.mark.parametrize(
    "harm", [lambda data: b"", lambda data: data[:-1], lambda data: flipped(data, 99)], ids=["empty", "cut", "flipped"]
)
def test_a_damaged_snapshot_changes_nothing(table, cached, harm):
    assert check(table.path).snapshot == "good"
    cached.write_bytes(harm(cached.read_bytes()))

    assert check(table.path).snapshot == "unused"
    assert state(Campaign.open(table.path)) == table.state


def test_a_snapshot_does_not_hide_damage_to_the_log(table, cached):
    table.path.write_bytes(flipped(table.path.read_bytes(), 700))

    with pytest.raises(LogError, match="damaged at byte"):
        Campaign.open(table.path)


def test_check_finds_a_snapshot_that_disagrees(table, cached):
    saved = snapshot.read(scribe_of(table.campaign).log)
    saved.base.fear += 1
    snapshot.write(scribe_of(table.campaign).log, saved)

    assert check(table.path).snapshot == "wrong"


def test_a_bad_frame_survives_pickling():
    bad = pickle.loads(pickle.dumps(frames.BadFrame(frames.Fault.TORN, offset=40)))

    assert bad.kind is frames.Fault.TORN
    assert bad.offset == 40
