"""The first line after the set-up is #5."""

import pytest

from dh_events.application.dialogue import Dialogue, NeedsChoice, Recorded, Refusal, Submission
from dh_events.application.incoming import Manner
from dh_events.remedies import Fix, Remedy
from dh_projections.narration.narrate import changes_later_play


@pytest.fixture
def submit(table):
    dialogue = Dialogue(table.campaign, changes_later_play)
    return lambda text, **choices: dialogue.submit(Submission(text, **choices))


def test_a_correction_that_changes_nothing_later_is_recorded_at_once(table, submit):
    table.play("roll isra 14 fear")

    assert isinstance(submit("amend 5 hope", review=True), NeedsChoice)
    assert isinstance(submit("amend 5 hope"), Recorded)


def test_one_that_changes_later_play_waits_to_be_confirmed(table, submit):
    table.play("roll isra 14 fear", "attack warden isra 16 damage 10")

    choice = submit("amend 5 hope")
    assert (type(choice), table.campaign.number) == (NeedsChoice, 6)

    assert submit("amend 5 hope", confirmed=True, seen=choice.seen).receipt.number == 7


def test_confirming_does_not_settle_a_conflict(table, submit):
    table.play("spend 4 fear")

    assert [one.number for one in submit("amend 4 2", confirmed=True).preview.conflicts] == [5]
    assert isinstance(submit("amend 4 2", drop=(5,), confirmed=True), Recorded)
    assert table.fear == 2


def test_a_confirmation_is_stale_once_the_log_has_moved_on(table, submit):
    table.play("roll isra 14 fear", "attack warden isra 16 damage 10")
    choice = submit("amend 5 hope")
    table.play("gain 1 fear")

    assert submit("amend 5 hope", confirmed=True, seen=choice.seen).error.code == "stale"


def test_a_follow_up_that_unsettles_later_play_needs_a_choice(table, submit):
    table.play("attack isra warden 16 fear", "attack warden isra 16 damage 3")

    assert [one.number for one in submit("damage warden 5 hp").preview.conflicts] == [6]


def test_a_refusal_says_what_would_mend_it_and_how_to_force_it(submit):
    refusal = submit("spend isra 5 hope: all of it", manner=Manner.STRICT)

    assert refusal.forced == "spend isra 5 hope force: all of it"
    assert refusal.error.remedy == Remedy(Fix.ASK_WHY, "Isra", "hope")


@pytest.mark.parametrize(("text", "seat"), [("spend isra 5 hope", "isra"), ("set fear 13", "gm")])
def test_nothing_is_offered_to_force_where_forcing_would_not_help(submit, text, seat):
    refusal = submit(text, seat=seat, manner=Manner.STRICT)

    assert (type(refusal), refusal.forced) == (Refusal, None)
