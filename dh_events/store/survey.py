"""Where a log's records are, and which of them reach back. With that, any stretch can be read without the rest."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from dh_events import diagnostics
from dh_events.plain_data import Plain
from dh_events.store import frames, packing
from dh_events.store.log import Log

# A log is read in strides of this many records. Record N is in stride N // STRIDE.
STRIDE = 512
# The keys that a record must have to reach back, as they are packed. A pattern finds each faster than `in` does.
_REVISES = re.compile(rb"\xa9revisions").search
_IS_TIED = re.compile(rb"\xa2on").search


class Position(NamedTuple):
    """Where a record starts, and how many records of its commit are left from there."""

    offset: int
    left: int


class BackReference(NamedTuple):
    """A record that revises a line of an earlier stride, or is tied to one. `earliest` is that line's number."""

    number: int
    earliest: int
    offset: int
    length: int


class Survey:
    """A log as far as record `last`, which ends at `end`. `starts` has the position of each stride."""

    def __init__(self, log: Log) -> None:
        self.log = log
        self.end = log.start
        self.last = 0
        self.starts: list[Position] = []
        self.reaches: list[BackReference] = []

    def take(self, commits: Iterable[bytes]) -> None:
        """Takes in the commits that come after `end`, which the caller then moves."""
        offset = self.end.offset
        for payload in commits:
            offset += frames.HEAD_BYTES
            # Most commits are one line of play in the middle of a stride, and are only counted.
            is_inside = payload[0] == packing.ONE_RECORD and (self.last + 1) % STRIDE and self.last
            if is_inside and not _REVISES(payload) and not _IS_TIED(payload):
                self.last += 1
            else:
                self._note_commit(payload, offset)
            offset += len(payload)

    def _note_commit(self, payload: bytes, offset: int) -> None:
        count, start = packing.commit_head(payload)
        for left, packed in zip(range(count, 0, -1), packing.split_commit(payload), strict=True):
            self._note(packed, Position(offset + start, left))
            start += len(packed)

    def _note(self, packed: bytes, position: Position) -> None:
        self.last += 1
        if self.last // STRIDE >= len(self.starts):
            self.starts.append(position)
            diagnostics.progress("Reading the log", self.last, 0)
        if _REVISES(packed) or _IS_TIED(packed):
            earliest = min(_lines_touched(packing.unpack(packed)), default=self.last)
            if earliest // STRIDE < self.last // STRIDE:
                self.reaches.append(BackReference(self.last, earliest, position.offset, len(packed)))

    def numbers_in(self, stride: int) -> range:
        """The numbers of a stride's records."""
        return range(max(stride * STRIDE, 1), min((stride + 1) * STRIDE, self.last + 1))

    def plain_in(self, stride: int) -> Iterator[Plain]:
        """A stride's records, as plain data."""
        data, left = self._bytes_of(stride)
        return packing.unpack_run(data, len(self.numbers_in(stride)), left=left, gap=frames.HEAD_BYTES)

    def packed_in(self, stride: int) -> list[bytes]:
        """A stride's records, as they are stored."""
        data, left = self._bytes_of(stride)
        return packing.split_run(data, len(self.numbers_in(stride)), left=left, gap=frames.HEAD_BYTES)

    def reaching(self, wanted: Iterable[BackReference]) -> Iterator[Plain]:
        """These records, as plain data."""
        return (packing.unpack(self.log.bytes_at(reach.offset, reach.length)) for reach in wanted)

    def _bytes_of(self, stride: int) -> tuple[bytes, int]:
        start = self.starts[stride]
        stop = self.starts[stride + 1].offset if stride + 1 < len(self.starts) else self.end.offset
        return self.log.bytes_at(start.offset, stop - start.offset), start.left


def surveyed(log: Log) -> Survey:
    """The survey of a whole log. Every frame is verified on the way, so the strides can be read without that."""
    survey = Survey(log)
    survey.take(log.read(log.start))
    survey.end = log.end
    return survey


def _lines_touched(record: Plain) -> Iterator[int]:
    for revision in record.get("revisions", [record]):
        if "place" in revision:
            yield revision["place"][0]
        if revision.get("on") is not None:
            yield revision["on"]
