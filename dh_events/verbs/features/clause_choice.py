"""Which clause of a feature a line means, and which earlier action it belongs to."""

from collections.abc import Collection
from typing import NamedTuple

from dh_events import events as e
from dh_events.errors import Refused
from dh_events.events.effects import ON_A_HIT, ON_A_ROLL, Clause, Does, Trigger
from dh_events.events.ids import ActionNumber, Id
from dh_events.events.vocabulary import FollowUpKind
from dh_events.grammar.reader import Reader
from dh_events.state.creature import Creature
from dh_events.state.offers import open_offers
from dh_events.verbs.features.intents import BY_HAND
from dh_events.verbs.follow_ups.hosts import last_hit, last_roll, open_actions


class Choice(NamedTuple):
    """A clause, `at` its index. `host` is the action that set it off, and `others` those on the other side of that."""

    at: int
    clause: Clause
    host: ActionNumber | None = None
    others: tuple[Id, ...] = ()

    @property
    def joins_its_host(self) -> bool:
        """An action holds one roll, so a clause with its own is an action of its own."""
        return self.host is not None and not self.clause.has(Does.ATTACK, Does.ROLL)


def choose(reader: Reader, owner: Creature, feature: e.Feature, part: int | None, targets: Collection[Id]) -> Choice:
    """The stated part, or else one that is on offer, or else the first that is simply used."""
    clauses = feature.clauses or (Clause(),)
    if part is not None and not 1 <= part <= len(clauses):
        reader.fail("out_of_range", f"{feature.name} has no part {part}.", "`sheet NAME` shows its parts.")
    has_a_use = clauses[0].trigger in (Trigger.USE, Trigger.TOLD)
    for number, offer in open_offers(open_actions(reader)):
        is_this = (offer.who, offer.name) == (owner.id, feature.name) and offer.clause < len(clauses)
        is_aimed_elsewhere = has_a_use and targets and offer.others and set(targets).isdisjoint(offer.others)
        if is_this and (part == offer.clause + 1 or (part is None and not is_aimed_elsewhere)):
            return Choice(offer.clause, clauses[offer.clause], ActionNumber(number), offer.others)
    if reader.host is not None:
        index = part - 1 if part else _taken_before(reader, owner, feature)
        return Choice(index, clauses[index], ActionNumber(reader.host))
    by_hand = [index for trigger in BY_HAND for index, clause in enumerate(clauses) if clause.trigger == trigger]
    index = part - 1 if part else next(iter(by_hand), 0)
    return Choice(index, clauses[index], _host_unoffered(reader, owner, feature, clauses[index]))


def _taken_before(reader: Reader, owner: Creature, feature: e.Feature) -> int:
    """The clause that a follow-up which is being amended took up."""
    for action in reader.earlier():
        for event in action.events:
            is_theirs = isinstance(event, e.FollowedUp) and (event.kind, event.who) == (FollowUpKind.FEATURE, owner.id)
            if is_theirs and isinstance(event, e.FollowedUp) and (event.amount or 0) < len(feature.clauses):
                return event.amount or 0
    return 0


def _host_unoffered(reader: Reader, owner: Creature, feature: e.Feature, clause: Clause) -> ActionNumber | None:
    """With no offer, a clause that changes a hit or a roll goes to the latest, which may refuse it."""
    if clause.trigger in BY_HAND and not clause.has(*ON_A_ROLL):
        return None
    latest = next(open_actions(reader), None)
    if latest and e.FeatureApplied(owner.id, feature.name) in latest.events and not reader.line.force:
        message = f"{feature.name} took effect by itself in #{latest.number}."
        raise Refused("said_twice", message, "To have it again, add `force`.")
    if clause.has(Does.ATTACK, Does.ROLL):
        return None
    if clause.has(*ON_A_ROLL):
        return last_roll(reader)
    if clause.has(*ON_A_HIT):
        return last_hit(reader, owner.id if clause.trigger in (Trigger.HURT, Trigger.MARKS_ARMOR) else None).host
    return None
