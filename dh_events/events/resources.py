"""Numbers that rise and fall. Each holds the change that was made, and `lost` the part that did not fit."""

from attrs import frozen

from dh_events.events.base import Event


@frozen(repr=False)
class FearGained(Event):
    amount: int
    cause: str
    lost: int = 0
    who: str | None = None


@frozen(repr=False)
class FearSpent(Event):
    """`cause` is what it bought."""

    amount: int
    cause: str
    lost: int = 0
    who: str | None = None


@frozen(repr=False)
class FearSet(Event):
    """Fear moved by `amount`, up or down, without being earned or spent."""

    amount: int
    cause: str


@frozen(repr=False)
class TrackChanged(Event):
    """Hope, gold, scars and `token:NAME` count what is held; HP, Stress and armor count what is marked."""

    who: str
    track: str
    amount: int
    cause: str
    lost: int = 0


@frozen(repr=False)
class DiceHeld(Event):
    """The faces of tokens that are dice already rolled."""

    who: str
    token: str
    gained: tuple[int, ...] = ()
    spent: tuple[int, ...] = ()


@frozen(repr=False)
class ConditionGained(Event):
    who: str
    name: str
    source: str | None = None
    until: str | None = None
    modifiers: tuple[tuple[str, int], ...] = ()


@frozen(repr=False)
class ConditionEnded(Event):
    who: str
    name: str
    source: str | None = None
    cause: str = "cleared"


@frozen(repr=False)
class FeatureUsed(Event):
    who: str
    name: str


@frozen(repr=False)
class CountdownStarted(Event):
    """`loop` is the change of start on each firing, or None for one that fires once."""

    countdown: str
    name: str
    start: int
    kind: str = "standard"
    loop: int | None = None
    each: str = "roll"
    secret: bool = False
    link: str | None = None
    dice: str | None = None


@frozen(repr=False)
class CountdownTicked(Event):
    """`amount` is negative as it falls."""

    countdown: str
    amount: int
    cause: str
    lost: int = 0


@frozen(repr=False)
class CountdownFired(Event):
    countdown: str
    loops: bool = False
    shift: int = 0


@frozen(repr=False)
class CountdownCancelled(Event):
    countdown: str
