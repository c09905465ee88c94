"""The exact chances of a roll of the Duality Dice."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from math import prod

from dh_events.events import DualityRolled
from dh_events.events.vocabulary import Side

# Counting the ways for dice with more sides than this, in all, would take too long.
_MOST_SIDES = 400


def chance_of_success(roll: DualityRolled) -> Fraction | None:
    """The chance that a roll had. It needs faces and a Difficulty, since an announced total hides its modifier."""
    if not roll.faces or roll.difficulty is None:
        return None
    if sum(abs(die) for die in (*roll.sides, *roll.best_of, *roll.added)) > _MOST_SIDES:
        return None
    return _chance(roll.sides, best_of=roll.best_of, added=roll.added, needed=roll.difficulty - roll.modifier)


def chances_of_sides(sides: tuple[int, ...]) -> dict[Side, Fraction]:
    """The chances of Hope, of Fear and of a critical, for a Hope die and a Fear die of these sizes."""
    hope_die, fear_die = sides
    pairs = hope_die * fear_die
    ties = min(sides)
    # Among the faces that both dice have, Hope is higher in half of the unequal pairs. Its other faces always win.
    with_hope = ties * (ties - 1) // 2 + (hope_die - ties) * fear_die
    return {
        Side.HOPE: Fraction(with_hope, pairs),
        Side.FEAR: Fraction(pairs - with_hope - ties, pairs),
        Side.CRIT: Fraction(ties, pairs),
    }


@cache
def _chance(sides: tuple[int, ...], *, best_of: tuple[int, ...], added: tuple[int, ...], needed: int) -> Fraction:
    extras = _ways_for_highest(best_of)
    for die in added:
        extras = _ways_with(extras, die)

    hope_die, fear_die = sides
    pairs = product(range(1, hope_die + 1), range(1, fear_die + 1))
    unequal = Counter(hope + fear for hope, fear in pairs if hope != fear)
    # A tie is a critical, and succeeds whatever is added to it.
    successes = min(sides) * extras.total()
    for total, ways in unequal.items():
        successes += ways * sum(extra_ways for extra, extra_ways in extras.items() if total + extra >= needed)
    return Fraction(successes, hope_die * fear_die * extras.total())


def _ways_for_highest(dice: tuple[int, ...]) -> Counter[int]:
    """In how many ways each face can be the highest of these dice. No dice add 0, in one way."""
    if not dice:
        return Counter({0: 1})

    def none_above(face: int) -> int:
        return prod(min(face, die) for die in dice)

    return Counter({face: none_above(face) - none_above(face - 1) for face in range(1, max(dice) + 1)})


def _ways_with(ways_by_total: Counter[int], die: int) -> Counter[int]:
    """In how many ways each total can come up with one more die, which is subtracted if its sides are negative."""
    faces = range(1, die + 1) if die > 0 else range(die, 0)
    with_die = Counter[int]()
    for total, ways in ways_by_total.items():
        for face in faces:
            with_die[total + face] += ways
    return with_die
