"""The words and the line for what a feature waits for."""

from dh_events import events as e
from dh_events.events.effects import Clause, Does, Trigger, Whom
from dh_events.grammar.spelling import typed
from dh_events.state.table import Table
from dh_projections.lens import Lens
from dh_projections.narration.clauses import effects_in_words
from dh_projections.narration.words import joined


def clause_of(offer: e.FeatureOffered, table: Table) -> tuple[e.Feature, Clause] | None:
    """What is offered, if its owner is still at the table and still has it."""
    owner = table.creatures.get(offer.who)
    for feature in owner.sheet.features or () if owner else ():
        if feature.name == offer.name and offer.clause < len(feature.clauses):
            return feature, feature.clauses[offer.clause]
    return None


def line_for(offer: e.FeatureOffered, table: Table) -> str:
    """The line that takes an offer up, short of any targets or choice."""
    return f"use {easily_typed(table.creatures[offer.who].name)} {easily_typed(offer.name)}"


def needs_targets(clause: Clause, offer: e.FeatureOffered) -> bool:
    """Whether the table must say whom a clause touches."""
    whom = {Whom.OTHER if effect.does == Does.ATTACK else effect.whom for effect in clause.effects}
    is_unknown = not offer.others or (clause.has(Does.ATTACK) and clause.trigger == Trigger.ALLY_HURT)
    is_one_of_several = clause.trigger in (Trigger.ALLY_HURT, Trigger.PARTY_HURT) and len(offer.others) > 1
    return is_one_of_several or clause.has(Does.SPREAD) or Whom.CHOSEN in whom or (Whom.OTHER in whom and is_unknown)


def offer_in_words(offer: e.FeatureOffered, table: Table, lens: Lens) -> str:
    """Such as `Tam's Brace (pay 1 Stress, halve the damage): use tam brace`."""
    found = clause_of(offer, table)
    if found is None:
        return ""
    _, clause = found
    targets = "target NAME" if needs_targets(clause, offer) else ""
    options = f"choose {'|'.join(clause.options)}" if clause.options else ""
    line = joined(" ", line_for(offer, table), targets, options)
    proviso = "if it applies" if clause.needs else ""
    return f"{lens.name(offer.who, table)}'s {offer.name} ({joined(': ', proviso, effects_in_words(clause))}): {line}"


def asked_in_words(asked: e.ReactionAsked, table: Table, lens: Lens) -> str:
    """Such as `Vey makes an Agility reaction roll (14): react vey N`."""
    name = lens.name(asked.who, table)
    trait = f" with {' or '.join(asked.trait.title().split())}" if asked.trait else ""
    difficulty = f", against {asked.difficulty}" if asked.difficulty and lens.gm else ""
    return f"{name} must react{trait}{difficulty}: react {easily_typed(name)} N"


def easily_typed(name: str) -> str:
    """A name as it is most easily typed."""
    return name.lower() if typed(name) == name and name.isascii() else typed(name)
