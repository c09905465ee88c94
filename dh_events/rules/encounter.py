"""Advice that changes nothing: Battle Points and ranges."""

from collections.abc import Collection
from typing import NamedTuple

from dh_events.state import Table

POINTS = {"social": 1, "support": 1, "horde": 2, "ranged": 2, "skulk": 2, "standard": 2}
POINTS |= {"leader": 3, "bruiser": 4, "solo": 5}
FOE_TYPES = (*POINTS, "minion")
ADJUSTMENTS = {"easier": -1, "harder": 2, "damage": -2}

# Each band's reach, in grid squares and in feet.
RANGES = {"melee": (1, 4), "very close": (3, 10), "close": (6, 30), "far": (12, 100), "very far": (60, 300)}


class Encounter(NamedTuple):
    budget: int
    cost: int
    adjustments: dict[str, int]
    untyped: list[str]


def battle_points(table: Table, chosen: Collection[str], party_tier: int) -> Encounter:
    pcs = max(len(table.party), 1)
    foes = [foe for foe in table.of_kind("foe") if not foe.gone]
    types = [foe.sheet.type or ("minion" if foe.sheet.minion else "horde" if foe.sheet.horde else "") for foe in foes]
    adjustments = {word: points for word, points in ADJUSTMENTS.items() if word in chosen}
    if types.count("solo") >= 2:
        adjustments["two or more Solos"] = -2
    if any((foe.sheet.tier or party_tier) < party_tier for foe in foes):
        adjustments["a lower-tier adversary"] = 1
    if not {"bruiser", "horde", "leader", "solo"} & set(types):
        adjustments["no Bruiser, Horde, Leader or Solo"] = 1
    cost = sum(POINTS.get(kind, 2) for kind in types if kind != "minion") + -(-types.count("minion") // pcs)
    untyped = [foe.name for foe, kind in zip(foes, types, strict=True) if kind not in FOE_TYPES]
    return Encounter(3 * pcs + 2 + sum(adjustments.values()), cost, adjustments, untyped)


def range_band(distance: int, unit: str) -> str:
    return next((band for band, reach in RANGES.items() if distance <= reach[unit == "feet"]), "out of range")


def within(band: str, reach: str) -> bool:
    order = [*RANGES, "out of range"]
    return reach not in order or order.index(band) <= order.index(reach)
