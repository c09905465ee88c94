"""An error, as a player may hear it."""

from copy import copy

from dh_events import CampaignError, LogError


def for_players(error: CampaignError) -> CampaignError:
    """They are not told of the GM's files, or advised to use `force`."""
    if isinstance(error, LogError):
        return LogError(error.code, "The log cannot be read or written just now.", "Tell the GM.")
    told = copy(error)
    if error.forceable:
        told.hint = "Ask the GM."
    return told
