"""Whether to offer armor against a hit."""

from dh_events.events import DamageTaken
from dh_events.events.vocabulary import Track
from dh_events.state import Table


def may_mark_armor(hit: DamageTaken, table: Table) -> bool:
    """Whether armor could still soften a hit, and its target has a slot left to mark."""
    target = table.creatures.get(hit.who)
    if target is None or not hit.hp or hit.armor or hit.direct:
        return False
    return target.value(Track.ARMOR) < (target.slots(Track.ARMOR) or 0)
