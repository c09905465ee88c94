"""The notes that a player keeps from the other players."""

from attrs import frozen

from dh_events import events as e
from dh_events.application.view import View
from dh_events.history.records import GM
from dh_events.history.timeline import Timeline
from dh_projections.by_session import by_session
from dh_projections.lens import Lens
from dh_projections.sessions import Span


@frozen
class OwnNote:
    """A secret note, which its writer and the GM can read."""

    seat: str
    text: str


def own_notes(view: View, seat: str) -> list[OwnNote]:
    """A seat's secret notes as its player wrote them, latest first. What the GM has since added is hers."""
    sessions = by_session(view, "own-notes", "gm", _written_in, list[OwnNote])
    return [note for session in sessions for note in session.value if note.seat == seat][::-1]


def _written_in(timeline: Timeline, span: Span, _: Lens) -> list[OwnNote]:
    secrets = (one for one in timeline.between(span.start, span.stop) if one.said.secret)
    records = (timeline.record(one.number) for one in secrets if any(isinstance(it, e.Noted) for it in one.events))
    return [OwnNote(record.seat, record.said.story) for record in records if record.seat != GM and record.said]
