"""An exported script is played before it is written."""

from unittest.mock import patch

import pytest

from dh_events import Campaign, Refused, limits
from dh_events.application.scribe import new_header
from dh_events.rules.harm import severity
from dh_events.rules.switches import DEFAULTS
from dh_events.store import log
from dh_events.upkeep.export import script
from tests.store.test_damage import with_record


def test_a_line_that_is_no_longer_read_is_named(table):
    with_record(table.path, {"line": "flibber the gibbet"})

    with pytest.raises(Refused, match=r"#5 \(`flibber the gibbet`\) would not be taken.*jsonl"):
        script(table.campaign)


def test_a_line_whose_rule_has_changed_is_named(table):
    with patch.object(severity, "hp_for", lambda amount, thresholds, massive: 3):
        table.play("damage warden 1")

    with pytest.raises(Refused, match=r"#5 \(`damage warden 1`\) would not do what it did"):
        script(table.campaign)


def test_a_script_too_long_to_run_is_not_written(table, monkeypatch):
    monkeypatch.setattr(limits, "SCRIPT_LINES", 4)

    with pytest.raises(Refused, match="longer than a script"):
        script(table.campaign)


def test_a_default_that_has_changed_does_not_stop_an_export(tmp_path):
    log.create(tmp_path / "old.dhlog", new_header("Old", DEFAULTS | {"features": "off"}))
    campaign = Campaign.open(tmp_path / "old.dhlog")
    campaign.do("gain 1 fear")

    assert script(campaign)[-1] == "gain 1 fear"
