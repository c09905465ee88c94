"""Puts a stored action to `decide`."""

from collections.abc import Callable

from dh_events import events as e
from dh_events.errors import Refused
from dh_events.language.words import Line
from dh_events.records import Revision, Said
from dh_events.rules.draft import Draft, Objection, Part
from dh_events.state import Table
from dh_events.store import codec
from dh_events.timeline.timeline import Timeline
from dh_events.verbs.decide import decide
from dh_events.verbs.table import INTENTS, TAGS
from dh_events.verbs.verb import Intent


def intent_of(said: Said) -> Intent:
    if said.intent["t"] not in INTENTS:
        raise codec.newer(f"a line of the kind `{said.intent['t']}`")
    return codec.structure(said.intent, INTENTS[said.intent["t"]])


def said_by(line: Line, intent: Intent) -> Said:
    # Through bytes and back, so that a line just entered equals the same line read from the log.
    plain = codec.unpack(codec.pack({"t": TAGS[type(intent)], **codec.unstructure(intent)}))
    return Said(line.text, plain, line.story, line.secret, line.force, line.on)


def decided(
    timeline: Timeline,
    table: Table,
    action: Revision,
    latest: Callable[[int], Revision | None],
    throwing: int | None = None,
    intent: Intent | None = None,
) -> Draft:
    """`latest` finds other actions as they stand, for a line that is tied to one."""
    own = Part(action.number, intent or intent_of(action.said), action.said)
    follow_ups = [Part(number, intent_of(said), said) for number, said, struck in action.follow_ups if not struck]
    tie = broken_tie(action.said, latest)
    return decide(table, own, follow_ups, tie=tie, throwing=throwing, former_name=timeline.former_name)


def outcome(action: Revision) -> bool | None:
    return next((event.success for event in action.events if isinstance(event, e.DualityRolled | e.D20Rolled)), None)


def took_effect(action: Revision, number: int) -> bool:
    """Whether the action, or its follow-up with this number, counts."""
    if number == action.number:
        return action.stands
    return any(isinstance(event, e.FollowedUp) and event.number == number for event in action.events)


def broken_tie(said: Said, latest: Callable[[int], Revision | None]) -> Objection | None:
    if said.on is None or (other := latest(said.on)) is None:
        return None
    if not took_effect(other, said.on):
        return Objection("tie", str(said.on), f"It hangs on #{said.on}, which does not stand.", "", False)
    if said.on_success and outcome(other) is False:
        return Objection("tie", f"{said.on} miss", f"It hangs on #{said.on}, which is now a miss.", "", False)
    return None


def refusal(objection: Objection) -> Refused:
    anyway = "If it happened anyway, add `force`. " * objection.forceable
    return Refused(objection.code, objection.message, (anyway + objection.hint).strip() or "`history` shows why.")
