"""A stretch of a long campaign's past, which can be read and mended without the rest."""

from collections.abc import Iterable

from dh_events.history.records import Place, RecordKind, Revision, StoredRecord
from dh_events.history.timeline import OutOfReach, Timeline
from dh_events.state import Table


class Window(Timeline):
    """The timeline of some old records, up to but not including number `stop`, as every later record has left it.

    `later` are the later records that reach into it, and `now` is the timeline of the latest. Work that needs anything
    else raises `OutOfReach`. Only work that is known to look no further than it asks is given one.
    """

    def __init__(
        self, base: Table, records: Iterable[StoredRecord], *, later: Iterable[StoredRecord], now: Timeline
    ) -> None:
        own = list(records)
        self.stop = own[-1].number + 1
        self._now = now
        self._later: dict[int, StoredRecord] = {}
        super().__init__(base, own[0].number, [*own, *later])

    @property
    def last(self) -> int:
        """The number of the campaign's latest record."""
        return max(self._now.last, self.records[-1].number)

    @property
    def head(self) -> Table:
        """The table now."""
        return self._now.head

    def need(self, number: int) -> None:
        """Raises `OutOfReach` unless the action at this number is in the window."""
        if not self.holds((number,)):
            raise OutOfReach(number)

    def need_the_rest(self) -> None:
        """Raises `OutOfReach`, unless the window ends where the campaign does."""
        if self.stop <= self._now.last:
            raise OutOfReach(self.stop)

    def holds(self, place: Place) -> bool:
        """Whether an action at this place is in the window."""
        return super().holds(place) and place[0] < self.stop

    def head_after(self, table: Table) -> Table:
        """The table now, since a change that is still felt at the end of the window cannot be followed further."""
        if table != self.table_before(len(self.order)):
            raise OutOfReach(self.stop)
        return self.head

    def add(self, record: StoredRecord, head: Table | None = None) -> None:
        """Takes in a correction that leaves the table now as it is."""
        super().add(record)

    def _take(self, record: StoredRecord) -> None:
        if record.number >= self.stop:
            self._later[record.number] = record
        if record.number >= self.stop and record.kind is RecordKind.PLAY:
            self.records.append(record)
        else:
            super()._take(record)
        for revision in record.revisions:
            self._note_tie(revision)

    def record(self, number: int) -> StoredRecord:
        """The record with this number, if it is in the window, reaches into it, or is recent."""
        if self.first <= number < self.stop:
            return self.records[number - self.first]
        return self._later.get(number) or self._now.record(number)

    def action(self, number: int) -> Revision | None:
        """The action with this number, if it is in the window."""
        for revision in self.record(number).revisions[:1]:
            self.need(revision.place[0])
        return super().action(number)

    def records_after(self, number: int) -> list[StoredRecord]:
        """No window has those."""
        raise OutOfReach(self.first)

    def until(self, number: int) -> Timeline:
        """No window has that."""
        raise OutOfReach(self.first)
