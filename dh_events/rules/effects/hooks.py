"""Where features step into any action. The interpreter loads only at a table where some feature has clauses."""

from dh_events.rules.draft import Draft
from dh_events.rules.harm import pipeline
from dh_events.rules.harm.damage import Damage, Strike


def _are_at_work(draft: Draft) -> bool:
    sheets = (creature.sheet for creature in draft.table.creatures.values())
    return any(sheet.bonuses or any(feature.clauses for feature in sheet.features or ()) for sheet in sheets)


def resolve(draft: Draft, strike: Strike, damage: Damage) -> None:
    """Takes a strike through the damage pipeline, with whatever features bear on it."""
    if _are_at_work(draft):
        from dh_events.rules.effects import strikes

        strikes.resolve(draft, strike, damage)
    else:
        pipeline.resolve(draft, strike, damage)


def follow(draft: Draft) -> None:
    """Runs or offers whatever the action has set off, and brings standing bonuses up to date."""
    if _are_at_work(draft):
        from dh_events.rules.effects import standing_bonuses, triggers

        triggers.follow(draft)
        standing_bonuses.settle(draft)
