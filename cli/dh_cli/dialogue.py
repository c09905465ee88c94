"""The engine's dialogue and its asking for consent, with what the projections lend them."""

from dh_events import Campaign
from dh_events.application.consent import Consent
from dh_events.application.dialogue import Dialogue
from dh_projections.narration.narrate import changes_later_play
from dh_projections.narration.requests import request_in_words


def dialogue_with(campaign: Campaign, previewer: Campaign | None = None) -> Dialogue:
    """The dialogue about this campaign's lines."""
    return Dialogue(campaign, changes_later_play, previewer)


def consent_in(campaign: Campaign, previewer: Campaign | None = None) -> Consent:
    """The same, for front ends that seat players."""
    return Consent(campaign, dialogue_with(campaign, previewer), request_in_words)
