"""A roll as the table stated it."""

from attrs import evolve, fields, frozen

from dh_events.events.ids import Id
from dh_events.events.vocabulary import DUALITY_DIE, Side
from dh_events.rules.draft import Draft
from dh_events.rules.pools import Cost, pay
from dh_events.state import Creature
from dh_events.state.tracks import TOKEN


@frozen
class Die:
    """A die added to a roll: for advantage, from a helper, or as a bonus. `who` lends it, and it may spend a token."""

    sides: int = 6
    face: int | None = None
    who: Id | None = None
    token: str | None = None


@frozen
class Roll:
    """All that a line said about a roll."""

    # The result: as announced, with its `Side`; or as faces, Hope first. `verdict` is a stated success or failure.
    total: int | None = None
    side: str | None = None
    faces: tuple[int, ...] = ()
    verdict: bool | None = None

    # What it must reach: a Difficulty, or whatever a creature sets.
    vs: int | None = None
    versus: Id | None = None

    # What goes into it. Experiences are names, or numbers such as "+2".
    trait: str | None = None
    modifier: int | None = None
    hope_die: int = DUALITY_DIE
    fear_die: int = DUALITY_DIE
    adv: tuple[Die, ...] = ()
    dis: tuple[Die, ...] = ()
    helpers: tuple[Die, ...] = ()
    plus: tuple[Die, ...] = ()
    experiences: tuple[str, ...] = ()
    foe_experiences: tuple[str, ...] = ()

    # A group action's stated net, or the PCs whose reactions make it up. An empty `group_of` means all who react.
    group: int | None = None
    group_of: tuple[Id, ...] | None = None
    # Whose group action this reaction is for.
    leader: Id | None = None
    # The partner in a Tag Team Roll.
    tag: Id | None = None
    # The countdowns that it is made for.
    drives: tuple[Id, ...] = ()

    # What is paid before the dice fall, what is paid after, and the features used.
    costs: tuple[Cost, ...] = ()
    then: tuple[Cost, ...] = ()
    uses: tuple[str, ...] = ()
    # A token to take in place of the Hope.
    bank: str | None = None
    # Whether the GM spends the move that it gives them on the roller's breath.
    press: bool = False
    reaction: bool = False
    # Whether a foe's move costs no Fear.
    free: bool = False

    @property
    def is_only_a_side(self) -> bool:
        """Whether it says Hope or Fear, and nothing of how high it came."""
        return self.side in (Side.HOPE, Side.FEAR) and self.total is None and not self.faces

    @property
    def silent(self) -> bool:
        """Whether it states no result at all, which is when the engine throws."""
        return self.total is None and self.side is None and self.verdict is None and not self.faces

    @property
    def states_dice(self) -> bool:
        """Whether it says how the dice fell: by their faces, a total or a critical."""
        return bool(self.faces) or self.total is not None or self.side == Side.CRIT

    def rerolled(self, new: "Roll") -> "Roll":
        """This roll, with all that a reroll restates. The reroll pays its own costs, so those are not taken over."""
        kept = self
        if new.states_dice or new.silent:
            kept = evolve(self, total=None, side=None, faces=())
        restated = {
            field.name: getattr(new, field.name) for field in fields(Roll) if getattr(new, field.name) != field.default
        }
        restated.update(costs=self.costs, uses=self.uses, then=self.then + new.then)
        return evolve(kept, **restated)


def side_of(hope: int, fear: int) -> Side:
    """The side that these faces of the Duality Dice make."""
    if hope == fear:
        return Side.CRIT
    return Side.HOPE if hope > fear else Side.FEAR


def spend_token(draft: Draft, roller: Creature, die: Die) -> None:
    """Spends the token that a bonus die comes from, if it comes from one."""
    if die.token:
        pay(draft, roller, Cost(TOKEN + die.token, 1, die.who), cause="bonus die", face=die.face)
