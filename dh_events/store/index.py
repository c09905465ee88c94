"""The cache through which old sessions are read: a survey of the log, and the table at the start of each stride.

It is made when it is first needed, and a table is worked out when its stride is first asked for.
"""

from contextlib import suppress
from typing import NamedTuple

from attrs import evolve

from dh_events import diagnostics
from dh_events.events import Event
from dh_events.history.timeline import Timeline
from dh_events.history.window import Window
from dh_events.plain_data import structure, unstructure
from dh_events.state import Table, fold
from dh_events.store import caches, codec, packing, snapshot, survey
from dh_events.store.backlog import Backlog
from dh_events.store.log import Log, Mark
from dh_events.store.survey import BackReference, Position, Survey


class _Checkpoint(NamedTuple):
    """A table, packed, less its stat blocks and library. Those are on the `shelf`, which all checkpoints share.

    `session` is 0 while a session is open that may yet be given another number.
    """

    session: int
    table: bytes
    shelved: tuple[int, ...]


class Index:
    """One log's index, brought up to where that log has been read."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self._survey = Survey(log)
        self._checkpoints: list[_Checkpoint] = []
        self._shelf: list[bytes] = []
        self._saved = (0, 0)
        self._load()

    def catch_up(self) -> None:
        """Takes in what is new. A correction spoils the checkpoints after the line that it reaches."""
        surveyed, known = self._survey, len(self._survey.reaches)
        surveyed.take(self._log.commits(surveyed.end, self._log.end))
        surveyed.end = self._log.end
        for reach in surveyed.reaches[known:]:
            del self._checkpoints[reach.earliest // survey.STRIDE + 1 :]

    @property
    def reaches(self) -> list[BackReference]:
        """The records that revise a line of an earlier stride or are tied to one, in the order of writing."""
        return self._survey.reaches

    def lines_of(self, sessions: range, limit: int) -> range:
        """Numbers that take in these sessions whole, and the start of the next. They stop at `limit` at most."""
        first = stride = 0
        while (stride + 1) * survey.STRIDE < limit:
            session = self._checkpoint(stride + 1).session
            stride += 1
            if 0 < session < sessions.start:
                first = stride
            elif session >= sessions.stop:
                return range(first * survey.STRIDE, stride * survey.STRIDE)
        return range(first * survey.STRIDE, limit)

    def window(self, numbers: range, now: Timeline) -> Window:
        """A window on the strides that hold these numbers."""
        surveyed = self._survey
        strides = range(numbers.start // survey.STRIDE, numbers[-1] // survey.STRIDE + 1)
        base = self._table_at(strides.start)
        own = [plain for stride in strides for plain in surveyed.plain_in(stride)]
        last = own[-1]["n"]
        later = surveyed.reaching(reach for reach in surveyed.reaches if reach.earliest <= last < reach.number)
        self._save_if_due()
        return Window(base, map(codec.record_from_plain, own), later=map(codec.record_from_plain, later), now=now)

    def _table_at(self, stride: int) -> Table:
        checkpoint = self._checkpoint(stride)
        table = structure(packing.unpack(checkpoint.table), Table)
        return fold(table, (codec.event_from_plain(packing.unpack(self._shelf[at])) for at in checkpoint.shelved))

    def _checkpoint(self, stride: int) -> _Checkpoint:
        if not self._checkpoints:
            self._checkpoints.append(self._checkpoint_of(Table(dict(self._log.header.switches)), {}))
        if stride >= len(self._checkpoints):
            self._work_out(stride)
        return self._checkpoints[stride]

    def _work_out(self, stride: int) -> None:
        # Several at a time, since each start costs as much as a stride.
        known = len(self._checkpoints) - 1
        stop = min(max(stride, 2 * known), len(self._survey.starts) - 1)
        backlog = Backlog(self._survey, self._table_at(known), until=self._survey.last)
        places: dict[int, tuple[Event, int]] = {}
        for earlier in range(known, stop):
            diagnostics.progress("Finding that session", earlier, stop)
            backlog.fold(earlier)
            self._checkpoints.append(self._checkpoint_of(backlog.table, places))

    def _checkpoint_of(self, table: Table, places: dict[int, tuple[Event, int]]) -> _Checkpoint:
        """`places` says where each entry that was met before is on the shelf, by its identity."""
        entries = [*table.blocks.values(), *(entry for shelf in table.library.values() for entry in shelf.values())]
        on_the_shelf = {packed: at for at, packed in enumerate(self._shelf)}
        for entry in entries:
            if id(entry) not in places:
                packed = packing.pack(codec.event_to_plain(entry))
                places[id(entry)] = (entry, on_the_shelf.setdefault(packed, len(on_the_shelf)))
        self._shelf = list(on_the_shelf)
        return _Checkpoint(
            session=0 if table.session_implicit else table.session,
            table=packing.pack(unstructure(evolve(table, blocks={}, library={}))),
            shelved=tuple(places[id(entry)][1] for entry in entries),
        )

    def _stamp(self) -> tuple[str, int, int]:
        return self._log.header.id, snapshot.FOLD_VERSION, survey.STRIDE

    def _load(self) -> None:
        with suppress(*packing.UNREADABLE):
            stamp, end, checksum, last, starts, reaches, checkpoints, shelf = caches.read(self._log, "index")
            if stamp != self._stamp() or end[0] > self._log.end.offset or self._log.checksum(end[0]) != checksum:
                return
            surveyed = Survey(self._log)
            surveyed.end, surveyed.last = Mark(*end), last
            surveyed.starts, surveyed.reaches = (
                [Position(*one) for one in starts],
                [BackReference(*one) for one in reaches],
            )
            self._checkpoints, self._shelf = [_Checkpoint(*one) for one in checkpoints], list(shelf)
            self._survey = surveyed
            self._saved = (len(starts), len(checkpoints))

    def _save_if_due(self) -> None:
        surveyed = self._survey
        if self._saved != (len(surveyed.starts), len(self._checkpoints)):
            self._saved = (len(surveyed.starts), len(self._checkpoints))
            known = [surveyed.end, self._log.checksum(surveyed.end.offset), surveyed.last, surveyed.starts]
            caches.write(self._log, "index", [self._stamp(), *known, surveyed.reaches, self._checkpoints, self._shelf])
