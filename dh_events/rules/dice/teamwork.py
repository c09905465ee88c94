"""How pledges join the roll that they were waiting for."""

from attrs import evolve

from dh_events.events import Pledged
from dh_events.events.ids import Id
from dh_events.events.vocabulary import PledgeKind
from dh_events.rules.dice.roll import Die, Roll
from dh_events.rules.draft import Draft
from dh_events.rules.pledges import end_pledge


def take_up_pledges(draft: Draft, pc: Id, roll: Roll) -> tuple[Roll, list[Pledged]]:
    """A PC's roll as though its line had named all who are pledged to it, and those pledges, which are paid for."""
    if roll.reaction:
        return _for_the_leader(draft, pc, roll), []
    taken = [pledge for pledge in draft.table.pledges if _waits_for(pledge, pc, roll)]
    for pledge in taken:
        end_pledge(draft, pledge)
        if pledge.kind == PledgeKind.HELP:
            roll = _with_help(roll, pledge)
        elif pledge.kind == PledgeKind.TAG_TEAM:
            roll = evolve(roll, tag=pledge.to if pledge.who == pc else pledge.who)
        elif roll.vs is None and roll.versus is None:
            roll = evolve(roll, vs=pledge.difficulty)
    return roll, taken


def _waits_for(pledge: Pledged, pc: Id, roll: Roll) -> bool:
    """Either of a Tag Team may make its roll."""
    if pledge.kind == PledgeKind.TAG_TEAM:
        return pc in (pledge.who, pledge.to) and roll.tag in (None, pledge.who, pledge.to)
    return pledge.to == pc


def _with_help(roll: Roll, pledge: Pledged) -> Roll:
    """A line that names the helper again is only giving the die's face."""
    named = next((die for die in roll.helpers if die.who == pledge.who), None)
    die = named if named and named.face else Die(pledge.sides, pledge.face, pledge.who)
    return evolve(roll, helpers=(*(other for other in roll.helpers if other is not named), die))


def _for_the_leader(draft: Draft, pc: Id, roll: Roll) -> Roll:
    """While somebody leads a group action, the others' reaction rolls are their part in it."""
    lead = next((pledge for pledge in draft.table.pledges if pledge.kind == PledgeKind.LEAD), None)
    if lead is None or lead.who == pc or roll.leader not in (None, lead.who):
        return roll
    has_a_difficulty = roll.vs is not None or roll.versus is not None
    return evolve(roll, leader=lead.who, vs=roll.vs if has_a_difficulty else lead.difficulty)
