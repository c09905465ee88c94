"""Each action's latest revision, in its place."""

from bisect import bisect_left, insort
from collections.abc import Iterable, Iterator

from dh_events import events as e
from dh_events import limits
from dh_events.errors import Refused
from dh_events.records import Entry, Place, Revision
from dh_events.state import Table, fold

_CHECKPOINT = 64
_BOUNDARIES = (e.SceneStarted, e.SceneEnded, e.RestTaken, e.SessionStarted, e.SessionEnded)


class OutOfReach(Exception):
    """The work needs a record that was folded away. The campaign loads from there and tries again."""

    def __init__(self, number: int) -> None:
        self.number = number


class Timeline:
    """The records from `first` on. `base` is the table before them, as every record has corrected it.

    Tables that it hands out are shared: copy one before folding into it.
    """

    def __init__(self, base: Table, first: int = 1, entries: Iterable[Entry] = ()) -> None:
        self.base = base
        self.first = first
        self.entries: list[Entry] = []
        self.order: list[Place] = []
        self.actions: dict[int, Revision] = {}
        self.hosts: dict[int, int] = {}
        self.last_tied: dict[int, Place] = {}
        # For each action, the later records that revised it.
        self.revised: dict[int, list[tuple[int, Revision]]] = {}
        self._checkpoints = [base]
        self._head: Table | None = None
        for entry in entries:
            self._take(entry)

    @property
    def last(self) -> int:
        return self.first + len(self.entries) - 1

    @property
    def head(self) -> Table:
        return self._head or self.fold()

    def fold(self) -> Table:
        if self._head is None:
            self._head = self.table_before(len(self.order))
        return self._head

    def need(self, number: int) -> None:
        if self.first > max(number, 1):
            raise OutOfReach(number)

    def holds(self, place: Place) -> bool:
        return place[0] >= self.first or self.first == 1

    def add(self, entry: Entry, head: Table | None = None) -> None:
        for revision in entry.revisions:
            self.need(revision.place[0])
        self._take(entry)
        self._head = head
        if head and len(self.order) == len(self._checkpoints) * _CHECKPOINT:
            self._checkpoints.append(head)

    def _take(self, entry: Entry) -> None:
        self.entries.append(entry)
        for revision in entry.revisions:
            place, number = revision.place, revision.number
            if entry.kind == "play":
                self.order.append(place)
            elif self.holds(place):
                if number not in self.actions:
                    insort(self.order, place)
                del self._checkpoints[self.index(place) // _CHECKPOINT + 1 :]
                self.revised.setdefault(number, []).append((entry.number, revision))
                self.hosts |= {follow_up.number: number for follow_up in revision.follow_ups}
            else:
                continue
            self.actions[number] = revision
            if (on := revision.said.on) is not None:
                self.last_tied[on] = max(place, self.last_tied.get(on, ()))

    def entry(self, number: int) -> Entry:
        if not 1 <= number <= self.last:
            hint = f"The latest is #{self.last}; `history` lists them." if self.last else "Nothing is recorded yet."
            raise Refused("no_such_action", f"There is no #{number}.", hint)
        self.need(number)
        return self.entries[number - self.first]

    def action(self, number: int) -> Revision | None:
        """The action with this number, or the one that holds this follow-up. None for other records."""
        entry = self.entry(number)
        found = self.actions.get(self.hosts.get(number, number))
        if found is None and entry.revisions:
            self.need(entry.revisions[0].place[0])
        return found

    def as_of(self, number: int, record: int) -> Revision | None:
        """An action as it stood just after that record."""
        since = [revision for by, revision in self.revised.get(number, []) if by <= record]
        return since[-1] if since else self.entry(number).revisions[0] if number <= record else None

    def index(self, place: Place) -> int:
        return bisect_left(self.order, place)

    def index_after(self, number: int) -> int:
        """Where the timeline ends as corrected at this number."""
        index = self.index((number + 1,))
        while index and abs(self.order[index - 1][-1]) > number:
            index -= 1
        self.need(number)
        return index

    def at(self, index: int) -> Revision:
        return self.actions[abs(self.order[index][-1])]

    def between(self, start: int = 0, stop: int | None = None) -> Iterator[Revision]:
        return (self.at(index) for index in range(start, len(self.order) if stop is None else stop))

    def table_before(self, index: int) -> Table:
        if index == len(self.order) and self._head:
            return self._head
        checkpoints = self._checkpoints
        while (start := (len(checkpoints) - 1) * _CHECKPOINT) + _CHECKPOINT <= index:
            checkpoints.append(self._folded(checkpoints[-1], start, start + _CHECKPOINT))
        return self._folded(checkpoints[index // _CHECKPOINT], index - index % _CHECKPOINT, index)

    def _folded(self, table: Table, start: int, stop: int) -> Table:
        return fold(table.copy(), [event for action in self.between(start, stop) for event in action.events])

    def open_before(self, index: int) -> Iterator[Revision]:
        """The actions that a follow-up at this point could join, latest first."""
        oldest = self.order[index - 1][0] - limits.REACH if index else 0
        oldest = self.last + 1 - limits.REACH if index == len(self.order) else oldest
        for at in reversed(range(index)):
            action = self.at(at)
            if action.place[0] <= oldest:
                return
            if action.stands:
                yield action
            if any(isinstance(event, _BOUNDARIES) for event in action.events):
                return

    def next_undo(self) -> Entry | None:
        number = self.last
        while number and (entry := self.entry(number)).kind == "undo":
            number = entry.targets[0] - 1
        if not number:
            return None
        entry = self.entry(number)
        return self.entry(entry.targets[0]) if entry.kind == "redo" else entry

    def next_redo(self) -> Entry | None:
        redone = 0
        for number in range(self.last, 0, -1):
            entry = self.entry(number)
            if entry.kind not in ("undo", "redo"):
                break
            redone += 1 if entry.kind == "redo" else -1
            if redone < 0:
                return self.entry(entry.targets[0])
        return None

    def former_name(self, id: str) -> str | None:
        """The name of something that a correction has taken off the table."""
        number = int(id.partition(".")[0] or 0)
        if number not in self.actions:
            return self.base.name_of(id)
        for revision in (*self.entry(number).revisions, *(found for _, found in self.revised.get(number, ()))):
            for event in revision.events:
                if (isinstance(event, e.CreatureAdded | e.NpcMet) and event.who == id) or (
                    isinstance(event, e.CountdownStarted) and event.countdown == id
                ):
                    return event.name
        return None
