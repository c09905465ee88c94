"""What a log holds for each accepted line."""

from collections.abc import Mapping
from datetime import datetime, timedelta, timezone
from typing import Any, NamedTuple

from dh_events.events import Event

# An action's position. Line N of play is at (N,). One that line R inserts after place P is at (*P, -R),
# which sorts straight after P and before all that was there.
Place = tuple[int, ...]

# Dice that the engine threw, by purpose, as (sides, face).
Thrown = Mapping[str, tuple[tuple[int, int], ...]]


class Said(NamedTuple):
    """All that a line said. The intent stays plain data until something decides it."""

    line: str
    intent: Mapping[str, Any]
    story: str = ""
    secret: bool = False
    force: bool = False
    on: int | None = None
    on_success: bool = False
    thrown: Thrown = {}  # noqa: RUF012 - never changed in place


class Attached(NamedTuple):
    """A follow-up, as its action holds it."""

    number: int
    said: Said
    struck: bool = False


class Revision(NamedTuple):
    """One version of an action. `status` is live, kept, dropped or struck; `kept` holds the reasons accepted."""

    place: Place
    said: Said
    events: tuple[Event, ...] = ()
    status: str = "live"
    kept: tuple[str, ...] = ()
    follow_ups: tuple[Attached, ...] = ()

    @property
    def number(self) -> int:
        return abs(self.place[-1])

    @property
    def stands(self) -> bool:
        return self.status in ("live", "kept")


class Entry(NamedTuple):
    """A record in full. A line of play is its own one revision.

    `kind` is play, follow-up, correction, undo or redo. `targets` are the numbers that it was aimed at.
    """

    number: int
    utc_ms: int
    offset_minutes: int
    line: str
    revisions: tuple[Revision, ...]
    kind: str = "play"
    verb: str = ""
    targets: tuple[int, ...] = ()
    reason: str = ""
    seat: str = "gm"
    key: str | None = None
    keep: tuple[int, ...] = ()
    drop: tuple[int, ...] = ()

    @property
    def said(self) -> Said | None:
        """The words of a line of play or a follow-up, as first recorded."""
        if self.kind == "play":
            return self.revisions[0].said
        follow_ups = self.revisions[0].follow_ups if self.kind == "follow-up" else ()
        return next((one.said for one in follow_ups if one.number == self.number), None)

    @property
    def time(self) -> datetime:
        return datetime.fromtimestamp(self.utc_ms / 1000, timezone(timedelta(minutes=self.offset_minutes)))


class Header(NamedTuple):
    id: str
    name: str
    switches: dict[str, str]
