"""What a campaign hands to programs."""

from datetime import datetime

from attrs import field, frozen

from dh_events.errors import Conflict
from dh_events.events import Event
from dh_events.records import Entry, Revision
from dh_events.timeline.compare import Comparison


@frozen
class Action:
    """A line of play and its follow-ups. `status` is live, kept, dropped or struck; the last two have no events."""

    number: int
    line: str
    story: str
    secret: bool
    status: str
    events: tuple[Event, ...]
    follow_ups: tuple[int, ...]


@frozen
class Record:
    """A line as it was written. `kind` is play, follow-up, correction, undo or redo, and `seat` is gm or a PC's id.

    `revisions` are the actions that it added or changed, as it left them.
    """

    number: int
    time: datetime
    seat: str
    line: str
    kind: str
    key: str | None
    targets: tuple[int, ...]
    reason: str
    revisions: tuple[Action, ...]

    @property
    def events(self) -> tuple[Event, ...]:
        """Those of a line of play. Other kinds have theirs in `revisions`."""
        return self.revisions[0].events if self.kind == "play" else ()


@frozen
class Receipt:
    """The answer to a line. `dh_projections.narrate` puts it into words.

    A preview was not written, and lists the conflicts that would stop it. `repeated` means that the key was known.
    """

    number: int
    notes: tuple[str, ...]
    conflicts: tuple[Conflict, ...]
    preview: bool
    repeated: bool
    _comparison: Comparison = field(repr=False, eq=False)

    @property
    def record(self) -> Record:
        return record_of(self._comparison.entry)

    @property
    def events(self) -> tuple[Event, ...]:
        """Those of the action that the line added or changed first."""
        return next((revision.events for revision in self._comparison.entry.revisions), ())


def action_of(revision: Revision) -> Action:
    said = revision.said
    follow_ups = tuple(follow_up.number for follow_up in revision.follow_ups if not follow_up.struck)
    return Action(revision.number, said.line, said.story, said.secret, revision.status, revision.events, follow_ups)


def record_of(entry: Entry) -> Record:
    revisions = tuple(map(action_of, entry.revisions))
    return Record(
        entry.number, entry.time, entry.seat, entry.line, entry.kind, entry.key, entry.targets, entry.reason, revisions
    )
