"""Joins two copies of a campaign that have each been played on."""

from pathlib import Path
from typing import NamedTuple

from dh_events.application.entering import conflicted
from dh_events.errors import Conflict, Refused, pasteable
from dh_events.history.rebasing import Rebase
from dh_events.history.records import StoredRecord
from dh_events.history.timeline import Timeline
from dh_events.history.walk import Chosen
from dh_events.state import Table
from dh_events.store import backlog, codec, log, packing
from dh_events.store.following import decoding, unpacked
from dh_events.store.log import Log


class Merged(NamedTuple):
    """The merged `timeline`, and the records that were `added` to it. `before` is the table without them."""

    timeline: Timeline
    added: list[StoredRecord]
    before: Table
    conflicts: list[Conflict]
    notes: list[str]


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
    conflicts = [conflict for _, conflict in sorted(rebase.conflicts.items())]
    if into and conflicts:
        raise conflicted(conflicts)
    if into:
        log.create(into, ours.header, timeline.records, like=path)
    notes = [*ours.warnings, *theirs.warnings, *rebase.notes]
    return Merged(timeline, timeline.records_after(last), before, conflicts, notes)


def take_in_copy(path: Path, other: Path) -> int:
    """Adds the other copy's lines to the log itself, if they all fit, and answers with how many. Hold its lock."""
    merged = merge(path, other, None)
    if merged.conflicts:
        hint = f"To choose which to keep: dhlog --log {pasteable(path)} merge {pasteable(other)}"
        raise Refused("diverged", f"Each copy of {path.name} has lines of its own, and they do not all fit.", hint)
    if merged.added:
        target = Log(path)
        target.read_to_the_end()
        target.append([packing.pack(codec.record_to_plain(record)) for record in merged.added])
    return len(merged.added)


def _whole(source: Log) -> Timeline:
    """Read with no snapshot or backup, so that nothing is written for either copy."""
    with decoding(source):
        base, first, records = backlog.fold_before(source, 1)
        return Timeline(base, first, unpacked(records, first))
