"""What came of an action, in the table's words: "Odo marks 2 HP". The running totals and the dice are left out."""

from collections.abc import Iterator, Sequence

from attrs import frozen

from dh_events import events as e
from dh_events.events.vocabulary import Track
from dh_projections.lens import Lens
from dh_projections.narration.effects import Phrase
from dh_projections.steps import Step

# The verbs for a rise and for a fall, and the unit.
_TRACKS: dict[str, tuple[str, str, str]] = {
    Track.HP: ("marks", "clears", "HP"),
    Track.STRESS: ("marks", "clears", "Stress"),
    Track.ARMOR: ("marks", "clears", "Armor"),
    Track.HOPE: ("gains", "is down", "Hope"),
}
_ARITHMETIC = (e.DiceRolled, e.DualityRolled, e.D20Rolled, e.FollowedUp, e.Overruled, e.SpotlightSwung)


@frozen
class Result:
    """One thing that came of an action. Its `tone` is fear, grave, the name of a track, or empty."""

    text: str
    tone: str = ""


def results_of(phrases: Sequence[Phrase], step: Step, lens: Lens) -> Iterator[Result]:
    """The results among an action's phrases, with each number's movements netted."""
    events = [phrase.event for phrase in phrases]
    netted: set[tuple[str, str]] = set()
    for phrase in phrases:
        match phrase.event:
            case e.TrackChanged(who, track) if track in _TRACKS:
                if (who, track) not in netted:
                    netted.add((who, track))
                    yield from _of_a_track(phrase.event, events, lens.name(who, step.after, step.before))
            case e.DamageTaken(who) if lens.sees_numbers(who, step.before) and _is_marked(who, events):
                pass
            case e.DamageTaken(who, hp=0) if lens.sees_numbers(who, step.before):
                yield Result(f"{lens.name(who, step.before)} marks no HP")
            case e.FearGained() | e.FearSpent() | e.FearSet():
                pass
            case e.CountdownFired() | e.StatusChanged():
                yield Result(phrase.text, "grave")
            case event if not isinstance(event, _ARITHMETIC):
                yield Result(phrase.text)
    moved = list(map(_fear_moved, events))
    for fear in filter(None, (sum(max(one, 0) for one in moved), sum(min(one, 0) for one in moved))):
        yield Result(f"{fear:+} Fear".replace("-", "−"), "fear")


def _of_a_track(first: e.TrackChanged, events: Sequence[e.Event], name: str) -> Iterator[Result]:
    changes = (one for one in events if isinstance(one, e.TrackChanged))
    amount = sum(one.amount for one in changes if (one.who, one.track) == (first.who, first.track))
    rises, falls, unit = _TRACKS[first.track]
    if amount:
        yield Result(f"{name} {rises if amount > 0 else falls} {abs(amount)} {unit}", first.track)


def _is_marked(who: str, events: Sequence[e.Event]) -> bool:
    return any(isinstance(one, e.TrackChanged) and (one.who, one.track) == (who, Track.HP) for one in events)


def _fear_moved(event: e.Event) -> int:
    if isinstance(event, e.FearSpent):
        return -event.amount
    return event.amount if isinstance(event, e.FearGained | e.FearSet) else 0
