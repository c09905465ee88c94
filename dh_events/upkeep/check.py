"""Verifies a log's frames, types and ranges, and its snapshot."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from dh_events import diagnostics
from dh_events.application.campaign import Campaign, view_of
from dh_events.errors import newer
from dh_events.events.base import EVENTS
from dh_events.history.timeline import Timeline
from dh_events.plain_data import structure
from dh_events.state import Table, fold
from dh_events.store import backlog, codec, snapshot
from dh_events.store.following import decoding
from dh_events.store.log import Log
from dh_events.verbs.catalog import INTENTS

_LISTED = 20


class Checked(NamedTuple):
    """`snapshot` is none, good, unused (stale or damaged, which only costs speed) or wrong."""

    records: int
    bytes: int
    snapshot: str
    problems: list[str]
    notes: list[str]


def check(path: Path) -> Checked:
    """Changes nothing. Damage that stops the log from opening raises `LogError`."""
    log = Log(path)
    problems: dict[str, int] = {}

    def inspect(number: int, table: Table) -> None:
        for problem in table.out_of_range():
            problems.setdefault(problem, number)

    with decoding(log):
        _check_types(log)
        base, first, records = backlog.fold_before(log, None, inspect=inspect)
        timeline = Timeline(base, first, map(codec.record_from_plain, records))
    table = base.copy()
    for action in timeline.between():
        inspect(action.number, fold(table, action.events))
    found = [f"After #{number}, {problem}." for problem, number in problems.items()][:_LISTED] + log.warnings
    cache = "good" if snapshot.read(log) else "unused" if snapshot.path_of(log).exists() else "none"
    if cache == "good" and view_of(Campaign(path)).read(lambda cached: cached.head, as_seen=timeline.last) != table:
        cache = "wrong"
        found.append(f"The snapshot disagrees with the log. Delete {snapshot.path_of(log).name}; it is made again.")
    torn = path.stat().st_size - log.end.offset if not log.warnings else 0
    notes = [f"The last {torn} bytes are a write that never finished. The next line sets them aside."] * (torn > 0)
    return Checked(timeline.last, log.end.offset, cache, found, notes)


def _check_types(log: Log) -> None:
    for record in backlog.records(log):
        diagnostics.progress("Checking records", record["n"], 0)
        for action in record.get("revisions", [record]):
            for event in action["events"]:
                _check_type(event, EVENTS)
            for part in (action, *action.get("follow_ups", ())):
                _check_type(part["intent"], INTENTS)


def _check_type(plain: codec.Plain, kinds: Mapping[str, type]) -> None:
    if plain["t"] not in kinds:
        raise newer(f"something tagged `{plain['t']}`")
    structure(plain, kinds[plain["t"]])
