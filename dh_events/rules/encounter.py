"""Advice that changes nothing: Battle Points and ranges."""

from collections.abc import Collection, Sequence
from math import ceil
from typing import NamedTuple

from dh_events.events import BlockLearned, EncounterPlanned, Sheet
from dh_events.events.vocabulary import Kind, Term
from dh_events.rules.sheets import tier_of
from dh_events.state import Creature, Table


class FoeType(Term):
    """The part that an adversary plays in a fight."""

    SOCIAL = "social"
    SUPPORT = "support"
    HORDE = "horde"
    RANGED = "ranged"
    SKULK = "skulk"
    STANDARD = "standard"
    LEADER = "leader"
    BRUISER = "bruiser"
    SOLO = "solo"
    MINION = "minion"


FOE_TYPES = tuple(foe_type.value for foe_type in FoeType)
# The Battle Points that one foe costs. Minions cost 1 for each group the size of the party.
POINTS: dict[str, int] = {
    FoeType.SOCIAL: 1,
    FoeType.SUPPORT: 1,
    FoeType.HORDE: 2,
    FoeType.RANGED: 2,
    FoeType.SKULK: 2,
    FoeType.STANDARD: 2,
    FoeType.LEADER: 3,
    FoeType.BRUISER: 4,
    FoeType.SOLO: 5,
}
# The changes to the budget that the GM may choose.
ADJUSTMENTS = {"easier": -1, "harder": 2, "damage": -2}
_HEAVY_TYPES = (FoeType.BRUISER, FoeType.HORDE, FoeType.LEADER, FoeType.SOLO)


class Reach(NamedTuple):
    """The far edge of a range band."""

    squares: int
    feet: int


RANGES = {
    "melee": Reach(squares=1, feet=4),
    "very close": Reach(squares=3, feet=10),
    "close": Reach(squares=6, feet=30),
    "far": Reach(squares=12, feet=100),
    "very far": Reach(squares=60, feet=300),
}
_OUT_OF_RANGE = "out of range"


class Encounter(NamedTuple):
    """The Battle Points of a fight. `adjustments` are already in the budget, and `untyped` foes count as standard."""

    budget: int
    cost: int
    adjustments: dict[str, int]
    untyped: list[str]


def foes_in_play(table: Table) -> list[Creature]:
    """The foes that are still standing, hidden ones too."""
    return [foe for foe in table.of_kind(Kind.FOE) if not foe.gone]


def foes_planned(table: Table, plan: EncounterPlanned) -> list[BlockLearned]:
    """A stat block for each foe of a plan."""
    blocks = ((table.blocks.get(name.casefold()), copies) for name, copies in plan.foes)
    return [block for block, copies in blocks if block and block.kind == Kind.FOE for _ in range(copies)]


def battle_points(table: Table, foes: Sequence[Creature | BlockLearned], chosen: Collection[str] = ()) -> Encounter:
    """What these foes cost, against the party's budget with the `chosen` adjustments."""
    party_size = max(len(table.party), 1)
    party_tier = tier_of(max((pc.sheet.level or 1 for pc in table.party), default=1))
    types = [_type_of(foe.sheet) for foe in foes]

    adjustments = {word: points for word, points in ADJUSTMENTS.items() if word in chosen}
    if types.count(FoeType.SOLO) >= 2:
        adjustments["two or more Solos"] = -2
    if any(foe.sheet.tier and foe.sheet.tier < party_tier for foe in foes):
        adjustments["a lower-tier adversary"] = 1
    if not any(foe_type in _HEAVY_TYPES for foe_type in types):
        adjustments["no Bruiser, Horde, Leader or Solo"] = 1

    minion_groups = ceil(types.count(FoeType.MINION) / party_size)
    points = [POINTS.get(foe_type, POINTS[FoeType.STANDARD]) for foe_type in types if foe_type != FoeType.MINION]
    return Encounter(
        budget=3 * party_size + 2 + sum(adjustments.values()),
        cost=minion_groups + sum(points),
        adjustments=adjustments,
        untyped=[foe.name for foe in foes if _type_of(foe.sheet) not in FOE_TYPES],
    )


def _type_of(sheet: Sheet) -> str:
    if sheet.type:
        return sheet.type
    if sheet.minion:
        return FoeType.MINION
    if sheet.horde:
        return FoeType.HORDE
    return ""


def range_band(distance: int, unit: str) -> str:
    """The band that a distance falls in. `unit` is `feet` or `squares`."""
    for band, reach in RANGES.items():
        limit = reach.feet if unit == "feet" else reach.squares
        if distance <= limit:
            return band
    return _OUT_OF_RANGE


def within(band: str, reach: str) -> bool:
    """Whether an attack with this reach gets as far as the band. One whose reach names no band always does."""
    bands = [*RANGES, _OUT_OF_RANGE]
    return reach not in bands or bands.index(band) <= bands.index(reach)
