"""Who is at the table."""

from dh_events.events.base import Event, Shown, event
from dh_events.events.ids import Id
from dh_events.events.sheets import Sheet


@event("added", Shown.TO_ALL)
class CreatureAdded(Event):
    """A creature came to the table. `kind` is a `Kind`, `block` its stat block, and `owner` a companion's PC.

    The players do not know of one that is `secret`. It is revealed with its `origin`, the hidden foe that summoned it.
    """

    who: Id
    name: str
    kind: str
    sheet: Sheet
    block: str | None = None
    owner: Id | None = None
    secret: bool = False
    origin: Id | None = None


@event("secrecy", Shown.TO_ALL)
class SecrecyChanged(Event):
    """A creature, an NPC or a countdown was revealed to the players, or made `secret`."""

    who: Id
    secret: bool = False


@event("plan")
class EncounterPlanned(Event):
    """An encounter was prepared: stat blocks by name, each with its copies. With none, it was dropped."""

    name: str
    foes: tuple[tuple[str, int], ...] = ()


@event("block")
class BlockLearned(Event):
    """A stat block was stored, from which foes or environments can be added."""

    name: str
    kind: str
    sheet: Sheet


@event("sheet", Shown.IF_PARTY)
class SheetChanged(Event):
    """A sheet was edited. `sheet` holds only the fields that changed."""

    who: Id
    sheet: Sheet
    cause: str = "edit"


@event("phase", Shown.TO_ALL)
class PhaseChanged(Event):
    """A foe took on a fresh stat block."""

    who: Id
    name: str
    sheet: Sheet


@event("status", Shown.TO_ALL)
class StatusChanged(Event):
    """A creature fell, rose or left play. `status` is a `Status`."""

    who: Id
    status: str


@event("attend", Shown.TO_ALL)
class AttendanceChanged(Event):
    """A PC's player went away, or came back."""

    who: Id
    away: bool


@event("renamed", Shown.UNLESS_SECRET)
class Renamed(Event):
    """A creature, a countdown or an NPC took a new name."""

    who: Id
    name: str
    was: str


@event("removed", Shown.UNLESS_SECRET)
class Removed(Event):
    """A creature or a countdown left the table."""

    who: Id
    cause: str = "removed"


@event("death", Shown.TO_ALL)
class DeathMoveMade(Event):
    """A PC made a death move. `move` is a `DeathChoice`."""

    who: Id
    move: str


@event("level", Shown.TO_ALL)
class LevelGained(Event):
    """A PC reached this level."""

    who: Id
    level: int


@event("advanced", Shown.TO_ALL)
class Advanced(Event):
    """A PC took these advancements."""

    who: Id
    choices: tuple[str, ...]
