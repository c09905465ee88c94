"""Joins two copies of a campaign that have each been played on."""

from pathlib import Path
from typing import NamedTuple

from dh_events.application.entry import conflicted
from dh_events.errors import Conflict, Refused
from dh_events.history.rebase import Rebase
from dh_events.history.records import Standing, StoredRecord
from dh_events.history.repeats import Repeat
from dh_events.history.timeline import Timeline
from dh_events.history.walk import Chosen
from dh_events.state import Table
from dh_events.store import backlog, log
from dh_events.store.log import Log
from dh_events.store.timeline_cache import decoding, unpacked

_MOST_LISTED = 20


class Merged(NamedTuple):
    """The merged `timeline`, and the records that were `added` to it. `before` is the table without them.

    `conflicts` are all that the GM has yet to settle. `repeats` are those among them that both copies have.
    """

    timeline: Timeline
    added: list[StoredRecord]
    before: Table
    conflicts: list[Conflict]
    repeats: list[Repeat]
    notes: list[str]

    def statuses(self) -> dict[int, Standing]:
        """How each added action stands, if it was kept, dropped or struck."""
        actions = filter(None, (self.timeline.actions.get(record.number) for record in self.added))
        return {action.number: action.status for action in actions if action.status is not Standing.LIVE}

    def unsettled(self) -> Refused:
        """The error that lists its conflicts."""
        error = conflicted(self.conflicts)
        if self.repeats:
            numbers = ",".join(str(repeat.number) for repeat in self.repeats[:_MOST_LISTED])
            error.message = "Some of what was typed is in both copies, so nothing was written."
            error.hint = f"Add `--drop {numbers}` for what happened once, or `--keep {numbers}` if it happened twice."
        return error


def merge(path: Path, other: Path, into: Path | None, *, keep: Chosen = (), drop: Chosen = ()) -> Merged:
    """Writes a log's lines, then those that only the other copy has, into a new file. With none, it is a preview."""
    ours, theirs = Log(path), Log(other)
    if ours.header.id != theirs.header.id:
        hint = "Only copies of one file can be merged. A fork, a repair or a rebuilt export is a campaign of its own."
        raise Refused("other_campaign", f"{other} is not a copy of {path}.", hint)
    timeline = _whole(ours)
    last, before = timeline.last, timeline.head
    rebase = Rebase(timeline, _whole(theirs), keep=keep, drop=drop)
    rebase.run()
    repeats = rebase.repeats.unsettled
    by_number = rebase.conflicts | {repeat.number: repeat.as_conflict() for repeat in repeats}
    conflicts = [conflict for _, conflict in sorted(by_number.items())]
    notes = [*ours.warnings, *theirs.warnings, *rebase.notes]
    merged = Merged(timeline, timeline.records_after(last), before, conflicts, repeats, notes)
    if into and conflicts:
        raise merged.unsettled()
    if into:
        log.create(into, ours.header, timeline.records, like=path)
    return merged


def _whole(source: Log) -> Timeline:
    """Read with no snapshot or backup, so that nothing is written for either copy."""
    with decoding(source):
        base, first, records = backlog.fold_before(source, 1)
        return Timeline(base, first, unpacked(records, first))
