"""One player's line waits for another's consent, whichever front end sent it."""

import pytest

from dh_cli.dialogue import consent_in
from dh_cli.pending.cues import cues_for
from dh_events import Campaign, Refused
from dh_events.application import desk
from dh_events.application.dialogue import Submission
from tests.support import dhlog

ISRA, ODO = "1.0", "2.0"


@pytest.fixture
def ask(table):
    return consent_in(table.campaign).submit(Submission("roll isra 14 hope help odo", seat=ISRA, key="a")).ask


def told_to(seat, table):
    return [cue.text for cue in cues_for(Campaign.open(table.path), seat)]


def test_it_is_recorded_once_they_agree_and_the_sender_hears(table, ask):
    assert (table.campaign.number, told_to(ODO, table)) == (4, ["Isra asks you"])

    consent_in(Campaign.open(table.path)).agree(ask.id, ODO)

    assert (table.pc("Odo").hope, told_to(ISRA, table)) == (1, ["Odo agreed, and it is recorded"])
    consent_in(table.campaign).dismiss(ask.id, ISRA)
    assert told_to(ISRA, table) == []


def test_the_sender_hears_that_it_no_longer_fits(table, ask):
    table.play("spend odo 2 hope")

    consent_in(table.campaign).agree(ask.id, ODO)

    assert told_to(ISRA, table)[0].startswith("Odo agreed, but it no longer fits. Odo has 0 Hope")


def test_it_lapses(table, ask, monkeypatch):
    monkeypatch.setattr(desk, "SECONDS_TO_AGREE", -1)

    assert (told_to(ISRA, table), told_to(ODO, table)) == (["Odo did not answer, so nothing is recorded"], [])


def test_the_sender_cannot_agree_for_them(table, ask):
    with pytest.raises(Refused, match="another seat's"):
        consent_in(table.campaign).agree(ask.id, ISRA)


def test_the_shell_lists_what_waits_and_answers_a_request(table, ask):
    table.play("attack warden odo 15")

    listed = dhlog("pending", log=table.path).stdout

    assert f"pending --agree {ask.id}" in listed
    assert "damage Odo on 5 …" in listed
    assert "The GM said no" in dhlog("pending", "--refuse", ask.id, log=table.path).stdout


def test_withdrawing_too_late_still_tells_the_sender(table, ask):
    consent_in(table.campaign).agree(ask.id, ODO)

    consent_in(table.campaign).withdraw(ask.id, ISRA)

    assert told_to(ISRA, table) == ["Odo agreed, and it is recorded"]
