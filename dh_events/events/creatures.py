"""Who is at the table."""

from attrs import frozen

from dh_events.events.base import Event
from dh_events.events.sheets import Sheet


@frozen
class CreatureAdded(Event):
    """`kind` is pc, foe, companion or environment."""

    who: str
    name: str
    kind: str
    sheet: Sheet
    block: str | None = None
    owner: str | None = None


@frozen
class BlockLearned(Event):
    name: str
    kind: str
    sheet: Sheet


@frozen
class SheetChanged(Event):
    who: str
    sheet: Sheet
    cause: str = "edit"


@frozen
class PhaseChanged(Event):
    who: str
    name: str
    sheet: Sheet


@frozen
class StatusChanged(Event):
    """`status` is up, down, blazing, unconscious, dead, retired or defeated."""

    who: str
    status: str


@frozen
class AttendanceChanged(Event):
    who: str
    away: bool


@frozen
class Renamed(Event):
    who: str
    name: str
    was: str


@frozen
class Removed(Event):
    """A creature or a countdown left the table."""

    who: str
    cause: str = "removed"


@frozen
class DeathMoveMade(Event):
    who: str
    move: str


@frozen
class LevelGained(Event):
    who: str
    level: int


@frozen
class Advanced(Event):
    who: str
    choices: tuple[str, ...]
