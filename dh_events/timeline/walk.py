"""The correction walk: decides later actions again, against the old table and the corrected one."""

from collections.abc import Collection, Iterator, Mapping
from heapq import merge

from attrs import Factory, define

from dh_events import diagnostics
from dh_events.errors import Conflict
from dh_events.records import Place, Revision
from dh_events.rules.draft import Draft, Objection
from dh_events.state import Table, fold
from dh_events.timeline.deciding import decided, refusal
from dh_events.timeline.timeline import Timeline

Choices = Collection[int | str]


@define
class Walk:
    """`entered` is the number of the line whose words are new. What is wrong with it is refused, not a conflict."""

    timeline: Timeline
    keep: Choices = ()
    drop: Choices = ()
    entered: int | None = None
    throwing: int | None = None

    revised: dict[int, Revision] = Factory(dict)
    conflicts: list[Conflict] = Factory(list)
    kept: list[int] = Factory(list)
    dropped: list[int] = Factory(list)
    notes: list[str] = Factory(list)

    def through(self, edits: Mapping[Place, Revision]) -> "Walk":
        timeline = self.timeline
        start = timeline.index(min(edits))
        new_table = timeline.table_before(start)
        old_table = new_table.copy()
        horizon = max(edits)
        for walked, place in enumerate(self._places(start, edits)):
            if place > horizon and old_table == new_table:
                break
            diagnostics.progress("Working out what followed", walked, len(timeline.order) - start)
            old = timeline.actions.get(abs(place[-1]))
            new, new_table = self._revise(old, edits.get(place), old_table, new_table)
            if new != old:
                self.revised[new.number] = new
                for number in (new.number, *(follow_up.number for follow_up in new.follow_ups)):
                    horizon = max(horizon, timeline.last_tied.get(number, ()))
            if old:
                fold(old_table, old.events)
        return self

    def _places(self, start: int, edits: Mapping[Place, Revision]) -> Iterator[Place]:
        order = self.timeline.order
        inserted = sorted(place for place, edit in edits.items() if edit.number not in self.timeline.actions)
        return merge((order[index] for index in range(start, len(order))), inserted)

    def _latest(self, number: int) -> Revision | None:
        action = self.timeline.action(number)
        return action and self.revised.get(action.number, action)

    def _revise(
        self, old: Revision | None, edit: Revision | None, old_table: Table, new_table: Table
    ) -> tuple[Revision, Table]:
        action = edit or old
        assert action
        if action.status == "struck":
            return action._replace(events=(), kept=()), new_table
        draft = decided(self.timeline, new_table, action, self._latest, self.throwing)
        if not edit and action.status == "live" and tuple(draft.events) == action.events:  # noqa: SIM102
            if not draft.objections and not draft.doubts:
                return action, draft.table

        was = decided(self.timeline, old_table, old, self.timeline.action) if old and old.status != "struck" else None
        entered = self.entered in (action.number, *(follow_up.number for follow_up in action.follow_ups))
        self._advise(action, draft, was, entered)
        restored = bool(old and not old.stands and action.stands)
        if old and was and was.events == draft.events and _keys(was) == _keys(draft) and not restored:
            # The correction makes no difference here, so what was stored stands, even under rules that have changed.
            table = fold(new_table.copy(), old.events)
            if not any(table.out_of_range()):
                return action._replace(events=old.events, status=old.status, kept=old.kept), table

        accepted = {*action.kept, *(_keys(was) if was and old and old.stands else ())}
        fresh = [objection for objection in draft.objections if objection.key not in accepted]
        if fresh and entered:
            raise refusal(fresh[0])
        if fresh and (action.status == "dropped" or not self._keeps(action, fresh)):
            return action._replace(events=(), status="dropped"), new_table
        kept = tuple(found.key for found in draft.objections if found.key in action.kept or found in fresh)
        return action._replace(events=tuple(draft.events), status="kept" if kept else "live", kept=kept), draft.table

    def _advise(self, action: Revision, draft: Draft, was: Draft | None, entered: bool) -> None:
        if self.entered in draft.dormant:
            raise refusal(draft.dormant[self.entered])
        doubts = [doubt for doubt in draft.doubts if not was or doubt not in was.doubts]
        if entered:
            self.notes += [*doubts, *(note for note in draft.notes if not was or note not in was.notes)]
        elif action.status != "dropped":
            self.notes += [f"#{action.number}: {doubt}" for doubt in doubts]

    def _keeps(self, action: Revision, objections: list[Objection]) -> bool:
        """A conflict that nobody has settled is listed, and walked past as though kept."""
        number = action.number
        if number in self.drop or ("all" in self.drop and number not in self.keep):
            self.dropped.append(number)
            return False
        if number in self.keep or "all" in self.keep:
            self.kept.append(number)
        else:
            self.conflicts.append(Conflict(number, action.said.line, tuple(found.message for found in objections)))
        return True


def _keys(draft: Draft) -> set[str]:
    return {objection.key for objection in draft.objections}
