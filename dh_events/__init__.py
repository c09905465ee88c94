"""An event-sourced session log. Daggerheart™ Compatible, unofficial and non-commercial.

Only the names here are public. `dh_projections` turns a campaign into views.
"""

from dh_events import events
from dh_events.application.campaign import Campaign
from dh_events.application.values import Action, Outcome, Receipt, Record, ToSort
from dh_events.errors import CampaignError, Conflict, LogError, NotUnderstood, Refused
from dh_events.upkeep.losses import accept_loss, restore_lines

__all__ = [
    "Action",
    "Campaign",
    "CampaignError",
    "Conflict",
    "LogError",
    "NotUnderstood",
    "Outcome",
    "Receipt",
    "Record",
    "Refused",
    "ToSort",
    "accept_loss",
    "events",
    "restore_lines",
]
