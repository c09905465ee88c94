"""The scribe holds one campaign's log open, and is the only thing that writes to it."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING, TypeVar

from attrs import evolve

from dh_events import diagnostics, limits
from dh_events.application import seats
from dh_events.application.dispatch import take_in, take_script
from dh_events.application.entry import Sender
from dh_events.application.incoming import Incoming
from dh_events.application.sources import Sources
from dh_events.application.values import Receipt, asked_in
from dh_events.errors import NotUnderstood, Refused
from dh_events.grammar.words import Line, check_text
from dh_events.history.compare import Comparison, compare
from dh_events.history.records import GM, Header, StoredRecord
from dh_events.history.timeline import OutOfReach, Timeline
from dh_events.state import Table
from dh_events.store import files
from dh_events.store.backups import Backups
from dh_events.store.log import Log
from dh_events.store.timeline_cache import Follower

if TYPE_CHECKING:
    from dh_events.store.kept_results import KeptResults

T = TypeVar("T")


def new_header(name: str, switches: dict[str, str]) -> Header:
    """The header of a new log, with an id of its own."""
    check_text(name, limits.NAME_LENGTH)
    if not name.strip():
        raise NotUnderstood("missing_word", "A campaign needs a name.", 'Such as: new "The Drowned Bell"')
    return Header(os.urandom(16).hex(), " ".join(name.split()), switches)


class Scribe:
    """Reads a log and writes to it, for any number of threads. Every call sees what other processes have written."""

    def __init__(self, path: Path, sources: Sources) -> None:
        self.log = Log(path)
        self.sources = sources
        self._follower = Follower(self.log)
        self._turn = RLock()
        self._is_locked = False
        # The warnings about backups that this scribe has sent to `logging`.
        self.logged: set[str] = set()
        # The number of the last record that this scribe has committed, or 0.
        self.last_written = 0

    def read(self, work: Callable[[Timeline], T], as_seen: int | None = None) -> T:
        """Runs `work` on the timeline, which is loaded further back for as long as it raises `OutOfReach`.

        With `as_seen`, it is the timeline that the records up to that number made.
        """
        since = None
        with self._turn:
            while True:
                try:
                    if as_seen is None:
                        return work(self._follower.current(since))
                    return work(self._follower.as_seen(as_seen, since))
                except OutOfReach as wanted:
                    since = max(wanted.number - limits.REACH, 1)

    def read_at(self, number: int, work: Callable[[Timeline], T], ahead: int = 0) -> T:
        """As `read`, for work that looks only at this number and so many `ahead`, which may be long past."""
        with self._turn:
            now = self._follower.current()
            if not now.holds((number,)):
                with suppress(OutOfReach, Refused, NotUnderstood):
                    return work(self._follower.window(range(max(number - 1, 0), min(number + ahead, now.last) + 1)))
            return self.read(work)

    def read_sessions(self, sessions: object, work: Callable[[Timeline], T]) -> T:
        """As `read`, for work that looks only at one session or a range of them, which may be long past."""
        wanted = range(sessions, sessions + 1) if isinstance(sessions, int) else sessions
        with self._turn:
            now = self._follower.current()
            if isinstance(wanted, range) and now.first > 1 and wanted.start <= now.base.session:
                with suppress(OutOfReach, Refused, NotUnderstood):
                    return work(self._follower.window(self._follower.lines_of(wanted)))
            return self.read(work)

    def window(self, numbers: range) -> Timeline:
        """The timeline of at least these records, however old."""
        with self._turn:
            now = self._follower.current()
            if now.holds((numbers.start,)):
                return now
            return self._follower.window(range(numbers.start, min(numbers.stop, now.last + 1)))

    def kept(self, name: str) -> "KeptResults":
        """What the view of this name has kept about old sessions."""
        with self._turn:
            return self._follower.kept(name)

    def let_go(self) -> None:
        """Frees the memory of a long read. A program that runs for hours calls this between jobs."""
        if self._turn.acquire(blocking=False):
            try:
                self._follower.let_go()
            finally:
                self._turn.release()

    @property
    def backups(self) -> Backups:
        """The log's backups, as they were when it was last read."""
        return self._follower.backups

    @property
    def warnings(self) -> list[str]:
        """Damage that was worked around, lines that the log has lost, and trouble with its backup."""
        loss = self.backups.loss
        return [*self.log.warnings, *([str(loss.error())] if loss else []), *self.backups.warnings]

    def table(self) -> Table:
        """The table now. It is shared, so copy it before changing it."""
        return self.read(lambda timeline: timeline.head)

    @contextmanager
    def steady(self) -> Iterator[None]:
        """Keeps this process's other threads from writing, so that several views agree."""
        with self._turn:
            yield

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keeps every other writer out, in this process and in others. Its holder may take it again."""
        with self._turn:
            was_locked, self._is_locked = self._is_locked, True
            try:
                with nullcontext() if was_locked else self.log.locked():
                    yield
            finally:
                self._is_locked = was_locked

    def enter(self, incoming: Incoming, *, by: str = GM, key: str | None = None) -> Receipt:
        """Enters one line from a seat. A line sent again with the same `key` is recorded once."""
        line = incoming.line
        if key is not None:
            check_text(key, limits.KEY_LENGTH)

        def enter(timeline: Timeline) -> list[Receipt]:
            seat = seats.seat_of(timeline.head, by)
            repeated = self._repeated(timeline, line, seat=seat, key=key) if key else None
            return [repeated or self._take_in(timeline, incoming, Sender(seat, key, self.sources))]

        receipts = self.read(enter) if line.preview else self._write(enter)
        asked = asked_in(receipts[0])
        return evolve(receipts[0], asked=asked._replace(view=self)) if asked else receipts[0]

    def try_out(self, incoming: Incoming, *, by: str, key: str | None) -> Receipt:
        """Takes a line into a timeline that is then thrown away. It uses up no dice."""

        def enter(timeline: Timeline) -> Receipt:
            repeated = self._repeated(timeline, incoming.line, seat=by, key=key) if key else None
            return repeated or take_in(timeline.branch(), incoming, Sender(by).trying)

        return self.read(enter)

    def run(self, lines: Sequence[tuple[int, str]]) -> list[Receipt]:
        """Enters a script's numbered lines as one commit."""
        return self._write(lambda timeline: take_script(timeline, lines, Sender(sources=self.sources)))

    def commit(self, work: Callable[[Timeline], T]) -> T:
        """Commits whatever records `work` adds to the timeline. It may be run again on a longer one."""
        results: list[T] = []

        def keep(timeline: Timeline) -> list[Receipt]:
            results.append(work(timeline))
            return []

        self._write(keep)
        return results[-1]

    def _take_in(self, timeline: Timeline, incoming: Incoming, sender: Sender) -> Receipt:
        try:
            return take_in(timeline, incoming, sender)
        except OutOfReach as wanted:
            from dh_events.application.windowed_correction import mend

            receipt = mend(timeline, incoming, sender, around=wanted.number, window=self._follower.window)
            if receipt is None:
                raise
            return receipt

    def _repeated(self, timeline: Timeline, line: Line, *, seat: str, key: str) -> Receipt | None:
        recent = timeline.records[-limits.REACH :]
        records = [record for record in recent if record.key == key and record.seat == seat]
        if not records:
            return None
        first, last = records[0], records[-1]
        if (first.sentence or first.line) != line.text:
            raise Refused("key_reused", f"That key was used for #{first.number}.", "Give each new line its own key.")
        comparisons = tuple(map(self._as_it_was_entered, records))
        return Receipt(last.number, notes=(), conflicts=(), preview=False, repeated=True, comparisons=comparisons)

    def _as_it_was_entered(self, record: StoredRecord) -> Comparison:
        return self.read(lambda then: compare(then, record), as_seen=record.number - 1)

    def _log_backup_warnings(self) -> None:
        """A server, a bot or a program may never look at `warnings`. By default, `logging` prints to the terminal."""
        for warning in self.backups.warnings:
            if warning not in self.logged:
                import logging

                self.logged.add(warning)
                logging.getLogger("dh_events").warning("Warning: %s", warning)

    def _write(self, work: Callable[[Timeline], list[Receipt]]) -> list[Receipt]:
        """Commits whatever records `work` adds to the timeline: all of them, or none."""

        def commit(timeline: Timeline) -> list[Receipt]:
            # Another process may have seen lines come and go since this one last looked.
            self._follower.back_up()
            if self.backups.loss:
                raise self.backups.loss.error()
            last = timeline.last
            try:
                receipts = work(timeline)
                if timeline.last > last:
                    self._follower.append(timeline, timeline.records_after(last))
                    if not self.last_written:
                        files.clear_abandoned(self.log.path)
                    self.last_written = timeline.last
            except BaseException:
                if timeline.last > last:
                    self._follower.forget()
                raise
            return receipts

        started = time.perf_counter()
        with self.locked():
            receipts = self.read(commit)
        self._log_backup_warnings()
        diagnostics.report("committed", records=len(receipts), ms=round((time.perf_counter() - started) * 1000, 2))
        return receipts
