"""What players stated for themselves, which the GM may want to check."""

from collections.abc import Iterator, Mapping
from typing import Any

from dh_events.history.records import GM, Revision
from dh_events.history.timeline import Timeline
from dh_projections.narration.words import modifier_in_words


def claims_in(timeline: Timeline, action: Revision) -> tuple[str, ...]:
    """Each Difficulty, verdict and modifier that a player's seat gave in an action."""
    theirs = (part for part in action.parts() if not part.struck and timeline.record(part.number).seat != GM)
    return tuple(claim for part in theirs for claim in _claims(part.said.intent))


def _claims(intent: Mapping[str, Any]) -> Iterator[str]:
    roll = intent.get("roll") or intent.get("use", {}).get("roll") or {}
    if "vs" in roll:
        yield f"Difficulty {roll['vs']}"
    if "verdict" in roll:
        yield "success" if roll["verdict"] else "failure"
    if roll.get("modifier"):
        yield f"modifier {roll['modifier']:+}"
    yield from (f"Experience {value}" for value in roll.get("experiences", ()) if value[0] in "+-")
    yield from (modifier_in_words(*modifier) for modifier in intent.get("modifiers", ()))
    if intent["t"] == "bonus":
        yield f"bonus {intent['amount']:+}"
    elif intent["t"] == "reduce":
        yield "damage reduced"
