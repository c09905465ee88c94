"""The corrections that an action has had."""

from attrs import evolve, frozen

from dh_events.events.ids import Id
from dh_events.history.records import GM, Attached, RecordKind, Revision, Standing, StoredRecord
from dh_events.history.timeline import Timeline

# Corrections are kept by their numbers. This, which no record has, stands for a bare `undo` of the action itself.
_OWN_UNDO = 0
# These say how a recap treats an action, and correct nothing that happened.
ONLY_FOR_RECAPS = ("pin", "omit", "unpin")


@frozen
class CorrectionView:
    """A record that changed an action. `was` is the line that it replaced, if it replaced one."""

    number: int
    verb: str
    reason: str
    was: str | None
    # Who made it: "gm", or the name of a player's PC.
    by: str = GM


def corrections_of(timeline: Timeline, action: Revision) -> tuple[CorrectionView, ...]:
    """The records that changed what an action says or whether it stands, less those that were stepped back."""
    standing: dict[int, CorrectionView] = {}
    undone: dict[int, CorrectionView] = {}
    for number, new in timeline.revised.get(action.number, ()):
        record = timeline.record(number)
        if record.kind is RecordKind.CORRECTION:
            old = timeline.as_of(action.number, number - 1)
            verb = _verb(record, old, new)
            if verb:
                standing[number] = CorrectionView(
                    number=number, verb=verb, reason=record.reason, was=_replaced(old, new)
                )
        elif record.kind is RecordKind.UNDO:
            target = record.targets[0]
            if target == action.number:
                standing[_OWN_UNDO] = CorrectionView(number=number, verb="undo", reason=record.reason, was=None)
            elif target in standing:
                undone[target] = standing.pop(target)
        elif record.kind is RecordKind.REDO:
            target = record.targets[0]
            if target == action.number:
                standing.pop(_OWN_UNDO, None)
            elif target in undone:
                standing[target] = undone.pop(target)
    seats = (timeline.record(correction.number).seat for correction in standing.values())
    names = (timeline.head.name_of(Id(seat)) or seat for seat in seats)
    return tuple(evolve(correction, by=name) for correction, name in zip(standing.values(), names, strict=True))


def _verb(record: StoredRecord, old: Revision | None, new: Revision) -> str | None:
    """What a correction did to an action, or None if it only changed the action's effects."""
    if old is None or _as_worded(old) != _as_worded(new):
        return record.verb
    if new.number in record.keep:
        return "keep"
    if new.number in record.drop and not new.stands:
        return "drop"
    if old.status is Standing.DROPPED and new.stands:
        return "return"
    return None


def _as_worded(action: Revision) -> list[Attached]:
    return [part._replace(said=part.said.words) for part in action.parts()]


def _replaced(old: Revision | None, new: Revision) -> str | None:
    """The first of the old version's lines that the new one does not have."""
    if old is None:
        return None
    kept = {part.said.line for part in new.parts()}
    return next((part.said.line for part in old.parts() if part.said.line not in kept), None)
