"""The old part of a log, folded as it streams past, so that years of play open in little memory."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from dh_events import diagnostics, limits
from dh_events.errors import newer
from dh_events.events.base import EVENTS
from dh_events.history.records import Place
from dh_events.plain_data import TAG, Plain
from dh_events.state import Table
from dh_events.state.evolve import APPLY, TOLD
from dh_events.store import codec, packing
from dh_events.store.log import Log

PlainEvents = Iterable[Plain]
# The events of revised actions, by the line of play that each is at or follows, and then by place.
Revised = dict[int, dict[Place, PlainEvents]]
# Called with a line's number and the table just after it.
Inspect = Callable[[int, Table], None]

_PROGRESS_EVERY = 4096
_HAS_A_VERB = re.compile(rb"\xa4kind(?:\xaacorrection|\xa4undo|\xa4redo)")
# By tag, how to build and apply each event that changes the table. One that is only told is never even built.
_CHANGES = {tag: (codec.builder(kind), APPLY[kind]) for tag, kind in EVENTS.items() if kind not in TOLD}


def records(log: Log) -> Iterator[Plain]:
    """Every record of the log, as plain data."""
    for payload in log.read(log.start):
        yield from packing.unpack_commit(payload)


def require_number(record: Plain, number: int) -> None:
    """Raises `ValueError` if a record is out of sequence."""
    if record["n"] != number:
        raise ValueError(f"record {record['n']} stands where {number} should")


def fold_before(
    log: Log, since: int | None, *, until: int | None = None, inspect: Inspect | None = None
) -> tuple[Table, int, Iterator[Plain]]:
    """The corrected table before the first record to be held, that record's number, and the records from it on.

    The recent records are always held, and so are all from `since`. Any after `until` are ignored.
    """
    last, distant = _survey(log, until)
    first = last + 1 - limits.REACH
    if since is not None:
        first = min(first, since)
    first = max(first, 1)

    backlog = _Backlog(Table(dict(log.header.switches)), first=first, distant=distant, inspect=inspect)
    held: deque[bytes] = deque()
    # Stopping at `last` leaves what other writers have added since the survey for the next read.
    for number, record in enumerate(islice(records(log), last), 1):
        require_number(record, number)
        if number >= first:
            held.append(packing.pack(record))
        backlog.take(record, number)
        if number % _PROGRESS_EVERY == 0:
            diagnostics.progress("Reading the log", number, last)
    return backlog.table, first, _drained(held)


def _drained(held: deque[bytes]) -> Iterator[Plain]:
    """Lets go of each record's bytes as it is unpacked, so that a long log is never in memory twice."""
    while held:
        yield packing.unpack(held.popleft())


def _survey(log: Log, until: int | None) -> tuple[int, Revised]:
    """The number of the last record to read, and the revisions that come too long after their action to wait for."""
    last = 0
    distant: Revised = {}
    for payload in log.read(log.start):
        last += packing.commit_length(payload)
        # Unpacking only the commits that could hold a correction or a step keeps this pass short.
        if _HAS_A_VERB.search(payload):
            for record in packing.unpack_commit(payload):
                if "revisions" in record and (until is None or record["n"] <= until):
                    _note_distant(record, distant)
    if until is not None:
        last = min(last, until)
    return last, distant


def _note_distant(record: Plain, distant: Revised) -> None:
    for revision in record["revisions"]:
        if revision["place"][0] < record["n"] - limits.REACH:
            _note(revision, distant)


def _note(revision: Plain, revised: Revised) -> None:
    place = revision["place"]
    revised.setdefault(place[0], {})[place] = revision["events"]


class _Backlog:
    """The lines before `first`, on their way into the table.

    Each waits until `limits.REACH` more records have passed, since any of those may revise it. Revisions from further
    on than that are known beforehand, as `distant`.
    """

    def __init__(self, table: Table, *, first: int, distant: Revised, inspect: Inspect | None) -> None:
        self.table = table
        self._first = first
        self._distant = distant
        self._inspect = inspect
        self._played: dict[int, PlainEvents] = {}
        self._nearby: Revised = {}

    def take(self, record: Plain, number: int) -> None:
        """Takes in the next record, and folds the line that has now waited long enough."""
        due = number - limits.REACH
        if "kind" in record:
            codec.require_known_kind(record)
            for revision in record["revisions"]:
                if due <= revision["place"][0] < self._first:
                    _note(revision, self._nearby)
        elif number < self._first:
            self._played[number] = record["events"]
        # Number 0 holds what was inserted before the first line. With nothing to fold away, the timeline holds that.
        if self._first > 1 and 0 <= due < self._first:
            self._fold(due)

    def _fold(self, number: int) -> None:
        events = self._played.pop(number, ())
        if number in self._nearby or number in self._distant:
            by_place = {(number,): events} | self._nearby.pop(number, {}) | self._distant.pop(number, {})
            events = [event for place in sorted(by_place) for event in by_place[place]]
        for event in events:
            tag = event.pop(TAG)
            if tag in _CHANGES:
                build, apply = _CHANGES[tag]
                apply(self.table, build(**event))
            elif tag not in EVENTS:
                raise newer(f"an event tagged `{tag}`")
        if self._inspect:
            self._inspect(number, self.table)
