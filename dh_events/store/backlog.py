"""The old part of a log, folded a stride at a time, so that years of play open quickly and in little memory."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from dh_events import diagnostics, limits
from dh_events.history.records import Place
from dh_events.plain_data import Plain
from dh_events.state import Table
from dh_events.store import codec, packing, survey
from dh_events.store.fast_fold import PlainFold
from dh_events.store.log import Log
from dh_events.store.survey import Survey

ByPlace = dict[Place, Iterable[Plain]]
# Called with a line's number and the table just after it.
Inspect = Callable[[int, Table], None]


def records(log: Log) -> Iterator[Plain]:
    """Every record of the log, as plain data."""
    for payload in log.read(log.start):
        yield from packing.unpack_commit(payload)


def require_number(found: int, number: int) -> None:
    """Raises `ValueError` if a record is out of sequence."""
    if found != number:
        raise ValueError(f"record {found} stands where {number} should")


def fold_before(
    log: Log, since: int | None, *, until: int | None = None, inspect: Inspect | None = None
) -> tuple[Table, int, Iterator[bytes]]:
    """The corrected table before the first record to be held, that record's number, and the records from it on.

    The recent records are always held, and so are all from `since`. Any after `until` are ignored.
    """
    surveyed = survey.surveyed(log)
    last = surveyed.last if until is None else min(surveyed.last, until)
    first = max(min(last + 1 - limits.REACH, last + 1 if since is None else since), 1)
    backlog = Backlog(surveyed, Table(dict(log.header.switches)), until=last, inspect=inspect)
    # Number 0 holds what was inserted before the first line. With nothing to fold away, the timeline holds that.
    for stride in range((first - 1) // survey.STRIDE + 1 if first > 1 else 0):
        diagnostics.progress("Reading the log", stride * survey.STRIDE, last)
        backlog.fold(stride, before=first)
    return backlog.table, first, _packed(surveyed, range(first, last + 1))


def _packed(surveyed: Survey, numbers: range) -> Iterator[bytes]:
    for stride in range(numbers.start // survey.STRIDE, numbers[-1] // survey.STRIDE + 1) if numbers else ():
        numbered = zip(surveyed.numbers_in(stride), surveyed.packed_in(stride), strict=True)
        yield from (packed for number, packed in numbered if number in numbers)


class Backlog:
    """Strides on their way into a table, in order, each as the records up to `until` have corrected it."""

    def __init__(self, surveyed: Survey, table: Table, *, until: int, inspect: Inspect | None = None) -> None:
        self.table = table
        self._surveyed = surveyed
        self._until = until
        self._inspect = inspect
        self._fold = PlainFold(table)
        self._unread = sorted((one for one in surveyed.reaches if one.number <= until), key=lambda one: -one.earliest)
        # By stride, the latest revision of each place from a later stride, with the number of its record.
        self._revised: dict[int, dict[Place, tuple[int, Iterable[Plain]]]] = defaultdict(dict)

    def fold(self, stride: int, before: int | None = None) -> None:
        """Folds in a stride's actions, or those of them that come before this number."""
        by_place = self._own_actions(stride) | self._revised_later(stride)
        start = stride * survey.STRIDE
        stop = min(start + survey.STRIDE, self._until + 1 if before is None else before)
        places = [place for place in sorted(by_place) if start <= place[0] < stop]
        if self._inspect is None:
            self._fold.take(chain.from_iterable(map(by_place.__getitem__, places)))
            return
        for place in places:
            self._fold.take(by_place[place])
            self._inspect(place[0], self.table)

    def _own_actions(self, stride: int) -> ByPlace:
        by_place: ByPlace = {}
        for number, record in zip(self._surveyed.numbers_in(stride), self._surveyed.plain_in(stride), strict=True):
            require_number(record["n"], number)
            if "kind" not in record:
                by_place[(number,)] = record["events"]
            elif number <= self._until:
                codec.require_known_kind(record)
                by_place |= {revision["place"]: revision["events"] for revision in record["revisions"]}
        return by_place

    def _revised_later(self, stride: int) -> ByPlace:
        due = []
        while self._unread and self._unread[-1].earliest // survey.STRIDE <= stride:
            due.append(self._unread.pop())
        for record in self._surveyed.reaching(one for one in due if one.number // survey.STRIDE > stride):
            number = record["n"]
            for revision in record.get("revisions", ()):
                place = revision["place"]
                its_stride = place[0] // survey.STRIDE
                if (
                    stride <= its_stride < number // survey.STRIDE
                    and number > self._revised[its_stride].get(place, (0,))[0]
                ):
                    self._revised[its_stride][place] = (number, revision["events"])
        return {place: events for place, (_, events) in self._revised.pop(stride, {}).items()}
