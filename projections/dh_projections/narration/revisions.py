"""What a record did to earlier actions, in words for the GM."""

from collections.abc import Iterator

from attrs import frozen

from dh_events import events as e
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Cause
from dh_events.history.compare import Comparison, Difference
from dh_events.history.records import RecordKind, Revision, Standing, StoredRecord
from dh_projections.lens import Lens
from dh_projections.narration.action_summary import tell
from dh_projections.narration.effects import effects
from dh_projections.narration.words import joined, track_label
from dh_projections.steps import Step, step_from


@frozen
class Revised:
    """How an action reads before and after. `aimed` marks those that the line named; the rest followed from them."""

    number: int
    aimed: bool
    status: str
    headline: str
    was: str
    now: str


def revised_by(record: StoredRecord, difference: Difference, lens: Lens) -> Revised:
    """How a record changed one action. `was` and `now` are both empty if it reads as it did."""
    old, new, old_table, new_table = difference
    aimed = _is_aimed_at(record, new)
    was: list[str] = []
    now: list[str]
    if not new.stands:
        headline = tell(step_from(old_table, old), lens).headline if old and old.stands else new.said.line
        now = [new.status]
    elif old is None or not old.stands:
        headline = tell(step_from(new_table, new), lens).headline
        now = [_how_it_came(old)]
    else:
        new_step = step_from(new_table, new)
        headline = tell(new_step, lens).headline
        was, now = _contrast(step_from(old_table, old), new_step, lens)
        if aimed and not was and not now and old.said.line != new.said.line:
            was, now = [old.said.line], [new.said.line]
        if new.number in record.keep and new.status is Standing.KEPT:
            now.append("kept, though it no longer fits")
        if old.status is Standing.KEPT and new.status is Standing.LIVE:
            now.append("fits again")
    return Revised(
        number=new.number, aimed=aimed, status=new.status, headline=headline, was=" · ".join(was), now=" · ".join(now)
    )


def _is_aimed_at(record: StoredRecord, action: Revision) -> bool:
    # An insertion's target is only the action that it goes after.
    aims = (record.number,) if record.verb == "insert" else record.targets
    return any(part.number in aims for part in action.parts())


def _how_it_came(old: Revision | None) -> str:
    if old is None:
        return "added"
    return "restored" if old.status is Standing.STRUCK else "comes back"


def _contrast(old: Step, new: Step, lens: Lens) -> tuple[list[str], list[str]]:
    """What only the old version of an action says, and what only the new one does."""
    was, now = [], []
    old_story, new_story = old.action.said.story, new.action.said.story
    if old_story != new_story:
        if old_story:
            was.append(f"“{old_story}”")
        now.append(f"“{new_story}”")

    old_phrases = effects(old, lens)
    old_headline, new_headline = tell(old, lens).headline, tell(new, lens).headline
    repeats_a_change = any(phrase.text == old_headline for phrase in old_phrases)
    if old_headline != new_headline and not repeats_a_change:
        was.append(old_headline)
        now.append(new_headline)

    old_changes = [phrase.change for phrase in old_phrases]
    new_changes = [phrase.change for phrase in effects(new, lens)]
    was += [change for change in old_changes if change not in new_changes]
    now += [change for change in new_changes if change not in old_changes]
    return was, now


def swallowed_fixes(comparison: Comparison, lens: Lens) -> Iterator[str]:
    """A warning for each later `set` that keeps a correction from reaching the table."""
    if comparison.record.kind is not RecordKind.CORRECTION:
        return
    for old, new, _, table in comparison.differences:
        if old is None or old.said.words != new.said.words:
            continue
        old_amounts = _amounts_set(old)
        for (id, track), amount in _amounts_set(new).items():
            if old_amounts.get((id, track), amount) != amount:
                what = joined(" ", lens.name(id, table), track_label(track)) if id else "Fear"
                yield f"#{new.number} sets {what} by hand, and swallows this fix. To let it through: undo {new.number}"


def _amounts_set(action: Revision) -> dict[tuple[Id | None, str], int]:
    """How far each `set` moved its number, by whose it is and its track. Fear has neither."""
    amounts: dict[tuple[Id | None, str], int] = {}
    for event in action.events:
        match event:
            case e.FearSet(cause=Cause.SET):
                amounts[None, ""] = event.amount
            case e.CountdownTicked(cause=Cause.SET):
                amounts[event.countdown, ""] = event.amount
            case e.TrackChanged(cause=Cause.SET):
                amounts[event.who, event.track] = event.amount
    return amounts
