"""What a program that holds a campaign can count on."""

import pickle
import subprocess
import sys
from datetime import datetime, timedelta, timezone

import pytest
import structlog
from structlog.testing import capture_logs

from dh_events import Campaign, LogError, events
from dh_events.events.base import EVENTS, Shown, audience_of, event
from dh_events.state.evolve import APPLY


def test_the_clock_and_the_dice_can_be_passed_in(table):
    evening = datetime(2026, 3, 14, 20, 30, tzinfo=timezone(timedelta(hours=-5)))
    faces = iter([9, 4])
    campaign = Campaign.open(table.path, clock=lambda: evening, dice=lambda sides: next(faces))

    receipt = campaign.do("roll isra agility")

    assert receipt.record.time.isoformat() == "2026-03-14T20:30:00-05:00"
    assert next(one.total for one in receipt.events if isinstance(one, events.DualityRolled)) == 15


def test_dice_that_give_an_impossible_face_write_nothing(table):
    with pytest.raises(ValueError, match="13 for a d12"):
        Campaign.open(table.path, dice=lambda sides: 13).do("roll isra agility")

    assert table.campaign.number == 4


def test_diagnostics_go_where_the_program_has_configured_structlog(table):
    with capture_logs() as logged:
        table.play("amend 4 5")
    structlog.reset_defaults()

    assert [one["event"] for one in logged] == ["corrected", "committed"]


def test_a_program_that_has_not_configured_structlog_hears_nothing(table):
    program = f"import structlog, dh_events; dh_events.Campaign.open({str(table.path)!r}).do('gain 1 fear')"

    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)

    assert ran.stdout + ran.stderr == b""


@pytest.mark.parametrize("line", ["roll isar 14 fear", "spend 9 fear", "undo 1"])
def test_an_error_survives_pickling(table, line):
    table.play("roll isra 14 fear")
    error = table.refuses(line)

    copy = pickle.loads(pickle.dumps(error))

    assert (type(copy), str(copy), vars(copy)) == (type(error), str(error), vars(error))


def test_a_log_error_survives_pickling(tmp_path):
    with pytest.raises(LogError) as raised:
        Campaign.open(tmp_path / "none.dhlog")

    assert pickle.loads(pickle.dumps(raised.value)).to_json() == raised.value.to_json()


def test_every_kind_of_event_is_public_and_says_what_it_does_to_the_table():
    assert set(EVENTS.values()) == set(APPLY)
    assert {kind.__name__ for kind in EVENTS.values()} <= set(events.__all__)


def test_an_event_that_declares_no_audience_is_the_gms():
    assert audience_of(events.BlockLearned) is Shown.TO_GM


def test_a_tag_cannot_be_declared_twice():
    with pytest.raises(ValueError, match="DualityRolled"):
        event("duality")(type("Another", (events.Event,), {}))
