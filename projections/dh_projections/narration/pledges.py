"""What has been promised to rolls that are yet to be made."""

from dh_events import Campaign
from dh_events.application.campaign import view_of
from dh_projections.narration.words import pledge


def pledges(campaign: Campaign) -> tuple[str, ...]:
    """In words, the help, Tag Teams and group actions that wait for their roll."""
    table = view_of(campaign).table()
    return tuple(
        pledge(made.kind, table.name_of(made.who) or "", table.name_of(made.to) or "") for made in table.pledges
    )
