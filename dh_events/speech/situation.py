"""What the reader may know of the game, and how it tries a line. The application supplies both."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from dh_events.events import Event
from dh_events.events.ids import Id
from dh_events.history.records import Revision
from dh_events.state.table import Table


class Situation(NamedTuple):
    """The game at one point, as the seat that speaks knows it. `me` is that seat's PC, or None for the GM.

    `earlier` gives the actions that a follow-up could join, and `past` all that stand, both latest first.
    `after` tries an exact line, and gives the situation and the events that it would lead to, or raises its refusal.
    """

    table: Table
    me: Id | None
    earlier: Callable[[], Iterable[Revision]]
    past: Callable[[], Iterable[Revision]]
    after: Callable[[str], tuple["Situation", tuple[Event, ...]]]
