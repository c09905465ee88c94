"""What the engine says that a line would do, so that no cue or pad works it out for itself."""

from dh_events import Campaign, CampaignError, Receipt
from dh_events.application.dialogue import throws_dice
from dh_events.application.values import comparisons_of
from dh_events.events.ids import Id
from dh_events.state import Creature


def trial_of(campaign: Campaign, line: str) -> Receipt | None:
    """Its preview, or None if it would be refused."""
    try:
        return campaign.do(line, preview=True)
    except CampaignError:
        return None


def left_by_trial(trial: Receipt | None, who: Id) -> Creature | None:
    """A creature as the line would leave it, or None if that hangs on dice."""
    return None if trial is None or throws_dice(trial) else comparisons_of(trial)[-1].after.creatures.get(who)
