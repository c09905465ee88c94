"""Dice, attacks and damage."""

from attrs import frozen

from dh_events.events.base import Event


@frozen(repr=False)
class DualityRolled(Event):
    """A PC's roll. `side` is hope, fear or crit; `success` is None when nobody said.

    With faces, the total is their sum, `modifier`, the highest of the `best_of` dice and all the `added` dice.
    Dice are given by their sides, negative when subtracted.
    """

    who: str
    side: str | None = None
    total: int | None = None
    success: bool | None = None
    difficulty: int | None = None
    faces: tuple[int, ...] = ()
    sides: tuple[int, ...] = (12, 12)
    modifier: int = 0
    best_of: tuple[int, ...] = ()
    added: tuple[int, ...] = ()
    trait: str | None = None
    reaction: bool = False
    partner: str | None = None
    leader: str | None = None
    group: int | None = None
    thrown: bool = False


@frozen(repr=False)
class D20Rolled(Event):
    """An adversary's roll."""

    who: str
    total: int | None = None
    success: bool | None = None
    difficulty: int | None = None
    faces: tuple[int, ...] = ()
    critical: bool = False
    reaction: bool = False
    attackers: int = 1
    thrown: bool = False


@frozen(repr=False)
class DiceRolled(Event):
    """Any other dice: damage, fate, a death move, a rest."""

    purpose: str
    faces: tuple[int, ...]
    who: str | None = None


@frozen(repr=False)
class Attacked(Event):
    who: str
    target: str
    hit: bool | None = None
    against: int | None = None


@frozen(repr=False)
class HitLeftOpen(Event):
    """A hit that still waits for its damage."""

    who: str
    target: str


@frozen(repr=False)
class DamageTaken(Event):
    """`dealt` is `amount` after resistance and reductions. `severity` is its HP before armor, and `hp` after."""

    who: str
    amount: int | None
    dealt: int | None
    severity: int
    hp: int
    types: tuple[str, ...] = ("phy",)
    source: str | None = None
    armor: int = 0
    direct: bool = False
    spilled: bool = False


@frozen(repr=False)
class FollowedUp(Event):
    """The follow-up with this number took effect in its action. A dormant one leaves no event."""

    number: int
    kind: str
    who: str | None = None
    amount: int | None = None
