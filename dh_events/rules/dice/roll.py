"""A roll as the table stated it."""

from attrs import define, evolve, fields, frozen

from dh_events.rules.draft import Part
from dh_events.rules.pools import Cost
from dh_events.state import Creature


@frozen
class Die:
    """A helper's die, or a bonus die, which may spend a token."""

    sides: int = 6
    face: int | None = None
    who: str | None = None
    token: str | None = None


@frozen
class Roll:
    """Experiences are names, or numbers such as "+2". `side` is hope, fear or crit."""

    total: int | None = None
    side: str | None = None
    faces: tuple[int, ...] = ()
    verdict: bool | None = None
    vs: int | None = None
    versus: str | None = None
    trait: str | None = None
    modifier: int | None = None
    hope_die: int = 12
    fear_die: int = 12
    adv: tuple[Die, ...] = ()
    dis: tuple[Die, ...] = ()
    helpers: tuple[Die, ...] = ()
    plus: tuple[Die, ...] = ()
    experiences: tuple[str, ...] = ()
    foe_experiences: tuple[str, ...] = ()
    group: int | None = None
    group_of: tuple[str, ...] | None = None
    leader: str | None = None
    tag: str | None = None
    drives: tuple[str, ...] = ()
    costs: tuple[Cost, ...] = ()
    then: tuple[Cost, ...] = ()
    uses: tuple[str, ...] = ()
    bank: str | None = None
    press: bool = False
    reaction: bool = False
    free: bool = False

    @property
    def silent(self) -> bool:
        """Whether it states no result at all, which is when the engine throws."""
        return self.total is None and self.side is None and self.verdict is None and not self.faces

    def rerolled(self, new: "Roll") -> "Roll":
        restated = {field.name: value for field in fields(Roll) if (value := getattr(new, field.name)) != field.default}
        restated |= {"costs": self.costs, "uses": self.uses, "then": self.then + new.then}
        replaced = new.faces or new.silent or new.total is not None or new.side == "crit"
        return evolve(evolve(self, total=None, side=None, faces=()) if replaced else self, **restated)


@define
class Attempt:
    """A roll with its follow-ups taken in. `thrower` is the line whose thrown dice are its main ones."""

    roller: Creature
    roll: Roll
    thrower: Part
    throws: bool
    bonus: int = 0
    joined: int = 0
