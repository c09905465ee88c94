"""Notices when a sentence only says what the engine has worked out by itself, so that it is not counted twice."""

from collections.abc import Iterable

from dh_events import events as e
from dh_events.events.vocabulary import Cause, Track
from dh_events.language.speech.parts import Change

_BY_HAND = (Cause.START, Cause.SET, Cause.GAINED, Cause.SPENT, Cause.LOST, Cause.MARKED, Cause.CLEARED)


def worked_out(events: Iterable[e.Event]) -> list[Change]:
    """The changes among these events that followed from a rule. One that met a cap counts as it was meant."""
    changes = []
    for event in events:
        if isinstance(event, e.TrackChanged) and event.cause not in _BY_HAND:
            changes.append(Change(event.who, event.track, event.amount + event.lost))
        elif isinstance(event, e.FearGained) and event.cause not in _BY_HAND:
            changes.append(Change(None, Track.FEAR, event.amount + event.lost))
        elif isinstance(event, e.FearSpent) and event.cause not in (*_BY_HAND, Cause.COMPLICATION):
            changes.append(Change(None, Track.FEAR, -event.amount))
    return changes


def counted(said: Change, changes: Iterable[Change]) -> int:
    """How much of this change has been made already, in the same direction."""
    alike = [change.amount for change in changes if change[:2] == said[:2] and change.amount * said.amount > 0]
    return sum(alike)
