"""A check of a whole log: its frames, its types, the ranges of its numbers, its snapshot and its other copies."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from dh_events import diagnostics
from dh_events.application.campaign import Campaign, view_of
from dh_events.errors import newer
from dh_events.events.base import EVENTS
from dh_events.events.vocabulary import Term
from dh_events.history.timeline import Timeline
from dh_events.plain_data import TAG, Plain, structure
from dh_events.state import Table, fold
from dh_events.store import backlog, copies, snapshot
from dh_events.store.backups import Backups
from dh_events.store.log import Log
from dh_events.store.timeline_cache import decoding, unpacked
from dh_events.verbs.catalog import intent_tagged

_MOST_LISTED = 20


class SnapshotHealth(Term):
    """How a log's snapshot stands. One that is `UNUSED` is stale or damaged, which only costs speed."""

    NONE = "none"
    GOOD = "good"
    UNUSED = "unused"
    WRONG = "wrong"


class Checked(NamedTuple):
    """The result of a check. `problems` must be put right, and `notes` need not."""

    records: int
    bytes: int
    snapshot: SnapshotHealth
    problems: list[str]
    notes: list[str]


def check(path: Path) -> Checked:
    """What is wrong with a log, which is not changed. Damage that stops it from opening raises `LogError`."""
    log = Log(path)
    # For each number that leaves its range, the line after which it first does.
    out_of_range: dict[str, int] = {}

    def inspect(number: int, table: Table) -> None:
        for problem in table.out_of_range():
            out_of_range.setdefault(problem, number)

    with decoding(log):
        _check_types(log)
        base, first, records = backlog.fold_before(log, None, inspect=inspect)
        timeline = Timeline(base, first, unpacked(records, first))
        table = base.copy()
        for action in timeline.between():
            fold(table, action.events)
            inspect(action.number, table)

    problems = [f"After #{number}, {problem}." for problem, number in out_of_range.items()][:_MOST_LISTED]
    problems += log.warnings
    backups = Backups(log)
    backups.keep_up(verify_all=True)
    if backups.loss:
        problems.append(str(backups.loss.error()))
    if backups.failure:
        problems.append(str(backups.failure))
    health = _snapshot_health(log, table, timeline.last)
    if health is SnapshotHealth.WRONG:
        problems.append(f"The snapshot disagrees with the log. Delete {snapshot.path_of(log).name}; it is made again.")
    notes = [*([] if backups.loss else _notes(log)), *copies.warnings(log), *filter(None, [backups.damage])]
    if out_of_range or (log.warnings and not backups.loss):
        notes.append("`dhlog repair` saves what it can into a new file.")
    return Checked(records=timeline.last, bytes=log.end.offset, snapshot=health, problems=problems, notes=notes)


def _check_types(log: Log) -> None:
    for record in backlog.records(log):
        diagnostics.progress("Checking records", record["n"], 0)
        for action in record.get("revisions", [record]):
            for event in action["events"]:
                _check_type(event, EVENTS.get)
            for part in (action, *action.get("follow_ups", ())):
                _check_type(part["intent"], intent_tagged)


def _check_type(plain: Plain, kind_tagged: Callable[[str], type | None]) -> None:
    tag = plain[TAG]
    kind = kind_tagged(tag)
    if kind is None:
        raise newer(f"something tagged `{tag}`")
    structure(plain, kind)


def _snapshot_health(log: Log, replayed: Table, last: int) -> SnapshotHealth:
    """Whether opening from the snapshot gives the table that replaying the log up to record `last` did."""
    if snapshot.read(log) is None:
        return SnapshotHealth.UNUSED if snapshot.path_of(log).exists() else SnapshotHealth.NONE
    opened = view_of(Campaign(log.path)).read(lambda timeline: timeline.head, as_seen=last)
    return SnapshotHealth.GOOD if opened == replayed else SnapshotHealth.WRONG


def _notes(log: Log) -> list[str]:
    # Bytes after the last good frame that drew a warning are damage, and so already a problem.
    if log.warnings:
        return []
    torn_bytes = log.path.stat().st_size - log.end.offset
    if torn_bytes <= 0:
        return []
    return [f"The last {torn_bytes} bytes are a write that never finished. The next line sets them aside."]
