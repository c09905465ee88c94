"""Differences that most actions never read: who has been met, what is open or planned, the party's money, and the
numbers on a sheet that count only when its owner acts or is acted on.

A correction to one of those lasts for ever, and need not have every later roll decided again.
"""

from collections.abc import Iterable

from attrs import fields

from dh_events import events as e
from dh_events.events.base import EVENTS
from dh_events.events.clauses import BY_HAND, Clause, Trigger
from dh_events.events.effects import Count
from dh_events.events.effects.needs import amounts_in
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Track
from dh_events.history.records import Revision, Standing
from dh_events.history.reparse import values_in
from dh_events.plain_data import TAG
from dh_events.state import Creature, Table

_PURSE = (Track.GOLD, Track.COINS)
_OWN_NUMBERS = ("traits", "experiences", "evasion", "thresholds", "proficiency", "damage")
_READ_BY_OTHERS = [field.name for field in fields(e.Sheet) if field.name not in _OWN_NUMBERS]
_BLANK = e.Sheet()
_FIELDS = {kind: [field.name for field in fields(kind)] for kind in EVENTS.values()}
_OF_MONEY = frozenset({*_PURSE, "money"})
# Deciding one of these reads no side matter, unless it names money or a feature takes part.
_OF_PLAY = frozenset(
    {"roll", "join", "react", "attack", "damage", "condition", "adjust", "move", "tick", "foe", "scene", "rest"}
)


def differing_sheets(old: Table, new: Table) -> frozenset[Id] | None:
    """Those whose own numbers differ, or None if the two tables differ in more than side matters."""
    if old.fear != new.fear or list(old.creatures) != list(new.creatures):
        return None
    differing = set()
    for one, other in zip(old.creatures.values(), new.creatures.values(), strict=True):
        if one != other and _without_its_own(one) != _without_its_own(other):
            return None
        if one.sheet != other.sheet:
            differing.add(one.id)
    features = (feature for id in differing for feature in old.creatures[id].sheet.features or ())
    if any(_counts_from_afar(feature, clause) for feature in features for clause in feature.clauses):
        return None
    return frozenset(differing) if _without_them(old) == _without_them(new) else None


def _without_them(table: Table) -> dict[str, object]:
    return vars(table) | dict.fromkeys(("creatures", "npcs", "threads", "answered_in_secret", "encounters", "unsorted"))


def _without_its_own(creature: Creature) -> tuple[Creature, list[object]]:
    bare = creature.copy()
    bare.sheet = _BLANK
    bare.tracks = {track: value for track, value in bare.tracks.items() if track not in _PURSE}
    return bare, [getattr(creature.sheet, name) for name in _READ_BY_OTHERS]


def _counts_from_afar(feature: e.Feature, clause: Clause) -> bool:
    """Whether a clause may read its owner's numbers in an action that holds no trace of its owner.

    A bonus may come and go with Fear or the party's size, and a reaction to somebody else may have been out of reach.
    """
    counts = {count for amount in amounts_in(clause) for count in amount.times}
    if clause.when is Trigger.ALWAYS:
        tracks = {getattr(check, "track", None) for check in clause.checks}
        return Track.FEAR in tracks or not counts.isdisjoint((Count.FEAR, Count.PCS))
    return clause.when not in BY_HAND and bool(feature.uses_from or counts)


def _involves(action: Revision, ids: frozenset[Id]) -> bool:
    """Whether any of these is named by an action's lines, or by what came of them."""
    if any(getattr(event, "who", None) in ids for event in action.events):
        return True
    facts = [getattr(event, name) for event in action.events for name in _FIELDS[type(event)]]
    return _holds([*facts, *(part.said.intent for part in action.parts())], ids)


def _holds(values: Iterable[object], ids: frozenset[Id]) -> bool:
    for value in values:
        if isinstance(value, str):
            if value in ids:
                return True
        elif isinstance(value, dict | tuple) and _holds(value.values() if isinstance(value, dict) else value, ids):
            return True
    return False


def reads_none(action: Revision, table: Table, differing: frozenset[Id]) -> bool:
    """Whether an action is sure to come out the same, whatever the side matters and these sheets are."""
    said = action.said
    tag = said.intent[TAG]
    # Whether words name something hidden depends on who else has that name.
    if action.status is not Standing.LIVE or said.on is not None or (said.story and table.hidden):
        return False
    if tag == "note":
        return len(said.intent) == 1
    if tag not in _OF_PLAY or (tag == "adjust" and not _OF_MONEY.isdisjoint(values_in(said.intent))):
        return False
    has_a_feature = any(isinstance(event, e.FeatureUsed | e.FeatureApplied) for event in action.events)
    return not has_a_feature and not (differing and _involves(action, differing))
