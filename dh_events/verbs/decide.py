"""The one path by which any line, new or old, becomes events."""

from collections.abc import Callable, Sequence

from dh_events import events as e
from dh_events.rules import boundaries, spotlight
from dh_events.rules.draft import Draft, Part
from dh_events.rules.objections import Objection
from dh_events.state import Table


def decide(
    table: Table,
    own: Part,
    follow_ups: Sequence[Part] = (),
    *,
    tie: Objection | None = None,
    throwing: int | None = None,
    former_name: Callable[[str], str | None] = lambda id: None,
) -> Draft:
    """Pure, and leaves `table` as it was. Raises `NeedsDice` for the line numbered `throwing`."""
    draft = Draft(table, own, follow_ups, throwing=throwing, former_name=former_name)
    if tie:
        draft.objections.append(tie)
    if own.intent.opens_session:
        boundaries.ensure_session(draft)
    own.intent.decide(draft)
    for event in list(draft.events):
        if isinstance(event, e.PhaseChanged):
            if not draft.table.gm_turn:
                spotlight.seize(draft, free=True)
            draft.emit(e.MoveMade((event.who,), ready=True, continued=True))
    if draft.overruled:
        draft.emit(e.Overruled(tuple(dict.fromkeys(draft.overruled))))
    return draft
