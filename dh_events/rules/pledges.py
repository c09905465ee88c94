"""Pledges: help, a Tag Team or a group action that is declared before its roll."""

from dh_events.events import Pledged, PledgeEnded
from dh_events.rules.draft import Draft


def end_pledge(draft: Draft, pledge: Pledged, *, lapsed: bool = False) -> None:
    """Takes a pledge off the table."""
    draft.emit(PledgeEnded(pledge.who, pledge.kind, pledge.to, lapsed))


def lapse_pledges(draft: Draft) -> None:
    """Ends those whose roll never came. What was paid for them stays paid."""
    for pledge in draft.table.pledges:
        end_pledge(draft, pledge, lapsed=True)
