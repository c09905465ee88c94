"""The engine's dialogue, as the shell, the prompt and the web hold it."""

from dh_events import Campaign
from dh_events.application.dialogue import Dialogue
from dh_projections.narration.narrate import changes_later_play


def dialogue_with(campaign: Campaign) -> Dialogue:
    """The dialogue about this campaign's lines."""
    return Dialogue(campaign, changes_later_play)
