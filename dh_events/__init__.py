"""An event-sourced session log. Daggerheart™ Compatible, unofficial and non-commercial.

Only the names here are public. `dh_projections` turns a campaign into views.
"""

from dh_events import events
from dh_events.campaign import Campaign
from dh_events.errors import CampaignError, Conflict, LogError, NotUnderstood, Refused
from dh_events.values import Action, Receipt, Record

__all__ = [
    "Action",
    "Campaign",
    "CampaignError",
    "Conflict",
    "LogError",
    "NotUnderstood",
    "Receipt",
    "Record",
    "Refused",
    "events",
]
