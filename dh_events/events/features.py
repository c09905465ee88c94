"""Features at work, the library that they come from, and what the party carries."""

from dh_events.events.base import Event, Shown, event
from dh_events.events.ids import Id
from dh_events.events.sheets import Feature, Gear, Sheet


@event("applied", Shown.TO_ALL)
class FeatureApplied(Event):
    """A feature took effect within an action that was not its own. Other events hold what it did."""

    who: Id
    name: str


@event("offered", Shown.IF_PARTY)
class FeatureOffered(Event):
    """An action set off the clause with this index, which waits for the table to take it up.

    `others` are those on the other side of what set it off.
    """

    who: Id
    name: str
    clause: int = 0
    others: tuple[Id, ...] = ()


@event("asked", Shown.TO_ALL)
class ReactionAsked(Event):
    """A feature waits for this creature's reaction roll."""

    who: Id
    trait: str = ""
    difficulty: int | None = None


@event("entry")
class EntryLearned(Event):
    """The library gained an entry. `kind` is an `EntryKind`, and a weapon or armor has `gear`."""

    name: str
    kind: str
    sheet: Sheet
    gear: Gear | None = None


@event("swap", Shown.IF_PARTY)
class WeaponsSwapped(Event):
    """A PC took a weapon in hand, put some away, or both. The changes to their sheet and their pack follow."""

    who: Id
    drawn: str = ""
    stowed: tuple[str, ...] = ()


@event("item", Shown.UNLESS_SECRET)
class ItemMoved(Event):
    """A PC, or with no `who` the party, gained or lost so many of an item. `feature` is what using one does."""

    name: str
    amount: int
    who: Id | None = None
    feature: Feature | None = None
    secret: bool = False
