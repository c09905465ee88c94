"""Dice, attacks and damage."""

from dh_events.events.base import Event, Shown, event
from dh_events.events.ids import Id


@event("duality", Shown.TO_ALL)
class DualityRolled(Event):
    """A PC's roll. `side` is hope, fear or crit; `success` is None when nobody said.

    With faces, the total is their sum, `modifier`, the highest of the `best_of` dice and all the `added` dice.
    Dice are given by their sides, negative when subtracted.
    """

    who: Id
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
    partner: Id | None = None
    leader: Id | None = None
    group: int | None = None
    thrown: bool = False


@event("d20", Shown.TO_ALL)
class D20Rolled(Event):
    """An adversary's roll."""

    who: Id
    total: int | None = None
    success: bool | None = None
    difficulty: int | None = None
    faces: tuple[int, ...] = ()
    critical: bool = False
    reaction: bool = False
    attackers: int = 1
    thrown: bool = False


@event("dice", Shown.TO_ALL)
class DiceRolled(Event):
    """Any other dice: damage, fate, a death move, a rest."""

    purpose: str
    faces: tuple[int, ...]
    who: Id | None = None


@event("attacked", Shown.TO_ALL)
class Attacked(Event):
    """One target of an attack. `hit` is None until the table says, and `against` is the number to reach."""

    who: Id
    target: Id
    hit: bool | None = None
    against: int | None = None


@event("open", Shown.TO_ALL)
class HitLeftOpen(Event):
    """A hit that still waits for its damage."""

    who: Id
    target: Id


@event("damage", Shown.TO_ALL)
class DamageTaken(Event):
    """A hit landed.

    `dealt` is `amount` after resistance and reductions. `severity` is its HP before armor, and `hp` after.
    """

    who: Id
    amount: int | None
    dealt: int | None
    severity: int
    hp: int
    types: tuple[str, ...] = ("phy",)
    source: Id | None = None
    armor: int = 0
    direct: bool = False
    spilled: bool = False


@event("follow", Shown.TO_ALL)
class FollowedUp(Event):
    """The follow-up with this number took effect in its action. A dormant one leaves no event."""

    number: int
    kind: str
    who: Id | None = None
    amount: int | None = None


@event("pledge+", Shown.TO_ALL)
class Pledged(Event):
    """A PC bound themselves to the next action roll of `to`. `kind` is a `PledgeKind`, and other events hold its price.

    Help has a die, whose `face` may be known. A leader pledges to themselves, perhaps with the group's `difficulty`.
    """

    who: Id
    kind: str
    to: Id
    sides: int = 6
    face: int | None = None
    difficulty: int | None = None


@event("pledge-", Shown.TO_ALL)
class PledgeEnded(Event):
    """The roll that a pledge waited for was made or, if it `lapsed`, never will be."""

    who: Id
    kind: str
    to: Id
    lapsed: bool = False
