"""What a campaign hands to programs."""

from datetime import datetime

from attrs import field, frozen

from dh_events.errors import Conflict
from dh_events.events import Event
from dh_events.history.compare import Comparison
from dh_events.history.records import RecordKind, Revision, StoredRecord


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
        """The events of a line of play. Other kinds have theirs in `revisions`."""
        return self.revisions[0].events if self.kind == RecordKind.PLAY else ()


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
        """The record that the line made."""
        return record_of(self._comparison.record)

    @property
    def events(self) -> tuple[Event, ...]:
        """The events of the action that the line added, or changed first."""
        return next((revision.events for revision in self._comparison.record.revisions), ())


def comparison_of(receipt: Receipt) -> Comparison:
    """All that a line changed, for this project's own views."""
    return receipt._comparison  # noqa: SLF001 - the one way in, beside the class


def action_of(revision: Revision) -> Action:
    """An action, as programs are given it."""
    return Action(
        number=revision.number,
        line=revision.said.line,
        story=revision.said.story,
        secret=revision.said.secret,
        status=revision.status.value,
        events=revision.events,
        follow_ups=tuple(follow_up.number for follow_up in revision.follow_ups if not follow_up.struck),
    )


def record_of(record: StoredRecord) -> Record:
    """A record, as programs are given it."""
    return Record(
        number=record.number,
        time=record.time,
        seat=str(record.seat),
        line=record.line,
        kind=record.kind.value,
        key=record.key,
        targets=record.targets,
        reason=record.reason,
        revisions=tuple(map(action_of, record.revisions)),
    )
