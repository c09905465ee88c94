"""How projections read a campaign."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Protocol, TypeVar

from dh_events.history.timeline import Timeline
from dh_events.state import Table

if TYPE_CHECKING:
    from dh_events.store.kept_results import KeptResults

T = TypeVar("T")


class View(Protocol):
    """What a projection may do with a campaign: read it."""

    def read(self, work: Callable[[Timeline], T], as_seen: int | None = None) -> T:
        """Runs `work` on the timeline, or on the one that the records up to `as_seen` made."""

    def read_at(self, number: int, work: Callable[[Timeline], T], ahead: int = 0) -> T:
        """As `read`, for work that looks only at this number and so many `ahead`."""

    def read_sessions(self, sessions: object, work: Callable[[Timeline], T]) -> T:
        """As `read`, for work that looks only at these sessions. Anything but a number or a range is `read`."""

    def window(self, numbers: range) -> Timeline:
        """The timeline of at least these records, however old. Work that needs any other raises `OutOfReach`."""

    def kept(self, name: str) -> "KeptResults":
        """What the view of this name has kept about old sessions."""

    def table(self) -> Table:
        """The table now."""

    def steady(self) -> AbstractContextManager[None]:
        """Holds the campaign still, so that several views agree."""
