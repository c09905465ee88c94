"""What is needed to put one action's events into words."""

from collections.abc import Iterable
from typing import NamedTuple

from dh_events.events import Event
from dh_events.events.ids import Id
from dh_events.grammar.names import listed
from dh_events.state import Table
from dh_projections.lens import Lens
from dh_projections.steps import E, Step


class Narrator(NamedTuple):
    """An action and its audience. `lead` is its leading event, and `table` the table at the point being told."""

    step: Step
    lens: Lens
    lead: Event | None
    table: Table

    def shows(self, event: Event) -> bool:
        """Whether the audience may learn of this event of the action."""
        return self.lens.shows(event, self.step.before, self.step.after)

    def shown(self, kind: type[E]) -> list[E]:
        """The action's events of one kind that the audience may learn of."""
        return self.lens.shown(self.step, kind)

    def sees_numbers(self, id: Id) -> bool:
        """Whether the audience may know this creature's numbers."""
        return self.lens.sees_numbers(id, self.table)

    def name(self, id: Id | None) -> str:
        """What something is called at this point in the action."""
        return self.lens.name(id, self.table, self.step.before, self.step.after)

    def names(self, ids: Iterable[Id]) -> str:
        """A short list of names, each thing once."""
        return listed((self.name(id) for id in dict.fromkeys(ids)), most=6)
