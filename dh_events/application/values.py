"""What a campaign hands to programs."""

from datetime import datetime
from typing import TYPE_CHECKING, NamedTuple

from attrs import field, frozen

from dh_events.application.view import View
from dh_events.errors import Answer, Conflict
from dh_events.events import Event
from dh_events.events.vocabulary import Term
from dh_events.history.compare import Comparison
from dh_events.history.records import GM, Moment, RecordKind, Revision, StoredRecord
from dh_events.rules.objections import Notice

if TYPE_CHECKING:
    from dh_events.speech.questions import Inquiry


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

    `revisions` are the actions that it added or changed, as it left them. Where the line was said in the table's own
    words, those are its `sentence`, and `line` is the exact line. A `joined` record came with the one before it.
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
    sentence: str = ""
    joined: bool = False

    @property
    def events(self) -> tuple[Event, ...]:
        """The events of a line of play. Other kinds have theirs in `revisions`."""
        return self.revisions[0].events if self.kind == RecordKind.PLAY else ()


class Outcome(Term):
    """What became of a text. One that is `UNSORTED` may have had some of its facts recorded too."""

    RECORDED = "recorded"
    STORY = "story"
    UNSORTED = "unsorted"
    ANSWERED = "answered"


@frozen
class ToSort:
    """A line that is kept unsorted, and why. Each reading has a label, and the line to send for it.

    One that was heard has its `moment`.
    """

    number: int
    text: str
    question: str
    readings: tuple[Answer, ...]
    seat: str
    moment: Moment | None = None


class Asked(NamedTuple):
    """A text that wrote nothing: a question of the campaign in `view`, or else one with a ready `reply`."""

    inquiry: "Inquiry | None" = None
    reply: tuple[str, ...] = ()
    seat: str = GM
    view: View | None = None


@frozen
class Receipt:
    """The answer to a line. `dh_projections.narrate` puts it into words.

    A preview was not written, and lists the conflicts that would stop it. `repeated` means that the key was known.
    A sentence makes a record for each of its changes, and `number` is that of the last.
    """

    number: int
    notes: tuple[str, ...]
    conflicts: tuple[Conflict, ...]
    preview: bool
    repeated: bool
    _comparisons: tuple[Comparison, ...] = field(repr=False, eq=False)
    unsorted: ToSort | None = field(default=None, eq=False)
    _asked: Asked | None = field(default=None, repr=False, eq=False)
    _notices: tuple[Notice, ...] = field(default=(), repr=False, eq=False)

    @property
    def outcome(self) -> Outcome:
        """Whether the text was recorded, kept as story, kept unsorted, or answered. An answer has no records."""
        lines = [comparison.record.said for comparison in self._comparisons]
        intents = [dict(said.intent) if said else {} for said in lines]
        if not lines:
            return Outcome.ANSWERED
        if any(intent.get("t") == "unsorted" for intent in intents):
            return Outcome.UNSORTED
        return Outcome.STORY if intents == [{"t": "note"}] else Outcome.RECORDED

    @property
    def record(self) -> Record:
        """The record that the line made, or the last of them."""
        return record_of(self._comparisons[-1].record)

    @property
    def records(self) -> tuple[Record, ...]:
        """Every record that the line made."""
        return tuple(record_of(comparison.record) for comparison in self._comparisons)

    @property
    def events(self) -> tuple[Event, ...]:
        """The events of the action that each record added, or changed first."""
        firsts = (revision for comparison in self._comparisons for revision in comparison.record.revisions[:1])
        return tuple(event for action in {first.number: first for first in firsts}.values() for event in action.events)


def comparisons_of(receipt: Receipt) -> tuple[Comparison, ...]:
    """All that each of a line's records changed, for this project's own views."""
    return receipt._comparisons  # noqa: SLF001 - the one way in, beside the class


def asked_in(receipt: Receipt) -> Asked | None:
    """What a text that was answered asked."""
    return receipt._asked  # noqa: SLF001 - the one way in, beside the class


def notices_of(receipt: Receipt) -> tuple[Notice, ...]:
    """Those of a receipt's notes that came from the rules, as data."""
    return receipt._notices  # noqa: SLF001 - the one way in, beside the class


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
        sentence=record.sentence,
        joined=record.joined,
    )
