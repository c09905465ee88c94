"""What a record changes, action by action."""

from typing import NamedTuple

from dh_events.records import Entry, Revision
from dh_events.state import Table, fold
from dh_events.timeline.timeline import Timeline


class Difference(NamedTuple):
    """An action before and after the record, each with the table that it started from."""

    old: Revision | None
    new: Revision
    old_table: Table
    new_table: Table


class Comparison(NamedTuple):
    entry: Entry
    differences: list[Difference]
    before: Table
    after: Table


def compare(timeline: Timeline, entry: Entry, head: Table | None = None) -> Comparison:
    """`timeline` does not hold the entry yet. No rule runs."""
    before = timeline.head
    if entry.kind == "play":
        after = head or fold(before.copy(), entry.revisions[0].events)
        return Comparison(entry, [Difference(None, entry.revisions[0], before, before)], before, after)
    revised = {revision.place: revision for revision in entry.revisions}
    timeline.need(min(revised)[0])
    start, last = timeline.index(min(revised)), max(revised)
    old_table = timeline.table_before(start).copy()
    new_table = old_table.copy()
    differences = []
    for place in sorted({*timeline.order[start : timeline.index(last)], *revised}):
        old = timeline.actions.get(abs(place[-1]))
        if new := revised.get(place):
            differences.append(Difference(old, new, old_table.copy(), new_table.copy()))
        fold(old_table, old.events if old else ())
        fold(new_table, new.events if new else old.events if old else ())
    if old_table == new_table:
        return Comparison(entry, differences, before, before)
    for action in timeline.between(timeline.index(last)):
        fold(new_table, action.events if action.place > last else ())
    return Comparison(entry, differences, before, new_table)
