"""The correction walk: decides later actions again, against the old table and the corrected one."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from heapq import merge

from attrs import Factory, define

from dh_events import diagnostics
from dh_events.errors import Conflict
from dh_events.grammar.advice import refusal
from dh_events.grammar.names import listed
from dh_events.history import side_matters
from dh_events.history.records import Place, Revision, Standing
from dh_events.history.reparse import HostAction, has_a_group, means_nobody, reread, reread_follow_up
from dh_events.history.stored_lines import decided, kept_private, outcome
from dh_events.history.timeline import Timeline
from dh_events.remedies import Fix, Remedy
from dh_events.rules.draft import Draft
from dh_events.rules.objections import Notice
from dh_events.rules.said import Said
from dh_events.state import Creature, Table, fold

# Action numbers, and perhaps the word `all`.
Chosen = Collection[int | str]


@define
class Walk:
    """One pass from a changed action onwards. The fields after `throwing` are what it finds.

    `entered` is the number of the line whose words are new. What is wrong with it is refused, and is no conflict.
    """

    timeline: Timeline
    keep: Chosen = ()
    drop: Chosen = ()
    entered: int | None = None
    throwing: int | None = None
    revised: dict[int, Revision] = Factory(dict)
    conflicts: list[Conflict] = Factory(list)
    kept: list[int] = Factory(list)
    dropped: list[int] = Factory(list)
    notices: list[Notice] = Factory(list)

    def through(self, edits: Mapping[Place, Revision]) -> None:
        """Walks from the first of these edits until the two tables agree again."""
        timeline = self.timeline
        start = timeline.index(min(edits))
        old_table = timeline.table_before(start).copy()
        new_table = old_table.copy()
        # Equal tables are no reason to stop before the last edit, or the last line tied to a revised one.
        horizon = max(edits)
        # Whose sheets differ, while the tables differ only in side matters.
        differing = None
        for walked, place in enumerate(self._places(start, edits)):
            diagnostics.progress("Working out what followed", walked, len(timeline.order) - start)
            old = timeline.at_place(place)
            if place > horizon and differing is None:
                if old_table == new_table:
                    return
                differing = side_matters.differing_sheets(old_table, new_table)
            if differing is not None and old and side_matters.reads_none(old, new_table, differing):
                fold(old_table, old.events)
                fold(new_table, old.events)
                continue
            differing = None
            new, new_table = self._revise(old, edits.get(place), old_table=old_table, new_table=new_table)
            if new != old:
                self.revised[new.number] = new
                self.notices += _turned_round(old, new)
                horizon = max(horizon, *(timeline.last_tied.get(part.number, ()) for part in new.parts()))
            if old:
                fold(old_table, old.events)
        timeline.need_the_rest()

    def _places(self, start: int, edits: Mapping[Place, Revision]) -> Iterator[Place]:
        order = self.timeline.order
        inserted = sorted(place for place, edit in edits.items() if edit.number not in self.timeline.actions)
        return merge((order[index] for index in range(start, len(order))), inserted)

    def _as_revised(self, number: int) -> Revision | None:
        action = self.timeline.action(number)
        return action and self.revised.get(action.number, action)

    def _revise(
        self, old: Revision | None, edit: Revision | None, *, old_table: Table, new_table: Table
    ) -> tuple[Revision, Table]:
        """The action as it should now stand, and the table after it."""
        action = edit or old
        assert action
        if action.status is Standing.STRUCK:
            return action._replace(events=(), kept=()), new_table
        action = action._replace(said=self._said_now(action, old, old_table=old_table, new_table=new_table))
        if old and any(has_a_group(follow_up.said) for follow_up in action.follow_ups):
            action = _regrouped(action, was=self._alone(old, old_table), now=self._alone(action, new_table))
        draft = decided(self.timeline, new_table, action, find=self._as_revised, throwing=self.throwing)
        draft.objections += means_nobody(action.said, new_table)
        if not edit and _is_as_stored(action, draft):
            return action, draft.table

        was = None
        if old and old.status is not Standing.STRUCK:
            was = decided(self.timeline, old_table, old)
            was.objections += means_nobody(old.said, old_table)
        entered = any(part.number == self.entered for part in action.parts())
        self._pass_on_notices(action, draft, was, entered=entered)

        if old and was and _agree(was, draft) and (old.stands or not action.stands):
            # The correction makes no difference here, so what was stored stands, even under rules that have changed.
            table = fold(new_table.copy(), old.events)
            if not any(table.out_of_range()):
                return action._replace(events=old.events, status=old.status, kept=old.kept), table

        accepted = set(action.kept)
        if old and was and old.stands:
            accepted |= _keys(was)
        fresh = [objection for objection in draft.objections if objection.key not in accepted]
        if fresh and entered:
            raise refusal(fresh[0])
        if fresh and (action.status is Standing.DROPPED or not self._keeps(action, [one.message for one in fresh])):
            return action._replace(events=(), status=Standing.DROPPED), new_table
        kept = tuple(one.key for one in draft.objections if one.key in action.kept or one in fresh)
        status = Standing.KEPT if kept else Standing.LIVE
        return action._replace(events=tuple(draft.events), status=status, kept=kept), draft.table

    def _said_now(self, action: Revision, old: Revision | None, *, old_table: Table, new_table: Table) -> Said:
        """What an action's line now says. Whether a foe who has survived outlasts its scene is the GM's choice."""
        now = reread(action, old, old_table=old_table, new_table=new_table)
        if now.survivors and self._keeps(action, [_survival(now.survivors)]):
            return now.clearing_survivors()
        return kept_private(now.said, was=old_table, now=new_table)

    def _alone(self, action: Revision, table: Table) -> HostAction:
        action = action._replace(follow_ups=())
        return HostAction(table, action._replace(events=tuple(decided(self.timeline, table, action).events)))

    def _pass_on_notices(self, action: Revision, draft: Draft, was: Draft | None, *, entered: bool) -> None:
        if self.entered in draft.dormant:
            raise refusal(draft.dormant[self.entered])
        doubts = [doubt for doubt in draft.doubts if not was or doubt not in was.doubts]
        if entered:
            self.notices += doubts
            self.notices += [notice for notice in draft.notices if not was or notice not in was.notices]
        elif action.status is not Standing.DROPPED:
            self.notices += [doubt._replace(message=f"#{action.number}: {doubt.message}") for doubt in doubts]

    def _keeps(self, action: Revision, reasons: list[str]) -> bool:
        return self.keeps(action.number, action.said.line, reasons)

    def keeps(self, number: int, line: str, reasons: list[str]) -> bool:
        """Settles a conflict as the GM chose. One that nobody has settled is listed, and passed as though kept."""
        if number in self.drop or ("all" in self.drop and number not in self.keep):
            self.dropped.append(number)
            return False
        if number in self.keep or "all" in self.keep:
            self.kept.append(number)
        else:
            self.conflicts.append(Conflict(number, line, tuple(reasons)))
        return True


def _regrouped(action: Revision, *, was: HostAction, now: HostAction) -> Revision:
    for follow_up in action.follow_ups:
        if has_a_group(follow_up.said):
            action = action.with_part(follow_up._replace(said=reread_follow_up(follow_up.said, was=was, now=now)))
    return action


def _survival(foes: Sequence[Creature]) -> str:
    called = listed(foe.name for foe in foes)
    is_now, it = ("is", "it") if len(foes) == 1 else ("are", "them")
    return (
        f"{called} {is_now} no longer defeated. Keep clears {it} away all the same, and drop leaves {it} at the table."
    )


def _turned_round(old: Revision | None, new: Revision) -> list[Notice]:
    """An offer to reword a story that was written for the other outcome."""
    story = new.said.story
    if old is None or not story or story != old.said.story or {outcome(old), outcome(new)} != {True, False}:
        return []
    message = f"#{new.number} now {'succeeds' if outcome(new) else 'fails'}, and still says “{story}”."
    return [Notice(message, Remedy(Fix.RETELL, what=str(new.number)))]


def _is_as_stored(action: Revision, draft: Draft) -> bool:
    untroubled = action.status is Standing.LIVE and not draft.objections and not draft.doubts
    return untroubled and tuple(draft.events) == action.events


def _agree(was: Draft, draft: Draft) -> bool:
    return was.events == draft.events and _keys(was) == _keys(draft)


def _keys(draft: Draft) -> set[str]:
    return {objection.key for objection in draft.objections}
