"""A line on its way to becoming a record."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from dh_events.errors import Conflict, Refused
from dh_events.grammar.advice import refusal
from dh_events.grammar.reader import Reader
from dh_events.grammar.words import Line
from dh_events.history.records import GM, Attached, Place, RecordKind, Revision, Standing
from dh_events.history.stored_lines import broken_tie, outcome
from dh_events.history.timeline import Timeline
from dh_events.remedies import Fix, Remedy
from dh_events.rules.objections import Notice
from dh_events.rules.said import Said
from dh_events.state import Table

if TYPE_CHECKING:
    from dh_events.history.walk import Walk


class Proposal(NamedTuple):
    """What a line would write. The fields up to `drop` are the record's; `head` is the table after a line of play."""

    kind: RecordKind
    revisions: tuple[Revision, ...]
    verb: str = ""
    targets: tuple[int, ...] = ()
    reason: str = ""
    keep: tuple[int, ...] = ()
    drop: tuple[int, ...] = ()
    notices: Sequence[Notice] = ()
    conflicts: Sequence[Conflict] = ()
    head: Table | None = None


class Request(NamedTuple):
    """A line, the seat that sent it, and the timeline that it would join."""

    timeline: Timeline
    line: Line
    seat: str = GM

    @property
    def number(self) -> int:
        """The number that its record would have."""
        return self.timeline.last + 1

    def correct(
        self,
        edits: Iterable[Revision],
        verb: str,
        targets: Iterable[int],
        *,
        entered: int | None = None,
        throwing: int | None = None,
    ) -> Proposal:
        """Proposes these edits, with all that follows from them. `entered` is the line whose words are new."""
        walk = self._walk(entered=entered, throwing=throwing)
        proposal = _walked(walk, edits, RecordKind.CORRECTION)
        return proposal._replace(verb=verb, targets=tuple(targets), reason=self.line.story)

    def follow_up(self, host: int, said: Said) -> Proposal:
        """Proposes the line as a follow-up of an action, with all that follows from it."""
        walk = self._walk(entered=self.number, throwing=self.number)
        edit = self.action(host).with_part(Attached(self.number, said))
        return _walked(walk, [edit], RecordKind.FOLLOW_UP)._replace(targets=(host,))

    def _walk(self, *, entered: int | None, throwing: int | None = None) -> "Walk":
        # Loaded here, so that a line of play does not wait for it.
        from dh_events.history.walk import Walk

        return Walk(self.timeline, self.line.keep, self.line.drop, entered=entered, throwing=throwing)

    def action(self, number: int) -> Revision:
        """The action that holds the line with this number."""
        action = self.timeline.action(number)
        if action is None and not self.timeline.record(number).targets:
            raise Refused("no_such_action", f"There was no #{number} yet.", "`history` gives each action's number.")
        if action is None:
            aimed_at = self.timeline.record(number).targets[0]
            raise Refused("not_an_action", f"#{number} is a correction, not an action.", f"Did you mean #{aimed_at}?")
        return action

    def standing_part(self, number: int) -> tuple[Revision, Attached]:
        """The line with this number and its action, if neither is struck."""
        action = self.action(number)
        part = action.part(number)
        if part is None:
            raise Refused("struck", f"#{number} was undone.", "Enter it again.")
        if part.struck or action.status is Standing.STRUCK:
            struck = number if part.struck else action.number
            raise Refused("struck", f"#{struck} is struck.", f"Restore it first: redo {struck}")
        return action, part

    def tied(self, said: Said, place: Place) -> Said:
        """Checks a line's `on N` for a place in the timeline, and notes what it relies upon."""
        if said.on is None:
            return said
        other = self.action(said.on)
        if other.place >= place:
            raise Refused("tie", f"#{said.on} does not come before this line.", "Tie it to an earlier action.")
        objection = broken_tie(said, self.timeline.action)
        if objection:
            raise refusal(objection._replace(remedy=Remedy(Fix.RESTORE_ACTION, what=str(said.on))))
        return said._replace(on_success=outcome(other) is True)

    def reader_at(self, line: Line, index: int) -> Reader:
        """A reader for a line that knows names as they stood at that index, and as they have become since."""
        reader = Reader(line, self.timeline.table_before(index))
        reader.aliases = self.timeline.head.renamed
        return reader


def _walked(walk: "Walk", edits: Iterable[Revision], kind: RecordKind) -> Proposal:
    walk.through({edit.place: edit for edit in edits})
    if not walk.revised:
        raise Refused("no_change", "That changes nothing.", "`history` shows what stands.")
    return Proposal(
        kind,
        tuple(walk.revised.values()),
        keep=tuple(dict.fromkeys(walk.kept)),
        drop=tuple(dict.fromkeys(walk.dropped)),
        notices=walk.notices,
        conflicts=walk.conflicts,
    )
