"""Actions, each with the table before it and the table after."""

from collections.abc import Iterator
from typing import NamedTuple, TypeVar

from dh_events.events import Event
from dh_events.events.ids import Id
from dh_events.history.records import Revision
from dh_events.history.timeline import Timeline
from dh_events.state import Table, fold

E = TypeVar("E", bound=Event)


class Step(NamedTuple):
    """An action, the table that it started from, and the table that it left."""

    action: Revision
    before: Table
    after: Table

    @property
    def number(self) -> int:
        """The action's number."""
        return self.action.number

    def events_of(self, kind: type[E]) -> list[E]:
        """The action's events of one kind, whoever may know of them."""
        return [event for event in self.action.events if isinstance(event, kind)]

    def holds(self, *kinds: type[Event]) -> bool:
        """Whether the action has an event of any of these kinds."""
        return any(isinstance(event, kinds) for event in self.action.events)


def step_from(table: Table, action: Revision) -> Step:
    """The step that an action takes from this table."""
    if not action.events:
        return Step(action, table, table)
    return Step(action, table, fold(table.copy(), action.events))


def steps_between(timeline: Timeline, start: int, stop: int) -> Iterator[Step]:
    """The steps from one index up to another, whether or not their actions stand."""
    table = timeline.table_before(start)
    for action in timeline.between(start, stop):
        step = step_from(table, action)
        yield step
        table = step.after


def subject_of(event: Event) -> Id | None:
    """The one countdown, creature or NPC that an event is about, if there is one."""
    subject = getattr(event, "countdown", None) or getattr(event, "who", None)
    return Id(subject) if isinstance(subject, str) else None
