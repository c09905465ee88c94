"""Finds a follow-up's host: the earlier action that it belongs to.

While a follow-up is being amended its host is already known, as `reader.host`, and fits whatever it now holds.
"""

from collections.abc import Iterator
from typing import NamedTuple, NoReturn

from dh_events.errors import Refused
from dh_events.events import Attacked, D20Rolled, DamageTaken, DualityRolled, HitLeftOpen
from dh_events.events.ids import ActionNumber, Id
from dh_events.grammar import names
from dh_events.grammar.reader import OpenAction, Reader


class OpenHit(NamedTuple):
    """An attack whose hit still waits for its damage."""

    host: ActionNumber
    attacker: Id


class LastHit(NamedTuple):
    """An action that hit somebody, and all whom it hit."""

    host: ActionNumber
    targets: list[Id]


def open_actions(reader: Reader) -> Iterator[OpenAction]:
    """The actions that this line could join, latest first."""
    wanted = reader.host or reader.line.on
    return (action for action in reader.earlier() if wanted in (None, action.number))


def last_roll(reader: Reader, who: Id | None = None) -> ActionNumber:
    """The latest roll, or the latest by this creature. Only `force` reaches back past another roll."""
    if reader.host is not None:
        return ActionNumber(reader.host)
    overtaken = False
    for action in reader.earlier():
        rolled = next((event for event in action.events if isinstance(event, DualityRolled | D20Rolled)), None)
        if rolled is None:
            continue
        if who in (None, rolled.who) and reader.line.on in (None, action.number):
            if overtaken and not reader.line.force:
                _refuse(reader, f"Another roll has been made since #{action.number}.", action.number)
            return ActionNumber(action.number)
        overtaken = True
    whose = f" by {reader.table.name_of(who)}" if who else ""
    _refuse(reader, f"There is no open roll{whose} to change.", reader.line.on)


def waiting_group(reader: Reader, leader: Id) -> ActionNumber | None:
    """The leader's roll, if it said `group` without naming anybody and no other action roll has come since."""
    for action in open_actions(reader):
        for event in action.events:
            if isinstance(event, DualityRolled) and not event.reaction:
                open_to_all = action.said.intent.get("roll", {}).get("group_of") == ()
                return ActionNumber(action.number) if event.who == leader and open_to_all else None
    return None


def last_hit(reader: Reader, target: Id | None) -> LastHit:
    """The latest action that hit this creature, or with None, that hit anybody."""
    for action in open_actions(reader):
        targets = [event.who for event in action.events if isinstance(event, DamageTaken) and not event.spilled]
        targets += [event.target for event in action.events if isinstance(event, HitLeftOpen)]
        fits = target in targets if target else bool(targets)
        if fits or reader.host:
            return LastHit(ActionNumber(action.number), targets)
    whom = f" on {reader.table.name_of(target)}" if target else ""
    _refuse(reader, f"There is no recent hit{whom} to change.", reader.line.on)


def open_hit(reader: Reader, target: Id) -> OpenHit | None:
    """The hit that waits for damage on this target. Refuses the line if there are several."""
    waiting = {}
    for action in open_actions(reader):
        for event in action.events:
            if isinstance(event, HitLeftOpen) and event.target == target:
                waiting[action.number] = OpenHit(ActionNumber(action.number), event.who)
            if isinstance(event, Attacked) and reader.host:
                waiting[action.number] = OpenHit(ActionNumber(action.number), event.who)
    if len(waiting) > 1:
        which = names.listed(f"#{number}" for number in sorted(waiting))
        message = f"{which} each have an open hit on {reader.table.name_of(target)}."
        raise Refused("several_open", message, f"Say which: {reader.line.typed(reader.words)} on {max(waiting)}")
    return next(iter(waiting.values()), None)


def only_open_target(reader: Reader) -> Id | None:
    """The target of the hit that waits for its damage, if just one does."""
    targets = attacked(reader) if reader.host else _left_open(reader)
    return targets[0] if len(targets) == 1 else None


def attacked(reader: Reader) -> list[Id]:
    """The targets, hit or missed, of each attack that this line could join."""
    return [event.target for action in open_actions(reader) for event in action.events if isinstance(event, Attacked)]


def _left_open(reader: Reader) -> list[Id]:
    events = (event for action in open_actions(reader) for event in action.events)
    return [event.target for event in events if isinstance(event, HitLeftOpen)]


def _refuse(reader: Reader, message: str, number: int | None) -> NoReturn:
    hint = f"To add it to an earlier action: insert after {number or 'N'} {reader.line.typed(reader.words)}"
    raise Refused("nothing_open", message, hint)
