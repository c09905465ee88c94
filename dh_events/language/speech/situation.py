"""What a sentence is heard against: the table, the speaker, and what has just happened."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple, TypeVar

from dh_events import events as e
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Kind
from dh_events.language.reader import OpenAction
from dh_events.language.spelling import typed
from dh_events.state import Creature, Table

EventType = TypeVar("EventType", bound=e.Event)


class Situation(NamedTuple):
    """`me` is the seat's own PC, or None for the GM. `earlier` gives this scene's actions, latest first.

    `after` tries an exact line without writing it, and gives the situation that follows with the events on the way.
    `subject` and `named` are whom the sentence has spoken of so far. `subject` is empty when that was nobody at the
    table, as in `the guard shouts and takes 6 damage`, and None before the first clause.
    """

    table: Table
    me: Id | None
    earlier: Callable[[], Iterable[OpenAction]]
    session: Callable[[], Iterable[OpenAction]]
    after: Callable[[str], "tuple[Situation, tuple[e.Event, ...]]"]
    subject: tuple[Id, ...] | None = None
    named: tuple[Id, ...] = ()

    def creature(self, id: Id) -> Creature:
        """The creature with this id."""
        return self.table.creatures[id]

    def is_pc(self, id: Id) -> bool:
        """Whether this is a PC."""
        return self.creature(id).kind is Kind.PC

    def is_foe(self, id: Id) -> bool:
        """Whether this is an adversary."""
        return self.creature(id).kind is Kind.FOE

    def spelt(self, *ids: Id) -> str:
        """These names, as an exact line must hold them."""
        return " ".join(typed(self.table.name_of(id) or id) for id in ids)

    @property
    def last(self) -> OpenAction | None:
        """The latest action that stands."""
        return next(iter(self.earlier()), None)

    def since_the_last_roll(self) -> Iterator[OpenAction]:
        """The latest actions, back to and including the last attack or action roll."""
        for action in islice(self.earlier(), 6):
            yield action
            rolls = events_of(action, e.DualityRolled)
            if events_of(action, e.Attacked) or any(not roll.reaction for roll in rolls):
                return

    def open_hits(self) -> list[e.HitLeftOpen]:
        """The hits of the latest attack that still wait for their damage."""
        return [hit for action in self.since_the_last_roll() for hit in events_of(action, e.HitLeftOpen)]

    def fresh_hits(self) -> list[e.DamageTaken]:
        """The damage that has just been taken, latest first."""
        return [hit for action in self.since_the_last_roll() for hit in events_of(action, e.DamageTaken)]


def events_of(action: OpenAction, kind: type[EventType]) -> list[EventType]:
    """An action's events of one kind."""
    return [event for event in action.events if isinstance(event, kind)]
