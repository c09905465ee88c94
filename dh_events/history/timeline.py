"""Each action's latest revision, in its place."""

from bisect import bisect_left, insort
from collections.abc import Iterable, Iterator
from copy import copy

from dh_events import events as e
from dh_events import limits
from dh_events.errors import Refused
from dh_events.events.ids import Id, made_by
from dh_events.history.records import STEPS, Place, RecordKind, Revision, StoredRecord
from dh_events.state import Table, fold

# A table is kept after every so many actions, so that any point of the timeline is a short fold away.
_CHECKPOINT = 64
# No follow-up reaches back past one of these.
_BOUNDARIES = (e.SceneStarted, e.SceneEnded, e.RestTaken, e.SessionStarted, e.SessionEnded)


class OutOfReach(Exception):
    """The work needs a record that was folded away. The caller loads from there and tries again."""

    def __init__(self, number: int) -> None:
        super().__init__(number)
        self.number = number


class Timeline:
    """The records from number `first` on, and the actions that they leave, in corrected order.

    `base` is the table before them, as every record has corrected it. A *number* is a line's, a *place* is where an
    action sorts, and an *index* counts the actions held. Tables handed out are shared: copy one before folding into it.
    """

    def __init__(self, base: Table, first: int = 1, records: Iterable[StoredRecord] = ()) -> None:
        self.base = base
        self.first = first
        self.records: list[StoredRecord] = []
        self.order: list[Place] = []
        self.actions: dict[int, Revision] = {}
        # For each follow-up, the number of its action.
        self.hosts: dict[int, int] = {}
        # For each line that another is tied to, the place of the last that is.
        self.last_tied: dict[int, Place] = {}
        # For each action, the later records that revised it, by number, and how.
        self.revised: dict[int, list[tuple[int, Revision]]] = {}
        self._checkpoints = [base]
        self._head: Table | None = None
        for record in records:
            self._take(record)

    @property
    def last(self) -> int:
        """The number of the latest record, or 0."""
        return self.first + len(self.records) - 1

    @property
    def head(self) -> Table:
        """The table now."""
        return self._head or self.fold()

    def fold(self) -> Table:
        """Works out the table now, unless that is known."""
        if self._head is None:
            self._head = self.table_before(len(self.order))
        return self._head

    def need(self, number: int) -> None:
        """Raises `OutOfReach` unless the records from this number on are held."""
        if self.first > max(number, 1):
            raise OutOfReach(number)

    def need_the_rest(self) -> None:
        """Raises `OutOfReach` unless the actions held run on to the present, as all but a window's do."""

    def head_after(self, table: Table) -> Table:
        """The table now, if the actions held had left this one."""
        return table

    def holds(self, place: Place) -> bool:
        """Whether an action at this place is among those held, and not folded into `base`."""
        return place[0] >= self.first or self.first == 1

    def add(self, record: StoredRecord, head: Table | None = None) -> None:
        """Takes in the next record. `head` is the table after it, where the caller already has that."""
        for revision in record.revisions:
            self.need(revision.place[0])
        self._take(record)
        self._head = head
        if head and len(self.order) == len(self._checkpoints) * _CHECKPOINT:
            self._checkpoints.append(head)

    def add_settled(self, record: StoredRecord) -> None:
        """Takes in a correction to actions that are folded away, whose effect is known to end before `base`."""
        self._take(record)

    def branch(self) -> "Timeline":
        """A timeline to try records on, which leaves this one as it is."""
        branch = copy(self)
        vars(branch).update({name: held.copy() for name, held in vars(self).items() if isinstance(held, list | dict)})
        return branch

    def cut_at(self, index: int) -> "Timeline":
        """A branch that ends before the action at this index, on which lines are tried as though said then."""
        branch = self.branch()
        table = self.table_before(index)
        vars(branch).update(_head=table, _checkpoints=self._checkpoints[: index // _CHECKPOINT + 1])
        for place in branch.order[index:]:
            del branch.actions[abs(place[-1])]
        del branch.order[index:]
        return branch

    def _take(self, record: StoredRecord) -> None:
        self.records.append(record)
        for revision in record.revisions:
            if record.kind is RecordKind.PLAY:
                self.order.append(revision.place)
            elif self.holds(revision.place):
                self._note_revision(record, revision)
            else:
                continue
            self.actions[revision.number] = revision
            self._note_tie(revision)

    def _note_tie(self, revision: Revision) -> None:
        tied_to = revision.said.on
        if tied_to is not None:
            self.last_tied[tied_to] = max(revision.place, self.last_tied.get(tied_to, ()))

    def _note_revision(self, record: StoredRecord, revision: Revision) -> None:
        number = revision.number
        if number not in self.actions:
            insort(self.order, revision.place)
        del self._checkpoints[self.index(revision.place) // _CHECKPOINT + 1 :]
        # A new list, since a branch shares the old one.
        self.revised[number] = [*self.revised.get(number, ()), (record.number, revision)]
        self.hosts |= {follow_up.number: number for follow_up in revision.follow_ups}

    def record(self, number: int) -> StoredRecord:
        """The record with this number."""
        if not 1 <= number <= self.last:
            hint = f"The latest is #{self.last}; `history` lists them." if self.last else "Nothing is recorded yet."
            raise Refused("no_such_action", f"There is no #{number}.", hint)
        self.need(number)
        return self.records[number - self.first]

    def entered_with(self, record: StoredRecord) -> list[StoredRecord]:
        """The records of this one's sentence, from its first up to this one."""
        records = [record]
        while records[0].joined:
            records.insert(0, self.record(records[0].number - 1))
        return records

    def records_after(self, number: int) -> list[StoredRecord]:
        """Those of the records held that came after this number."""
        return self.records[max(number + 1 - self.first, 0) :]

    def until(self, number: int) -> "Timeline":
        """The timeline that the records up to this one made, if no later record reaches back into `base`."""
        return Timeline(self.base, self.first, self.records[: number + 1 - self.first])

    def action(self, number: int) -> Revision | None:
        """The action with this number, or the one that holds this follow-up. None for other records."""
        record = self.record(number)
        action = self.actions.get(self.hosts.get(number, number))
        if action is None and record.revisions:
            self.need(record.revisions[0].place[0])
        return action

    def as_of(self, number: int, after: int) -> Revision | None:
        """An action as it stood just after the record numbered `after`."""
        revisions = [revision for by, revision in self.revised.get(number, []) if by <= after]
        if revisions:
            return revisions[-1]
        return self.record(number).revisions[0] if number <= after else None

    def versions(self, number: int) -> list[Revision]:
        """Every version that an action has had, earliest first."""
        return [*self.record(number).revisions[:1], *(revision for _, revision in self.revised.get(number, ()))]

    def index(self, place: Place) -> int:
        """The index of the action at this place, or that one put there would have."""
        return bisect_left(self.order, place)

    def index_after(self, number: int) -> int:
        """Where the timeline ends as corrected at this number. What a later line inserted after it is left out."""
        index = self.index((number + 1,))
        while index and self.at(index - 1).number > number:
            index -= 1
        self.need(number if index else self.first - 1)
        return index

    def at(self, index: int) -> Revision:
        """The action at this index."""
        return self.actions[abs(self.order[index][-1])]

    def at_place(self, place: Place) -> Revision | None:
        """The action at this place, if there is one yet."""
        return self.actions.get(abs(place[-1]))

    def between(self, start: int = 0, stop: int | None = None) -> Iterator[Revision]:
        """The actions from one index up to another, whether or not they stand."""
        return (self.at(index) for index in range(start, len(self.order) if stop is None else stop))

    def table_before(self, index: int) -> Table:
        """The table that the action at this index starts from."""
        if index == len(self.order) and self._head:
            return self._head
        checkpoints = self._checkpoints
        wanted = index // _CHECKPOINT
        while len(checkpoints) <= wanted:
            stop = len(checkpoints) * _CHECKPOINT
            checkpoints.append(self._folded(checkpoints[-1], stop - _CHECKPOINT, stop))
        return self._folded(checkpoints[wanted], wanted * _CHECKPOINT, index)

    def _folded(self, table: Table, start: int, stop: int) -> Table:
        return fold(table.copy(), [event for action in self.between(start, stop) for event in action.events])

    def open_before(self, index: int | None = None) -> Iterator[Revision]:
        """The actions that a follow-up could join at this index, or now, latest first."""
        if index is None or index == len(self.order):
            index, latest = len(self.order), self.last + 1
        else:
            latest = self.order[index - 1][0] if index else 0
        for earlier in reversed(range(index)):
            action = self.at(earlier)
            if action.place[0] <= latest - limits.REACH:
                return
            if action.stands:
                yield action
            if any(isinstance(event, _BOUNDARIES) for event in action.events):
                return

    def next_undo(self) -> StoredRecord | None:
        """The record that a bare `undo` would step back over."""
        number = self.last
        while number:
            record = self.record(number)
            if record.kind is RecordKind.REDO:
                return self.record(record.targets[0])
            if record.kind is not RecordKind.UNDO:
                return record
            number = record.targets[0] - 1
        return None

    def next_redo(self) -> StoredRecord | None:
        """The record that a bare `redo` would bring back."""
        redone = 0
        for number in range(self.last, 0, -1):
            record = self.record(number)
            if record.kind not in STEPS:
                break
            redone += 1 if record.kind is RecordKind.REDO else -1
            if redone < 0:
                return self.record(record.targets[0])
        return None

    def would_repeat(self, step: StoredRecord) -> bool:
        """Whether a bare `undo` or `redo` from another timeline would land on the same target in this one."""
        target = self.next_undo() if step.kind is RecordKind.UNDO else self.next_redo()
        return target is not None and target.number == step.targets[0]

    def former_name(self, id: Id) -> str | None:
        """The name of something that a correction has taken off the table."""
        if made_by(id) not in self.actions:
            return self.base.name_of(id)
        for revision in self.versions(made_by(id)):
            for event in revision.events:
                if isinstance(event, e.CreatureAdded | e.NpcMet) and event.who == id:
                    return event.name
                if isinstance(event, e.CountdownStarted) and event.countdown == id:
                    return event.name
        return None
