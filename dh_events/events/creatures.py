"""Who is at the table."""

from attrs import frozen

from dh_events.events.base import Event
from dh_events.events.sheets import Sheet


@frozen(repr=False)
class CreatureAdded(Event):
    """`kind` is pc, foe, companion or environment."""

    who: str
    name: str
    kind: str
    sheet: Sheet
    block: str | None = None
    owner: str | None = None


@frozen(repr=False)
class BlockLearned(Event):
    name: str
    kind: str
    sheet: Sheet


@frozen(repr=False)
class SheetChanged(Event):
    who: str
    sheet: Sheet
    cause: str = "edit"


@frozen(repr=False)
class PhaseChanged(Event):
    who: str
    name: str
    sheet: Sheet


@frozen(repr=False)
class StatusChanged(Event):
    """`status` is up, down, blazing, unconscious, dead, retired or defeated."""

    who: str
    status: str


@frozen(repr=False)
class AttendanceChanged(Event):
    who: str
    away: bool


@frozen(repr=False)
class Renamed(Event):
    who: str
    name: str
    was: str


@frozen(repr=False)
class Removed(Event):
    """A creature or a countdown left the table."""

    who: str
    cause: str = "removed"


@frozen(repr=False)
class DeathMoveMade(Event):
    who: str
    move: str


@frozen(repr=False)
class LevelGained(Event):
    who: str
    level: int


@frozen(repr=False)
class Advanced(Event):
    who: str
    choices: tuple[str, ...]
