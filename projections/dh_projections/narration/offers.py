"""The words and the line for what a feature waits for."""

from dh_events import events as e
from dh_events.events.clauses import Clause, Trigger, Whom, Whose
from dh_events.grammar.spelling import typed
from dh_events.state.table import Table


def clause_of(offer: e.FeatureOffered, table: Table) -> tuple[e.Feature, Clause] | None:
    """What is offered, if its owner is still at the table and still has it."""
    owner = table.creatures.get(offer.who)
    carried = (item.feature for item in table.items if item.who == offer.who and item.feature)
    for feature in (*(owner.sheet.features or ()), *carried) if owner else ():
        if feature.name == offer.name and offer.clause < len(feature.clauses):
            return feature, feature.clauses[offer.clause]
    return None


def line_for(offer: e.FeatureOffered, table: Table) -> str:
    """The line that takes an offer up, short of any targets or choice."""
    return f"use {easily_typed(table.creatures[offer.who].name)} {easily_typed(offer.name)}"


def needs_targets(clause: Clause, offer: e.FeatureOffered) -> bool:
    """Whether the table must say whom a clause touches."""
    is_one_of_several = clause.when is Trigger.HURT and clause.whose is not Whose.OWN and len(offer.others) > 1
    is_spread = any(effect.tag == "spread" for effect in clause.effects)
    is_unknown = clause.touches(Whom.TARGET) and not offer.others
    return is_one_of_several or is_spread or is_unknown or clause.touches(Whom.NAMED)


def easily_typed(name: str) -> str:
    """A name as it is most easily typed."""
    return name.lower() if typed(name) == name and name.isascii() else typed(name)
