"""A disposable file of what a view has worked out about old sessions. A correction spoils all from its line on."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from dh_events.history.records import Place
from dh_events.store import caches, packing, snapshot, survey
from dh_events.store.log import Log
from dh_events.store.survey import BackReference


class Result(NamedTuple):
    """Plain data that was worked out from the actions before the place `stop`, and from the one there."""

    stop: Place
    plain: Any


class KeptResults:
    """One view's results, by the place at which each starts, as of the record numbered `last`."""

    def __init__(self, log: Log, name: str, *, last: int, reaches: Sequence[BackReference]) -> None:
        self._log = log
        self._kind = f"views/{name}"
        self._last = last
        self._end = log.end.offset
        self._earliest = {reach.number: reach.earliest for reach in reaches}
        self._results: dict[Place, Result] = {}
        self._has_more = False
        with suppress(*packing.UNREADABLE):
            self._load()

    def _load(self) -> None:
        stamp, end, checksum, as_of, results = caches.read(self._log, self._kind)
        if stamp == self._stamp() and end <= self._end and self._log.checksum(end) == checksum:
            spoilt = min((line for number, line in self._earliest.items() if number > as_of), default=self._last)
            self._results = {start: Result(stop, plain) for start, (stop, plain) in results if stop[0] < spoilt}

    def _stamp(self) -> tuple[str, int, int]:
        return self._log.header.id, snapshot.FOLD_VERSION, survey.STRIDE

    def get(self, start: Place) -> Result | None:
        """The result that starts here, if it still holds."""
        return self._results.get(start)

    def takes(self, stop: Place) -> bool:
        """Whether a result that ends here can be kept. Only a correction from a later stride would be noticed."""
        return stop[0] // survey.STRIDE < (self._last + 1) // survey.STRIDE

    def put(self, start: Place, stop: Place, plain: object) -> None:
        """Keeps a result that this `takes`."""
        self._results[start] = Result(stop, plain)
        self._has_more = True

    def first_felt(self, number: int) -> int:
        """A line before which this record has had no effect."""
        return self._earliest.get(number, number) // survey.STRIDE * survey.STRIDE

    def save(self) -> None:
        """Writes the file, if anything has been put."""
        if self._has_more:
            known = [self._stamp(), self._end, self._log.checksum(self._end), self._last]
            caches.write(self._log, self._kind, [*known, list(self._results.items())])
