"""A receipt in words."""

from collections.abc import Iterator

from attrs import frozen

from dh_events import Conflict, Receipt
from dh_events.application.values import comparison_of
from dh_events.history.records import RecordKind
from dh_projections.lens import Audience, Lens, lens_for
from dh_projections.narration.reminders import reminders
from dh_projections.narration.revisions import Revised, revised_by, swallowed_fixes
from dh_projections.narration.summary import summary

__all__ = ["Narration", "Revised", "changes_later_play", "narrate"]


@frozen
class Narration:
    """A receipt in words. `changes` are to the table as it stands now, and `open` is what may be entered next."""

    number: int
    kind: str
    headline: str
    story: str
    changes: tuple[str, ...]
    revised: tuple[Revised, ...] = ()
    open: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    conflicts: tuple[Conflict, ...] = ()
    preview: bool = False
    repeated: bool = False


def narrate(receipt: Receipt, audience: Audience = "gm") -> Narration:
    """What a line changed and why, what is now open, and what is left to the GM."""
    lens = lens_for(audience)
    comparison = comparison_of(receipt)
    telling = summary(comparison, lens)
    return Narration(
        number=receipt.number,
        kind=comparison.record.kind,
        headline=telling.headline or "Recorded",
        story=telling.story,
        changes=telling.changes,
        revised=tuple(_worth_showing(receipt, lens)) if lens.gm else (),
        open=tuple(reminders(comparison, lens)),
        notes=(*receipt.notes, *swallowed_fixes(comparison, lens)) if lens.gm else (),
        conflicts=receipt.conflicts if lens.gm else (),
        preview=receipt.preview,
        repeated=receipt.repeated,
    )


def changes_later_play(receipt: Receipt) -> bool:
    """Whether a line changes how any action reads, besides those that it was aimed at."""
    return any(not revised.aimed for revised in narrate(receipt).revised)


def _worth_showing(receipt: Receipt, lens: Lens) -> Iterator[Revised]:
    """The actions that now read differently, less those that the headline or a conflict already tells of."""
    record, differences, _, _ = comparison_of(receipt)
    if record.kind is RecordKind.PLAY:
        return
    in_conflict = {conflict.number for conflict in receipt.conflicts}
    for difference in differences:
        revised = revised_by(record, difference, lens)
        in_headline = revised.aimed and record.kind is not RecordKind.CORRECTION
        if (revised.was or revised.now) and not in_headline and revised.number not in in_conflict:
            yield revised
