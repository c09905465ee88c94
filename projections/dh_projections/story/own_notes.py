"""The notes that a player keeps from the other players."""

from attrs import frozen

from dh_events import events as e
from dh_events.history.timeline import Timeline


@frozen
class OwnNote:
    """A secret note, which its writer and the GM can read."""

    number: int
    text: str


def own_notes(timeline: Timeline, seat: str) -> list[OwnNote]:
    """A seat's secret notes as its player wrote them, latest first. What the GM has since added is hers."""
    timeline.need(1)
    notes = []
    for record in reversed(timeline.records):
        action = timeline.actions.get(record.number) if record.seat == seat else None
        if action and action.said.secret and record.said and any(isinstance(one, e.Noted) for one in action.events):
            notes.append(OwnNote(record.number, record.said.story))
    return notes
