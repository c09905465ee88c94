"""The engine's dialogue, as the shell, the prompt and the web hold it."""

from dh_events import Campaign, Receipt
from dh_events.application.dialogue import Dialogue
from dh_projections import narrate


def dialogue_with(campaign: Campaign) -> Dialogue:
    """The dialogue about this campaign's lines."""
    return Dialogue(campaign, changes_later_play)


def changes_later_play(receipt: Receipt) -> bool:
    """Whether a receipt would show a change to an action that its line did not name."""
    return any(not revised.aimed for revised in narrate(receipt).revised)
