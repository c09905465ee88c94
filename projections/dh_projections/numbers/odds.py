"""Exact chances."""

from collections import Counter
from fractions import Fraction
from functools import cache
from math import prod

from dh_events.events import DualityRolled


def chance_of_success(roll: DualityRolled) -> Fraction | None:
    """Known only for a roll with faces and a Difficulty, since an announced total hides its modifier."""
    if not roll.faces or roll.difficulty is None or sum(map(abs, roll.sides + roll.best_of + roll.added)) > 400:
        return None
    return _chance(roll.sides, roll.best_of, roll.added, roll.difficulty - roll.modifier)


def chances_of_sides(sides: tuple[int, ...]) -> tuple[Fraction, Fraction, Fraction]:
    """Those of Hope, of Fear and of a critical."""
    hope, fear = sides
    ties = min(hope, fear)
    hopeful = ties * (ties - 1) // 2 + (hope - ties) * fear
    return (
        Fraction(hopeful, hope * fear),
        Fraction(hope * fear - hopeful - ties, hope * fear),
        Fraction(ties, hope * fear),
    )


@cache
def _chance(sides: tuple[int, ...], best_of: tuple[int, ...], added: tuple[int, ...], needed: int) -> Fraction:
    def none_above(face: int) -> int:
        return prod(min(face, die) for die in best_of)

    ways = Counter({face: none_above(face) - none_above(face - 1) for face in range(1, max(best_of, default=0) + 1)})
    ways = ways or Counter({0: 1})
    for die in added:
        before, ways = ways, Counter()
        for total, count in before.items():
            for face in range(1, abs(die) + 1):
                ways[total + (face if die > 0 else -face)] += count
    hope, fear = sides
    pairs = Counter(h + f for h in range(1, hope + 1) for f in range(1, fear + 1) if h != f)
    wins = sum(n * count for pair, n in pairs.items() for extra, count in ways.items() if pair + extra >= needed)
    return Fraction(wins + min(sides) * ways.total(), hope * fear * ways.total())
