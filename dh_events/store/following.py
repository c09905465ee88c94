"""Keeps a timeline in step with its log."""

import gc
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from dh_events import diagnostics, limits
from dh_events.errors import LogError
from dh_events.history.records import StoredRecord
from dh_events.history.timeline import OutOfReach, Timeline
from dh_events.store import backlog, codec, snapshot
from dh_events.store.log import Log

SNAPSHOT_EVERY = 200


@contextmanager
def decoding(log: Log) -> Iterator[None]:
    # Records hold no cycles, and collecting while a long log loads doubles its time.
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    except codec.UNREADABLE as error:
        message = f"{log.path} holds a record that cannot be read ({error!r})."
        raise LogError("unreadable", message, "Upgrade dh-events, or try `dhlog repair`.") from error
    finally:
        if collecting:
            gc.enable()


class Follower:
    def __init__(self, log: Log) -> None:
        self.log = log
        self._timeline: Timeline | None = None
        # The latest records as they are stored, ready for the next snapshot.
        self._packed: deque[bytes] = deque(maxlen=limits.REACH)
        self._snapshot_at = 0
        self._checksum = (0, 0)

    def current(self, since: int | None = None) -> Timeline:
        """Reads whatever is new, and holds the records from `since` on at least."""
        timeline, self._timeline = self._timeline, None
        with decoding(self.log):
            if since is not None:
                timeline = self._whole(since)
            elif timeline is None or self.log.changed():
                timeline = self._caught_up(timeline)
            # Folded here, so that an event which cannot be applied is reported like any other unreadable record.
            timeline.fold()
        self._timeline = timeline
        return timeline

    def forget(self) -> None:
        """After a failed commit, the timeline holds records that the log does not."""
        self._timeline = None

    def as_seen(self, number: int, since: int | None = None) -> Timeline:
        """The timeline that the records up to this one made."""
        now = self.current()
        first = min(since or number, number)
        later = now.records[max(number + 1 - now.first, 0) :]
        if now.first <= max(first, 1) and all(now.holds(found.place) for record in later for found in record.revisions):
            return Timeline(now.base, now.first, now.records[: number + 1 - now.first])
        with decoding(self.log):
            base, first, records = backlog.fold_before(Log(self.log.path), first, number)
            return Timeline(base, first, map(codec.record_from_plain, records))

    def _caught_up(self, timeline: Timeline | None) -> Timeline:
        since = self.log.end
        if timeline is None:
            found = snapshot.read(self.log)
            if found is None:
                return self._whole(None)
            self._packed.clear()
            timeline = Timeline(
                found.base, found.first, (self._record(codec.unpack(one), one) for one in found.records)
            )
            since, self._snapshot_at, self._checksum = found.end, timeline.last, (found.end.offset, found.checksum)
        try:
            for payload in self.log.read(since):
                for plain in codec.unpack_commit(payload):
                    backlog.expect(plain, timeline.last + 1)
                    timeline.add(self._record(plain))
        except OutOfReach:
            return self._whole(None)
        self.keep_snapshot(timeline)
        return timeline

    def _whole(self, since: int | None) -> Timeline:
        base, first, records = backlog.fold_before(self.log, since)
        self._packed.clear()
        timeline = Timeline(base, first, map(self._record, records))
        diagnostics.report("log folded", records=timeline.last, held=len(timeline.records))
        if since is None:
            self._snapshot_at = 0
        self.keep_snapshot(timeline)
        return timeline

    def _record(self, plain: codec.Plain, packed: bytes | None = None) -> StoredRecord:
        self._packed.append(packed or codec.pack(plain))
        return codec.record_from_plain(plain)

    def append(self, timeline: Timeline, records: list[StoredRecord]) -> None:
        """Commits records that the timeline has already taken. Call it under the log's lock."""
        packed = [codec.pack(codec.record_to_plain(record)) for record in records]
        self.log.append(packed)
        self._packed.extend(packed)
        oldest = self._snapshot_at - limits.REACH
        if any(revision.place[0] <= oldest for record in records for revision in record.revisions[:1]):
            self._snapshot_at = 0
        self.keep_snapshot(timeline)

    def keep_snapshot(self, timeline: Timeline) -> None:
        if timeline.last < max(self._snapshot_at, limits.REACH) + SNAPSHOT_EVERY:
            return
        first, end = timeline.last + 1 - len(self._packed), self.log.end
        base = timeline.table_before(timeline.index((first,)))
        # The commit is already safe, so nothing here may report it as failed.
        with suppress(LogError):
            self._checksum = end.offset, self.log.checksum(end.offset, *self._checksum)
            snapshot.write(self.log, snapshot.Snapshot(base, first, tuple(self._packed), end, self._checksum[1]))
        self._snapshot_at = timeline.last
