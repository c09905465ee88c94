"""A receipt in words."""

from collections.abc import Iterator, Sequence

from attrs import Factory, field, frozen

from dh_events import Conflict, Receipt
from dh_events import events as e
from dh_events.application.values import comparisons_of, offers_of
from dh_events.history.compare import Comparison
from dh_events.history.records import GM, RecordKind, StoredRecord
from dh_events.language.words import head_and_rest, split
from dh_projections.lens import Audience, Lens, lens_for
from dh_projections.narration.net import net_changes
from dh_projections.narration.reminders import reminders
from dh_projections.narration.revisions import Revised, revised_by, swallowed_fixes
from dh_projections.narration.summary import summary
from dh_projections.narration.telling import tell
from dh_projections.steps import step_from

__all__ = ["Narration", "Reading", "Revised", "changes_later_play", "is_untold", "narrate"]
_UNTOLD = "Recorded"


@frozen
class Reading:
    """An exact line: one that a sentence was read as, or a correction that is offered. `label` says which."""

    label: str
    line: str


@frozen
class Narration:
    """A receipt in words. `changes` are to the table as it stands now, and `open` is what may be entered next.

    For a sentence, `read_as` has the exact line of each change, labelled with its number. The first of those numbers
    is `first`. `offers` are corrections, in case the line was meant another way.
    """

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
    first: int = field(default=Factory(lambda self: self.number, takes_self=True))
    read_as: tuple[Reading, ...] = ()
    offers: tuple[Reading, ...] = ()
    # Who can see the line's words: "everyone", "gm", or "some" if that differs among them. Empty if it has none.
    seen_by: str = ""


def narrate(receipt: Receipt, audience: Audience = "gm") -> Narration:
    """What a line changed and why, what is now open, and what is left to the GM."""
    lens = lens_for(audience)
    parts = comparisons_of(receipt)
    records = [part.record for part in parts]
    tellings = [summary(part, lens) for part in parts]
    is_all_play = all(record.kind is RecordKind.PLAY for record in records)
    changes = tuple(change for telling in tellings for change in telling.changes)
    if len(parts) > 1 and not is_all_play:
        changes = net_changes(parts[0].before, parts[-1].after, lens)
    swallowed = [warning for part in parts for warning in swallowed_fixes(part, lens)]
    is_corrected = any(record.kind is RecordKind.CORRECTION for record in records)
    return Narration(
        number=receipt.number,
        kind=RecordKind.CORRECTION if is_corrected else records[-1].kind,
        headline="; ".join(telling.headline for telling in tellings if telling.headline) or _UNTOLD,
        story=", ".join(telling.story for telling in tellings if telling.story),
        changes=changes,
        revised=tuple(shown for part in parts for shown in _worth_showing(part, receipt, lens)) if lens.gm else (),
        open=tuple(reminders(parts, lens)),
        notes=(*receipt.notes, *swallowed) if lens.gm else (),
        conflicts=receipt.conflicts if lens.gm else (),
        preview=receipt.preview,
        repeated=receipt.repeated,
        first=records[0].number,
        read_as=tuple(_read_as(records, lens)),
        offers=tuple(Reading(*offer) for offer in offers_of(receipt) if lens.gm or records[0].seat != GM),
        seen_by=_seen_by(parts) if lens.gm or records[0].seat != GM else "",
    )


def _seen_by(parts: Sequence[Comparison]) -> str:
    """Whether the players get the words of the lines that these records wrote or reworded."""
    players, are_told = lens_for("players", parts[-1].after), []
    for record, differences, _, _ in parts:
        is_hiding = record.verb == "amend" and split(record.line).secret
        written = (record.number, *(record.targets if record.verb == "retell" or is_hiding else ()))
        for difference in differences:
            step = step_from(difference.new_table, difference.new)
            told = [part.number for part in players.told_parts(step)]
            for part in (part for part in difference.new.parts() if part.number in written):
                if part.said.story or part.said.secret:
                    are_told.append(part.number in told)
                elif not tell(step, players).headline and step.holds(e.Noted, e.NpcMet, e.Prepared):
                    are_told.append(False)
        if record.reason and not are_told:
            are_told.append(False)
    return {(): "", (True,): "everyone", (False,): "gm"}.get(tuple(set(are_told)), "some")


def _read_as(records: list[StoredRecord], lens: Lens) -> Iterator[Reading]:
    """The GM's own lines may hold secrets and a foe's numbers."""
    for record in records:
        if record.sentence and (lens.gm or record.seat != GM):
            yield Reading(f"#{record.number}", head_and_rest(record.line)[0])


def is_untold(told: Narration) -> bool:
    """Whether its audience may know nothing of the line."""
    return told.headline == _UNTOLD and not told.changes and not told.story


def changes_later_play(receipt: Receipt) -> bool:
    """Whether a line changes how any action reads, besides those that it was aimed at."""
    return any(not revised.aimed for revised in narrate(receipt).revised)


def _worth_showing(comparison: Comparison, receipt: Receipt, lens: Lens) -> Iterator[Revised]:
    """The actions that now read differently, less those that the headline or a conflict already tells of."""
    record, differences, _, _ = comparison
    if record.kind is RecordKind.PLAY:
        return
    in_conflict = {conflict.number for conflict in receipt.conflicts}
    for difference in differences:
        revised = revised_by(record, difference, lens)
        in_headline = revised.aimed and record.kind is not RecordKind.CORRECTION
        if (revised.was or revised.now) and not in_headline and revised.number not in in_conflict:
            yield revised
