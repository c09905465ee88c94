"""Finds the action that a correction describes, so that nobody hunts for its number."""

from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

from dh_events import events as e
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Track
from dh_events.language.reader import OpenAction
from dh_events.language.speech.clause import Clause, NoReading
from dh_events.language.speech.items import Item
from dh_events.language.speech.parts import Part, unclear
from dh_events.language.speech.situation import events_of

_Test = Callable[[OpenAction, Id | None], bool]
_CANDIDATES = 4


def _has(*kinds: type[e.Event], roles: tuple[str, ...] = ("who",)) -> _Test:
    def test(action: OpenAction, who: Id | None) -> bool:
        found = [event for event in action.events if isinstance(event, kinds)]
        return any(who is None or any(getattr(event, role, None) == who for role in roles) for event in found)

    return test


def _moves(track: str) -> _Test:
    """A line that was about this track, and not a roll or a hit that only moved it on the way."""

    def test(action: OpenAction, who: Id | None) -> bool:
        if _has(e.DualityRolled, e.D20Rolled, e.Attacked, e.RestTaken)(action, None):
            return False
        if track == Track.FEAR:
            return _has(e.FearGained, e.FearSpent, e.FearSet)(action, None)
        return any(moved.track == track and who in (None, moved.who) for moved in events_of(action, e.TrackChanged))

    return test


# What an action may be called.
KINDS: dict[str, _Test] = {
    "attack": _has(e.Attacked),
    "hit": _has(e.Attacked),
    "roll": _has(e.DualityRolled, e.D20Rolled),
    "react": _has(e.DualityRolled, e.D20Rolled),
    "damage": _has(e.DamageTaken, roles=("who", "source")),
    "rest": _has(e.RestTaken, roles=()),
    "tick": _has(e.CountdownTicked, roles=("countdown",)),
    "CONDITION": _has(e.ConditionGained),
    "FEATURE": _has(e.FeatureUsed),
    **{track: _moves(track) for track in (Track.STRESS, Track.HP, Track.HOPE, Track.FEAR, Track.ARMOR, Track.GOLD)},
}
KIND = "|".join(KINDS)


def action_described(clause: Clause, who: Item | None, kind: Item | None, *, is_last: bool) -> OpenAction:
    """The action that these words describe. Without `last`, it must be the latest, or the scene's only one."""
    is_of_kind = next((test for word, test in KINDS.items() if kind and kind.is_(word)), _has(e.Event))
    situation = clause.situation
    following = clause.items[clause.items.index(kind) + 1 :][:1] if kind and kind.is_("attack", "hit") else ()
    aimed = clause.take("on|at|vs|to WHO") if following and following[0].is_("on", "at", "vs", "to") else None
    targets = set(clause.ids(aimed[1])) if aimed else set()

    def test(action: OpenAction, id: Id | None) -> bool:
        return is_of_kind(action, id) and targets <= set(as_it_was(action).targets)

    # `The bandit's attack` needs no number, if only one of them has attacked.
    fitting = [id for id in who.ids if any(test(action, id) for action in situation.earlier())] if who else []
    id = fitting[0] if len(fitting) == 1 else clause.ids(who)[0] if who else None
    found = list(islice((action for action in situation.earlier() if test(action, id)), _CANDIDATES))
    if found and id and _is_about_only(found[0], id):
        found = [action for action in found if _is_about_only(action, id)]
    found = found or list(islice((action for action in situation.session() if test(action, id)), _CANDIDATES))
    if not found:
        raise unclear("Nothing in this session fits that.", hint="`history` lists what there is.")
    latest = situation.last
    # A player may undo only the latest, and is not to be shown the GM's lines.
    is_settled = is_last or situation.me or (latest and found[0].number == latest.number)
    if len(found) > 1 and not is_settled:
        raise Several(found)
    return found[0]


def _is_about_only(action: OpenAction, who: Id) -> bool:
    was = as_it_was(action)
    return was.is_roll or set(was.targets) <= {who}


class Several(Exception):
    """More than one action fits."""

    def __init__(self, actions: list[OpenAction]) -> None:
        self.actions = actions


def which_of(several: Several, line_for: Callable[[OpenAction], str]) -> Exception:
    """The question that offers each action that fits."""
    return unclear(
        "Which one?", {f"#{action.number} {action.said.line}": line_for(action) for action in several.actions}
    )


def all_read(clause: Clause, line: str) -> list[Part]:
    """A correction takes a reason only after a comma, so that no word of a description is passed over."""
    unread = [item for item in clause.unread() if not item.is_("GLUE")]
    if unread and not unread[0].is_(",") and any(not item.is_("SMALL") for item in unread):
        raise NoReading
    return [Part(line)]


class Was(NamedTuple):
    """What an action said, as far as a correction may need it."""

    actor: Id | None
    targets: tuple[Id, ...]
    total: int | None
    damage: int | None
    is_roll: bool


def as_it_was(action: OpenAction) -> Was:
    """Who acted, on whom, and with what numbers."""
    rolls = [event for event in action.events if isinstance(event, e.DualityRolled | e.D20Rolled)]
    attacks, hits = events_of(action, e.Attacked), events_of(action, e.DamageTaken)
    actor = rolls[0].who if rolls else attacks[0].who if attacks else None
    targets = [attack.target for attack in attacks] or [hit.who for hit in hits]
    if actor is None and not targets:
        targets = [event.who for event in action.events if isinstance(event, e.TrackChanged | e.ConditionGained)]
    total, damage = rolls[0].total if rolls else None, hits[0].amount if hits else None
    return Was(actor, tuple(dict.fromkeys(targets)), total, damage, is_roll=actor is not None)
