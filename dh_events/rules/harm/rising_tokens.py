"""Rising tokens, such as the Unstoppable Die: they add to their holder's damage, and grow with each wound dealt."""

from dh_events.rules import pools
from dh_events.rules.conditions import end_condition
from dh_events.rules.draft import Draft
from dh_events.state import Creature
from dh_events.state.tracks import TOKEN


def bonus(attacker: Creature) -> int:
    """What an attacker's rising tokens add to a damage roll."""
    return sum(attacker.value(track) for track in _rising_tracks(attacker))


def rise(draft: Draft, attacker: Creature) -> None:
    """Raises each of an attacker's rising tokens by one. One at its most ends, with the condition of its name."""
    tracks = _rising_tracks(attacker)
    peaked = [track for track in tracks if attacker.value(track) == pools.cap_of(attacker, track)]
    for track in tracks:
        if track in peaked:
            pools.empty(draft, attacker, track, cause="rising")
        else:
            pools.change(draft, attacker, track, amount=1, cause="rising")
    end_condition(draft, attacker, lambda condition: TOKEN + condition.name in peaked, cause="expired")


def _rising_tracks(creature: Creature) -> list[str]:
    tracks = [TOKEN + token.name for token in creature.sheet.tokens or () if token.rising]
    return [track for track in tracks if creature.value(track)]
