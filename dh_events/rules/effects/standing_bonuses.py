"""Bonuses that hold for as long as a creature has a feature. They are written on its sheet whenever they change."""

from collections import Counter

from dh_events import events as e
from dh_events.events.effects import Does, Trigger
from dh_events.events.sheets import ITS_SHEET
from dh_events.rules import pools
from dh_events.rules.draft import Draft
from dh_events.rules.effects.run import count_of
from dh_events.rules.features.feature_uses import in_vault
from dh_events.state import Creature
from dh_events.state.tracks import MARKED


def settle(draft: Draft) -> None:
    """Brings each creature's bonuses up to date with its sheet and its vault."""
    for creature in draft.table.creatures.values():
        bonuses = _bonuses(creature, is_automatic=draft.is_automatic)
        if bonuses != (creature.sheet.bonuses or ()):
            pools.change_sheet(draft, creature, e.Sheet(bonuses=bonuses), cause="bonuses")
        # A bonus may have ended with its slots marked.
        for track in MARKED:
            slots = creature.slots(track)
            if slots is not None and creature.value(track) > slots:
                pools.change(draft, creature, track, amount=slots - creature.value(track), cause="fewer slots")


def _bonuses(creature: Creature, *, is_automatic: bool) -> tuple[tuple[str, int], ...]:
    """Gear's count under every house rule, since they are part of its numbers."""
    gear = {piece.name: piece for piece in creature.sheet.gear or ()}
    bonuses: Counter[str] = Counter()
    for feature in creature.sheet.features or ():
        for clause in feature.clauses if is_automatic or feature.source in (*gear, ITS_SHEET) else ():
            if clause.trigger != Trigger.ALWAYS or clause.needs or in_vault(creature, feature):
                continue
            for effect in (effect for effect in clause.effects if effect.does == Does.CONDITION):
                for number, amount in effect.modifiers:
                    is_its_own = number == "attack" and feature.source in gear and gear[feature.source].damage
                    times = max(count_of(creature, effect.times) or 0, 0)
                    bonuses[f"attack with {feature.source}" if is_its_own else number] += amount * times
    return tuple(sorted((number, amount) for number, amount in bonuses.items() if amount and number != "least"))
