"""Differences that the dice never read: who has been met, what is open or planned, and the party's money.

A correction to one of those lasts for ever, and need not have every later roll decided again.
"""

from attrs import evolve

from dh_events import events as e
from dh_events.events.vocabulary import Track
from dh_events.history.records import Revision, Standing
from dh_events.history.reparse import values_in
from dh_events.plain_data import TAG
from dh_events.state import Table

_PURSE = (Track.GOLD, Track.COINS)
_OF_MONEY = frozenset({*_PURSE, "money"})
# Deciding one of these reads no side matter, unless it names money or a feature takes part.
_OF_PLAY = frozenset(
    {"roll", "join", "react", "attack", "damage", "condition", "adjust", "move", "tick", "foe", "scene", "rest"}
)


def differ_only_on_the_side(old: Table, new: Table) -> bool:
    """Whether two tables are the same but for side matters."""
    return _without_them(old) == _without_them(new) and list(old.creatures) == list(new.creatures)


def _without_them(table: Table) -> Table:
    bare = evolve(table, npcs={}, threads={}, answered_in_secret={}, encounters={}, unsorted={}).copy()
    for creature in bare.creatures.values():
        creature.tracks = {track: value for track, value in creature.tracks.items() if track not in _PURSE}
    return bare


def reads_none(action: Revision, table: Table) -> bool:
    """Whether an action is sure to come out the same, whatever the side matters are."""
    said = action.said
    tag = said.intent[TAG]
    # Whether words name something hidden depends on who else has that name.
    if action.status is not Standing.LIVE or said.on is not None or (said.story and table.hidden):
        return False
    if tag == "note":
        return len(said.intent) == 1
    if tag not in _OF_PLAY or (tag == "adjust" and not _OF_MONEY.isdisjoint(values_in(said.intent))):
        return False
    return not any(isinstance(event, e.FeatureUsed | e.FeatureApplied) for event in action.events)
