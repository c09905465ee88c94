"""The one form on which any part of an action is fixed."""

from typing import NamedTuple

from dh_cli.web.pads.opened import Opened, Values, gone
from dh_events import events as e
from dh_events.application.campaign import view_of
from dh_events.application.completion import editable
from dh_events.events.vocabulary import Side
from dh_events.history.records import Attached, RecordKind, Revision, Standing
from dh_events.history.timeline import Timeline
from dh_events.plain_data import TAG
from dh_projections.audit.plays import play_holding
from dh_projections.lens import lens_for


class Part(NamedTuple):
    """A follow-up, with the `total` that it stated and whether a reaction `passed`, where it has those."""

    number: int
    words: str
    is_struck: bool
    total: int | None
    passed: bool | None
    is_damage: bool


def action_to_fix(opened: Opened) -> Values:
    """An action with each of its parts, the numbers in them, and the line that undoes each correction."""
    campaign, asked = opened.call.campaign, opened.number("number")

    def read(timeline: Timeline) -> Values:
        action, play = timeline.action(asked), play_holding(timeline, asked, lens_for("gm", timeline.head))
        if action is None or play is None:
            raise gone()
        record, words = timeline.record(action.number), {view.number: text for view, text in play.parts}
        return {
            "number": action.number,
            "play": play,
            "is_struck": action.status is Standing.STRUCK,
            "first": record.sentence or record.line,
            "said": action.said,
            "parts": [_part(action, part, words[part.number]) for part in action.follow_ups],
            "undoing": {one.number: _undoing(timeline, one.number, action) for one in play.row.corrections},
            **_numbers_in(action),
        }

    values = view_of(campaign).read_at(asked, read)
    return values | {"line": None if values["is_struck"] else editable(campaign, values["number"])}


def _undoing(timeline: Timeline, number: int, action: Revision) -> str:
    record = timeline.record(number)
    if record.kind is RecordKind.UNDO:
        return f"redo {action.number}"
    if record.verb in ("undo", "redo") and timeline.action(record.targets[0]) is None:
        return f"{'redo' if record.verb == 'undo' else 'undo'} {record.targets[0]}"
    return f"undo {number}"


def _total(stated: object) -> int | None:
    return stated.get("total") if isinstance(stated, dict) else None


def _part(action: Revision, part: Attached, words: str) -> Part:
    intent, is_damage = part.said.intent, part.said.intent[TAG] == "land"
    passed = None
    for event, then in zip(action.events, action.events[1:], strict=False):
        is_its_own = isinstance(event, e.FollowedUp) and event.number == part.number
        if is_its_own and isinstance(then, e.DualityRolled | e.D20Rolled) and then.reaction:
            passed = then.success
    return Part(
        part.number, words, part.struck, _total(intent.get("damage" if is_damage else "roll")), passed, is_damage
    )


def _numbers_in(action: Revision) -> Values:
    """What the action's own line stated that a field can change."""
    intent = action.said.intent
    stated = intent.get("use", intent)
    events = action.events if "roll" in stated else ()
    roll = next((event for event in events if isinstance(event, e.DualityRolled | e.D20Rolled)), None)
    amounts = intent.get("amounts", ())
    is_critical = roll.side == Side.CRIT if isinstance(roll, e.DualityRolled) else bool(roll and roll.critical)
    return {
        "roll": roll,
        "total": _total(stated.get("roll")),
        "sides": [side for side in (Side.HOPE, Side.FEAR) if isinstance(roll, e.DualityRolled) and roll.side != side],
        "is_critical": is_critical,
        "is_attack": any(isinstance(event, e.Attacked) for event in events),
        "damage": _total(stated.get("damage")),
        "amount": amounts[0].get("amount") if len(amounts) == 1 and amounts[0]["track"] != "money" else None,
    }
