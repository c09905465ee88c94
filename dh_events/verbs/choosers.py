"""Whose choices a cost, a roll or its damage makes, which decides the seats that may send the line."""

from collections.abc import Iterable
from itertools import chain

from dh_events.events.ids import Id
from dh_events.events.vocabulary import Track
from dh_events.rules.dice.roll import Roll
from dh_events.rules.harm.damage import Damage
from dh_events.rules.pools import Cost
from dh_events.verbs.verb import Choosers


def payers(who: Id | None, *costs: tuple[Cost, ...]) -> Choosers:
    """Whoever acts, and whoever pays each of these costs. Fear is the GM's."""
    choosers: Choosers = {who}
    for cost in chain(*costs):
        choosers.add(None if cost.track == Track.FEAR else cost.who or who)
    return choosers


def roll_choosers(who: Id, roll: Roll) -> Choosers:
    """The roller, each ally who lends something, and the GM if the roll uses something of theirs."""
    choosers: Choosers = {who}
    choosers.update(die.who for die in roll.helpers + roll.plus if die.who)
    if roll.tag:
        choosers.add(roll.tag)
    if roll.foe_experiences or roll.press or roll.free:
        choosers.add(None)
    return choosers


def judges(roll: Roll) -> Choosers:
    """The GM, if the line gives a Difficulty or a verdict. It is for rolls that already have something to beat."""
    if roll.vs is None and roll.verdict is None:
        return set()
    return {None}


def damage_choosers(damage: Damage, targets: Iterable[Id]) -> Choosers:
    """Each ally who lends a die to the damage, and its targets if it marks their armor."""
    choosers: Choosers = {die.who for die in damage.extra if die.who}
    if damage.armor:
        choosers.update(targets)
    return choosers
