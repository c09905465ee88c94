"""How conditions and temporary modifiers end."""

from collections.abc import Callable

from dh_events.events import ConditionEnded, ConditionGained
from dh_events.rules.draft import Draft
from dh_events.state import Creature


def end_condition(draft: Draft, creature: Creature, ends: Callable[[ConditionGained], bool], cause: str) -> None:
    for condition in creature.conditions:
        if ends(condition):
            draft.emit(ConditionEnded(creature.id, condition.name, condition.source, cause))


def expire(draft: Draft, creature: Creature, *durations: str) -> None:
    if creature.conditions:
        end_condition(draft, creature, lambda found: found.until in durations, "expired")


def covers(creature: Creature, guard: str, types: tuple[str, ...]) -> bool:
    """Whether `resist` or `immune`, on the sheet or from a condition, covers every one of these types."""
    listed = getattr(creature.sheet, guard) or ()
    return all(kind in listed or creature.modifier(f"{guard} {kind}") for kind in types)
