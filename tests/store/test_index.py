"""Old sessions are read and mended through a window, and come out as they do from the whole log."""

import random
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from dh_events import Campaign, CampaignError
from dh_events.application.campaign import scribe_of, view_of
from dh_events.application.scribe import new_header
from dh_events.rules.switches import DEFAULTS
from dh_events.store import backlog, log
from dh_events.upkeep.check import check
from dh_projections import history, recap, state
from tests.bench.campaigns import generate
from tests.history import retyping


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    path = tmp_path_factory.mktemp("long") / "long.dhlog"
    generate(path, 3_000)
    return path


@pytest.fixture
def path(generated, tmp_path):
    return Campaign.open(shutil.copy(generated, tmp_path)).path


@pytest.fixture
def whole(generated, tmp_path):
    (tmp_path / "whole").mkdir()
    campaign = Campaign.open(shutil.copy(generated, tmp_path / "whole"))
    campaign.actions()
    return campaign


def forbid_a_full_read(monkeypatch):
    monkeypatch.setattr(backlog, "fold_before", lambda *_, **__: pytest.fail("the whole log was read"))


def test_old_sessions_are_read_without_the_rest(path, whole, monkeypatch):
    forbid_a_full_read(monkeypatch)

    for session in (1, 5, range(3, 5)):
        assert recap(Campaign.open(path), session, audience="gm") == recap(whole, session, audience="gm")
        assert history(Campaign.open(path), session) == history(whole, session)
    assert state(Campaign.open(path), 100) == state(whole, 100)


def test_a_correction_that_dies_out_is_made_without_the_rest(path, whole, monkeypatch):
    number = next(one.number for one in whole.actions() if one.line.startswith("roll") and " hope vs" in one.line)
    watcher = Campaign.open(path)
    recap(watcher, 5)
    forbid_a_full_read(monkeypatch)

    for line in (f"amend {number} fear --keep all", "undo", "redo", "gain 1 fear force"):
        assert Campaign.open(path).do(line).record.revisions == whole.do(line).record.revisions
        assert (state(watcher), recap(watcher, 1), recap(watcher, 5)) == (
            state(whole),
            recap(whole, 1),
            recap(whole, 5),
        )
    monkeypatch.undo()
    assert check(path).snapshot == "good"


def test_a_correction_that_lasts_reaches_the_present_and_the_sessions_between(path, whole):
    recap(Campaign.open(path), 6)

    for campaign in (Campaign.open(path), whole):
        campaign.do("insert after 5 pc add Quill hp 4 --keep all")

    assert state(Campaign.open(path)) == state(whole)
    assert recap(Campaign.open(path), 6) == recap(whole, 6)


@pytest.mark.parametrize("harm", [lambda data: data[:-9], lambda data: data[:99] + b"?" + data[100:], lambda _: b""])
def test_a_damaged_index_changes_nothing(path, whole, harm):
    recap(Campaign.open(path), 5)
    index = path.with_name(f"{path.name}.index")
    index.write_bytes(harm(index.read_bytes()))

    assert recap(Campaign.open(path), 5) == recap(whole, 5)


def test_a_log_that_is_one_commit_is_read_by_strides_too(tmp_path):
    campaign = Campaign.create(tmp_path / "script.dhlog", "Script")
    campaign.run([line for fear in range(700) for line in ("session start", f"set fear {fear % 12}", "note: on")])

    again = Campaign.open(campaign.path)

    assert (state(again, 3 * 200 + 2).fear, recap(again, 300).resume.fear) == (200 % 12, 299 % 12)
    assert view_of(again).read(lambda timeline: timeline.first) > 1


def test_long_work_shows_on_the_gms_screen_and_holds_up_no_other(table, server):
    with ThreadPoolExecutor() as pool, scribe_of(table.campaign).log.locked():
        waiting = pool.submit(server.post, "gain 1 fear", server.gm)
        while not server.get("/ui/screen", server.gm).headers["Working"]:
            assert server.get("/ui/screen", server.table).status_code == 200
            assert not waiting.done()
            time.sleep(0.05)

    assert waiting.result().status_code == 200


def test_every_kind_of_line_is_folded_as_it_was_played(tmp_path):
    played = retyping.random_game(3)
    dice = random.Random(3)
    while played.last < 1_400:
        with suppress(CampaignError, retyping.CannotRetype):
            retyping.enter(
                played, retyping.a_line(dice, (retyping.LINES, retyping.OWN), played.last), drop=["all"], exact=True
            )
    log.create(tmp_path / "rich.dhlog", new_header("Rich", DEFAULTS), played.records)

    view = view_of(Campaign.open(tmp_path / "rich.dhlog"))

    assert view.table() == played.head
    assert view.read_at(550, lambda past: past.table_before(past.index((550,)))) == played.table_before(
        played.index((550,))
    )
    assert check(tmp_path / "rich.dhlog").problems == []
