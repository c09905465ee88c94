"""What an action did to the table, phrase by phrase."""

from typing import NamedTuple

from dh_events import events as e
from dh_events.events.vocabulary import Cause, Status
from dh_events.grammar.names import listed
from dh_events.state import evolve
from dh_projections.lens import Lens
from dh_projections.narration.happenings import happening
from dh_projections.narration.lead_event import leading
from dh_projections.narration.movements import movement_of
from dh_projections.narration.narrator import Narrator
from dh_projections.steps import Step


class Phrase(NamedTuple):
    """The words for an event. One that tells several alike holds the first of them.

    `change` is `text` without running totals, so that two versions of an action can be compared.
    """

    event: e.Event
    text: str
    change: str


def effects(step: Step, lens: Lens) -> list[Phrase]:
    """The phrases for those of an action's events that the audience may learn of, in order.

    Defeats and clearings-away come last, each kind in one phrase.
    """
    narrator = Narrator(step=step, lens=lens, lead=leading(step.action.events), table=step.before.copy())
    phrases: list[Phrase | None] = []
    defeated: list[tuple[e.Event, str]] = []
    cleared: list[tuple[e.Event, str]] = []
    for event in step.action.events:
        if narrator.shows(event):
            match event:
                case e.StatusChanged(who, Status.DEFEATED):
                    defeated.append((event, narrator.name(who)))
                case e.Removed(who, cause) if cause != Cause.REMOVED:
                    cleared.append((event, narrator.name(who)))
                case _:
                    phrases.append(_phrase(event, narrator))
        evolve(narrator.table, event)
    phrases += [_together(defeated, "defeated"), _together(cleared, "cleared away")]
    return [phrase for phrase in phrases if phrase]


def _phrase(event: e.Event, narrator: Narrator) -> Phrase | None:
    movement = movement_of(event, narrator)
    if movement:
        movement = movement._replace(cause=narrator.lens.cause(movement.cause, narrator.step))
        return Phrase(event, movement.with_totals(), movement.without_totals())
    text = happening(event, narrator)
    return Phrase(event, text, text) if text else None


def _together(named_events: list[tuple[e.Event, str]], fate: str) -> Phrase | None:
    if not named_events:
        return None
    events, names = zip(*named_events, strict=True)
    text = f"{listed(names, most=8)} {fate}"
    return Phrase(events[0], text, text)
