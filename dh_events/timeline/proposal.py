"""A line on its way to becoming a record."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from attrs import frozen

from dh_events.errors import Conflict, Refused
from dh_events.language.words import Line
from dh_events.records import Attached, Place, Revision, Said
from dh_events.state import Table
from dh_events.timeline.deciding import broken_tie, outcome, refusal
from dh_events.timeline.timeline import Timeline
from dh_events.timeline.walk import Walk


class Proposal(NamedTuple):
    kind: str
    revisions: tuple[Revision, ...]
    verb: str = ""
    targets: tuple[int, ...] = ()
    reason: str = ""
    keep: tuple[int, ...] = ()
    drop: tuple[int, ...] = ()
    notes: Sequence[str] = ()
    conflicts: Sequence[Conflict] = ()
    head: Table | None = None


@frozen
class Request:
    """`seat` is gm or a PC's id."""

    timeline: Timeline
    line: Line
    seat: str = "gm"

    @property
    def number(self) -> int:
        return self.timeline.last + 1

    def walk(
        self,
        edits: Iterable[Revision],
        verb: str,
        targets: Iterable[int],
        entered: int | None = None,
        throwing: int | None = None,
    ) -> Proposal:
        line = self.line
        walk = Walk(self.timeline, line.keep, line.drop, entered, throwing)
        walk.through({edit.place: edit for edit in edits})
        if not walk.revised:
            raise Refused("no_change", "That changes nothing.", "`history` shows what stands.")
        return Proposal(
            "correction" if verb else "follow-up", tuple(walk.revised.values()), verb, tuple(targets),
            line.story if verb else "", tuple(walk.kept), tuple(walk.dropped), walk.notes, walk.conflicts,
        )  # fmt: skip

    def action(self, number: int) -> Revision:
        action = self.timeline.action(number)
        if action is None:
            targets = self.timeline.entry(number).targets
            raise Refused("not_an_action", f"#{number} is a correction, not an action.", f"Did you mean #{targets[0]}?")
        return action

    def tied(self, said: Said, place: Place) -> Said:
        """Notes what `on N` relies upon."""
        if said.on is None:
            return said
        other = self.action(said.on)
        if other.place >= place:
            raise Refused("tie", f"#{said.on} does not come before this line.", "Tie it to an earlier action.")
        if objection := broken_tie(said, self.timeline.action):
            raise refusal(objection._replace(hint=f"To restore it: redo {said.on}"))
        return said._replace(on_success=outcome(other) is True)


def part_of(action: Revision, number: int) -> Attached | None:
    """The action's own line, or one of its follow-ups."""
    if number == action.number:
        return Attached(number, action.said, action.status == "struck")
    return next((follow_up for follow_up in action.follow_ups if follow_up.number == number), None)


def with_part(action: Revision, part: Attached) -> Revision:
    if part.number == action.number:
        return action._replace(said=part.said, status="struck" if part.struck else "live")
    others = [follow_up for follow_up in action.follow_ups if follow_up.number != part.number]
    return action._replace(follow_ups=tuple(sorted([*others, part], key=lambda follow_up: follow_up.number)))
