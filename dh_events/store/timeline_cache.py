"""A timeline that is kept in step with its log."""

import gc
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from dh_events import diagnostics, limits
from dh_events.errors import LogError
from dh_events.history.records import StoredRecord
from dh_events.history.timeline import OutOfReach, Timeline
from dh_events.store import backlog, codec, packing, snapshot
from dh_events.store.backups import Backups
from dh_events.store.log import Log, Mark
from dh_events.store.snapshot import Snapshot

if TYPE_CHECKING:
    from dh_events.history.window import Window
    from dh_events.store.index import Index
    from dh_events.store.kept_results import KeptResults

SNAPSHOT_EVERY = 200
_MOST_HELD = 4_000


@contextmanager
def decoding(log: Log) -> Iterator[None]:
    """A stretch of work that decodes this log's records. One that cannot be read raises `LogError`."""
    # Records hold no cycles, and collecting while a long log loads doubles its time.
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    except packing.UNREADABLE as error:
        message = f"{log.path} holds a record that cannot be read ({error!r})."
        raise LogError("unreadable", message, "Upgrade dh-events, or try `dhlog repair`.") from error
    finally:
        if was_collecting:
            gc.enable()


def unpacked(packed: Iterable[bytes], first: int) -> Iterator[StoredRecord]:
    """The records that are stored as these, whose numbers run from `first`."""
    for number, data in enumerate(packed, first):
        record = codec.record_from_plain(packing.unpack(data))
        backlog.require_number(record.number, number)
        yield record


class Follower:
    """The keeper of one log's timeline. It reads what others append, appends in turn, and renews the snapshot."""

    def __init__(self, log: Log) -> None:
        self.log = log
        self._timeline: Timeline | None = None
        self._index: Index | None = None
        self.backups = Backups(log)
        self._backed_up: Mark | None = None
        # The latest records as they are stored, ready for the next snapshot.
        self._packed: deque[bytes] = deque(maxlen=limits.REACH)
        # The number of the last record in the snapshot, or 0 if a new one is needed.
        self._snapshot_at = 0
        # The checksum of the log up to an offset, from which the next one carries on.
        self._checksum = 0
        self._checksum_end = 0

    def current(self, since: int | None = None) -> Timeline:
        """The timeline now, with whatever is new. It holds the records from `since` on at least."""
        try:
            timeline = self._read(since)
        except LogError as error:
            if error.code != "replaced":
                raise
            self._start_again(error)
            timeline = self._read(since)
        if self.backups.loss or self._backed_up != self.log.end:
            self.back_up()
        return timeline

    def back_up(self) -> None:
        """Compares the log with its backup, which takes in whatever is new."""
        self.backups.keep_up()
        self._backed_up = self.log.end

    def _start_again(self, replaced: LogError) -> None:
        """Follows a file that has been replaced while it was open, but only if it is known to have lost nothing."""
        other = Log(self.log.path)
        if other.header == self.log.header and not self.backups.latest.exists():
            raise replaced
        other.read_to_the_end()
        compared = Backups(other)
        compared.keep_up()
        if compared.loss:
            lost = compared.loss.error()
            raise LogError(replaced.code, f"{replaced.message} {lost.message}", lost.hint)
        if other.header != self.log.header:
            hint = "It is now another campaign. To play that, close this program and start it again."
            raise LogError(replaced.code, replaced.message, hint)
        if compared.failure or not self.log.rewind():
            raise replaced
        self._index = self._backed_up = None
        self._snapshot_at = self._checksum = self._checksum_end = 0

    def _read(self, since: int | None) -> Timeline:
        timeline = self._timeline
        # If reading fails part of the way, the next call must start afresh.
        self._timeline = None
        with decoding(self.log):
            if since is not None:
                timeline = self._replay(since)
            elif timeline is None:
                timeline = self._open()
            elif self.log.changed():
                timeline = self._catch_up(timeline, self.log.end)
            # Folded here, so that an event which cannot be applied is reported like any other unreadable record.
            timeline.fold()
        self._timeline = timeline
        return timeline

    def as_seen(self, number: int, since: int | None = None) -> Timeline:
        """The timeline that the records up to this one made."""
        now = self.current()
        first = min(since or number, number)
        later_revisions = (revision for record in now.records_after(number) for revision in record.revisions)
        if now.first <= max(first, 1) and all(now.holds(revision.place) for revision in later_revisions):
            return now.until(number)
        with decoding(self.log):
            base, first, records = backlog.fold_before(Log(self.log.path), first, until=number)
            return Timeline(base, first, unpacked(records, first))

    def window(self, numbers: range) -> "Window":
        """A window on the records with these numbers, which have been folded away."""
        now = self.current()
        with decoding(self.log):
            return self._indexed().window(numbers, now)

    def lines_of(self, sessions: range) -> range:
        """Numbers that take in these sessions."""
        limit = self.current().last + 1
        with decoding(self.log):
            return self._indexed().lines_of(sessions, limit)

    def kept(self, name: str) -> "KeptResults":
        """What the view of this name has kept."""
        from dh_events.store.kept_results import KeptResults

        last = self.current().last
        with decoding(self.log):
            return KeptResults(self.log, name, last=last, reaches=self._indexed().reaches)

    def let_go(self) -> None:
        """Drops a timeline that some work has loaded far back. The snapshot gives the recent part again."""
        if self._timeline and len(self._timeline.records) > _MOST_HELD:
            self.forget()

    def _indexed(self) -> "Index":
        from dh_events.store.index import Index

        # If reading fails part of the way, the next call must start afresh.
        index, self._index = self._index or Index(self.log), None
        index.catch_up()
        self._index = index
        return index

    def append(self, timeline: Timeline, records: list[StoredRecord]) -> None:
        """Commits records that the timeline has already taken. Call it under the log's lock."""
        packed = [packing.pack(codec.record_to_plain(record)) for record in records]
        self.log.append(packed)
        self.back_up()
        self._packed.extend(packed)
        if any(self._revises_snapshot_base(record) for record in records):
            self._snapshot_at = 0
        self._renew_snapshot(timeline)

    def forget(self) -> None:
        """Drops the timeline. After a failed commit, it holds records that the log does not."""
        self._timeline = None

    def _open(self, past: int = 0) -> Timeline:
        self.log.verify()
        saved = snapshot.read(self.log)
        if saved is None or saved.first + len(saved.records) <= past:
            return self._replay(None)
        self._packed.clear()
        self._packed.extend(saved.records)
        timeline = Timeline(saved.base, saved.first, unpacked(saved.records, saved.first))
        self._snapshot_at = timeline.last
        self._checksum = saved.checksum
        self._checksum_end = saved.end.offset
        return self._catch_up(timeline, saved.end)

    def _catch_up(self, timeline: Timeline, since: Mark) -> Timeline:
        try:
            for payload in self.log.read(since):
                for record in unpacked(self._remembered(packing.split_commit(payload)), timeline.last + 1):
                    timeline.add(record)
        except OutOfReach:
            # Whoever corrected an old line has most likely left a snapshot that takes it in.
            return self._open(past=timeline.last + 1)
        self._renew_snapshot(timeline)
        return timeline

    def _replay(self, since: int | None) -> Timeline:
        """The timeline from the whole log, with no help from a snapshot."""
        base, first, records = backlog.fold_before(self.log, since)
        self._packed.clear()
        timeline = Timeline(base, first, unpacked(self._remembered(records), first))
        diagnostics.report("log folded", records=timeline.last, held=len(timeline.records))
        if since is None:
            self._snapshot_at = 0
        self._renew_snapshot(timeline)
        return timeline

    def _remembered(self, records: Iterable[bytes]) -> Iterator[bytes]:
        """The same records, each kept for the next snapshot as it passes."""
        for packed in records:
            self._packed.append(packed)
            yield packed

    def _revises_snapshot_base(self, record: StoredRecord) -> bool:
        """Whether it reaches back to a line that the snapshot has folded away."""
        if not record.revisions:
            return False
        return record.revisions[0].place[0] <= self._snapshot_at - limits.REACH

    def _renew_snapshot(self, timeline: Timeline) -> None:
        """Writes a snapshot, if one is due."""
        if timeline.last < max(self._snapshot_at, limits.REACH) + SNAPSHOT_EVERY:
            return
        first = timeline.last + 1 - len(self._packed)
        base = timeline.table_before(timeline.index((first,)))
        end = self.log.end
        # The commit is already safe, so nothing here may report it as failed.
        with suppress(LogError):
            self._checksum = self.log.checksum(end.offset, start=self._checksum_end, crc=self._checksum)
            self._checksum_end = end.offset
            latest = Snapshot(base=base, first=first, records=tuple(self._packed), end=end, checksum=self._checksum)
            snapshot.write(self.log, latest)
        self._snapshot_at = timeline.last
