"""Numbers that rise and fall. Each holds the change that was made, and `lost` the part that did not fit."""

from dh_events.events.base import Event, Shown, event
from dh_events.events.ids import Id


@event("fear+", Shown.TO_ALL)
class FearGained(Event):
    """The GM gained Fear. `who` is the creature that brought it."""

    amount: int
    cause: str
    lost: int = 0
    who: Id | None = None


@event("fear-", Shown.TO_ALL)
class FearSpent(Event):
    """The GM spent Fear. `cause` is what it bought."""

    amount: int
    cause: str
    lost: int = 0
    who: Id | None = None


@event("fear=", Shown.TO_ALL)
class FearSet(Event):
    """Fear moved by `amount`, up or down, without being earned or spent."""

    amount: int
    cause: str


@event("track", Shown.TO_ALL)
class TrackChanged(Event):
    """One of a creature's tracks moved.

    Hope, gold, scars and `token:NAME` count what is held; HP, Stress and armor count what is marked.
    """

    who: Id
    track: str
    amount: int
    cause: str
    lost: int = 0


@event("held", Shown.TO_ALL)
class DiceHeld(Event):
    """A creature gained or spent tokens that are dice already rolled, with these faces."""

    who: Id
    token: str
    gained: tuple[int, ...] = ()
    spent: tuple[int, ...] = ()


@event("cond+", Shown.TO_ALL)
class ConditionGained(Event):
    """A creature took on a condition, or a temporary change to its numbers.

    It ends at the first of `until` and `or_until`.
    """

    who: Id
    name: str
    source: Id | None = None
    until: str | None = None
    modifiers: tuple[tuple[str, int], ...] = ()
    or_until: tuple[str, ...] = ()
    secret: bool = False


@event("cond-", Shown.TO_ALL)
class ConditionEnded(Event):
    """A creature's condition from this source ended."""

    who: Id
    name: str
    source: Id | None = None
    cause: str = "cleared"


@event("used", Shown.TO_ALL)
class FeatureUsed(Event):
    """A creature used a feature. Other events hold its price. With `rolls`, the action's roll is the feature's own."""

    who: Id
    name: str
    rolls: bool = False
    secret: bool = False


@event("countdown", Shown.UNLESS_SECRET)
class CountdownStarted(Event):
    """A countdown began. `loop` is the change of start on each firing, or None for one that fires once.

    A secret one is revealed with its `origin`, the hidden foe or environment that started it.
    """

    countdown: Id
    name: str
    start: int
    kind: str = "standard"
    loop: int | None = None
    each: str = "roll"
    secret: bool = False
    link: Id | None = None
    dice: str | None = None
    origin: Id | None = None


@event("tick", Shown.UNLESS_SECRET)
class CountdownTicked(Event):
    """A countdown moved. `amount` is negative as it falls."""

    countdown: Id
    amount: int
    cause: str
    lost: int = 0


@event("fired", Shown.UNLESS_SECRET)
class CountdownFired(Event):
    """A countdown reached 0. One that `loops` starts again, its start moved by `shift`."""

    countdown: Id
    loops: bool = False
    shift: int = 0


@event("cancel", Shown.UNLESS_SECRET)
class CountdownCancelled(Event):
    """A countdown ended without firing."""

    countdown: Id
