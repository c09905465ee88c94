"""An error, as a player may hear it."""

from copy import copy

from dh_events import CampaignError, LogError
from dh_events.remedies import Fix


def for_players(error: CampaignError) -> CampaignError:
    """They are not told of the GM's files, or advised to use `force` or to edit a sheet."""
    if isinstance(error, LogError):
        return LogError(error.code, "The log cannot be read or written just now.", "Tell the GM.")
    told = copy(error)
    if error.forceable or (error.remedy and error.remedy.fix in (Fix.ADD_TO_PC, Fix.ADD_TO_FOE)):
        told.hint = "Ask the GM."
    return told
