"""The one path by which any line, new or old, becomes events."""

from collections.abc import Callable, Sequence

from dh_events.events import MoveMade, Overruled, PhaseChanged, Renamed, SheetChanged
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Kind
from dh_events.remedies import Fix, Remedy
from dh_events.rules import boundaries, spotlight
from dh_events.rules.draft import Draft, Part
from dh_events.rules.effects import hooks
from dh_events.rules.objections import Objection
from dh_events.state import Table


def decide(
    table: Table,
    own: Part,
    follow_ups: Sequence[Part] = (),
    *,
    tie: Objection | None = None,
    throwing: int | None = None,
    former_name: Callable[[Id], str | None] = lambda id: None,
) -> Draft:
    """The draft that an action comes to against this table, which is left as it was.

    `tie` is why the action can no longer rest on the one that it is tied to.
    Raises `NeedsDice` when the line numbered `throwing` wants dice thrown.
    """
    draft = Draft(table, own, follow_ups, throwing=throwing, former_name=former_name)
    if tie:
        draft.objections.append(tie)
    if own.intent.opens_session:
        boundaries.ensure_session(draft)
    own.intent.decide(draft)
    hooks.follow(draft)
    _spotlight_new_phases(draft)
    _set_aside_unused_follow_ups(draft)
    if own.said.secret and not own.said.story:
        _object_if_nothing_is_hidden(draft)
    if draft.overruled:
        draft.emit(Overruled(tuple(dict.fromkeys(draft.overruled))))
    return draft


def _set_aside_unused_follow_ups(draft: Draft) -> None:
    for part in draft.follow_ups:
        if part.number not in draft.dormant and not draft.has_taken(part):
            draft.dormant[part.number] = Objection(
                "nothing_open", "", "Nothing in that action takes this.", None, False
            )


def _spotlight_new_phases(draft: Draft) -> None:
    """A foe that changed phase takes the spotlight for free, once the rest of the action is done."""
    changed = [event.who for event in draft.events if isinstance(event, PhaseChanged)]
    for foe in changed:
        if not draft.table.gm_turn:
            spotlight.seize(draft, free=True)
        draft.emit(MoveMade((foe,), ready=True, continued=True))


def _object_if_nothing_is_hidden(draft: Draft) -> None:
    """A name, gear or a number on a sheet that is in view cannot be hidden, so `secret` there would mislead."""
    table = draft.table
    party = {one.id for one in table.of_kind(Kind.PC, Kind.COMPANION)}
    shown = [event.who for event in draft.events if isinstance(event, Renamed)]
    edits = (event for event in draft.events if isinstance(event, SheetChanged) and event.cause in ("edit", "gear"))
    shown += [edit.who for edit in edits if edit.who in party]
    if any(id not in table.hidden for id in shown):
        message = "The players would see that on their screens, so it cannot be kept secret."
        draft.object("cannot_hide", "", message, Remedy(Fix.KEEP_A_SECRET_NOTE), forceable=False)
