"""What a record changes, action by action."""

from typing import NamedTuple

from dh_events.history.records import RecordKind, Revision, StoredRecord
from dh_events.history.timeline import Timeline
from dh_events.state import Table, fold


class Difference(NamedTuple):
    """An action before and after the record, each with the table that it started from."""

    old: Revision | None
    new: Revision
    old_table: Table
    new_table: Table


class Comparison(NamedTuple):
    """A record, the actions that it changed, and the table without it and with it."""

    record: StoredRecord
    differences: list[Difference]
    before: Table
    after: Table


def compare(timeline: Timeline, record: StoredRecord, head: Table | None = None) -> Comparison:
    """What the record would change in a timeline that does not hold it yet. No rule runs.

    `head` is the table after a line of play, where the caller already has it.
    """
    before = timeline.head
    if record.kind is RecordKind.PLAY:
        action = record.revisions[0]
        after = head or fold(before.copy(), action.events)
        return Comparison(record, [Difference(None, action, before, before)], before, after)

    revised = {revision.place: revision for revision in record.revisions}
    first, last = min(revised), max(revised)
    timeline.need(first[0])
    old_table = timeline.table_before(timeline.index(first)).copy()
    new_table = old_table.copy()
    differences = []
    for place in sorted({*timeline.order[timeline.index(first) : timeline.index(last)], *revised}):
        old, new = timeline.at_place(place), revised.get(place)
        old_events = old.events if old else ()
        if new:
            differences.append(Difference(old, new, old_table.copy(), new_table.copy()))
        fold(old_table, old_events)
        fold(new_table, new.events if new else old_events)

    if old_table == new_table:
        return Comparison(record, differences, before, before)
    for action in timeline.between(timeline.index(last)):
        if action.place > last:
            fold(new_table, action.events)
    return Comparison(record, differences, before, timeline.head_after(new_table))
