"""Enters again, after one copy's lines, those that only another copy has. Each keeps its dice, time and seat."""

import re
from collections.abc import Iterator
from functools import partial

from dh_events import diagnostics, limits
from dh_events.errors import Conflict
from dh_events.events.vocabulary import NoteKind
from dh_events.grammar.words import split
from dh_events.history import undo_redo
from dh_events.history.merge_numbers import Renumbering
from dh_events.history.proposal import Request
from dh_events.history.records import STEPS, Attached, Place, RecordKind, Revision, Standing, StoredRecord
from dh_events.history.repeats import Repeats
from dh_events.history.stored_lines import said_by, with_secrecy
from dh_events.history.timeline import Timeline
from dh_events.history.walk import Chosen, Walk
from dh_events.rules.said import Said
from dh_events.verbs.corrections.grammar import Correction
from dh_events.verbs.story.notes import Note

Edits = dict[Place, Revision]


class Rebase:
    """Adds to `ours`. `keep` and `drop` settle conflicts, by their numbers there. One that is not settled is kept."""

    def __init__(self, ours: Timeline, theirs: Timeline, *, keep: Chosen, drop: Chosen) -> None:
        self.conflicts: dict[int, Conflict] = {}
        self.notes: list[str] = []
        self._ours = ours
        self._their_records = theirs.records
        self._theirs = theirs.until(0)
        self._here = Renumbering(ours=ours, theirs=self._theirs)
        self._keep, self._drop = keep, drop
        self.repeats = Repeats(ours, theirs, self._here, keep=keep, drop=drop)
        # Their lines that they struck, and that were struck here already.
        self._struck_here: set[int] = set()
        # Whether the records in hand sort a line that has been sorted here too.
        self._is_sorted_here = False

    def run(self) -> None:
        """Takes in each of their records that ours lack."""
        held = {record.fingerprint: record.number for record in self._ours.records}
        for record in self._their_records:
            diagnostics.progress("Merging", record.number, len(self._their_records))
            self._here.numbers[record.number] = held.get(record.fingerprint, self._ours.last + 1)
            same_as = self.repeats.same_as(record)
            if record.fingerprint not in held:
                self._ours.add(self._carried(record, same_as))
            if same_as:
                self._here.numbers[record.number] = same_as
            self._theirs.add(record)

    def _carried(self, record: StoredRecord, same_as: int | None) -> StoredRecord:
        here = self._here
        ours = record._replace(
            number=here.number(record.number),
            origin=record.fingerprint,
            seat=here.seat(record.seat),
            targets=tuple(map(here.number, record.targets)),
            keep=(),
            drop=(),
        )
        if same_as:
            return self._as_a_note(ours, f"this copy has it already, as #{same_as}")
        self._is_sorted_here = self._is_sorted_here and record.joined
        if self._is_sorted_here:
            return self._as_a_note(ours, "this copy had sorted that line another way")
        if record.kind in STEPS and self._ours.would_repeat(ours):
            step = undo_redo.undo if record.kind is RecordKind.UNDO else undo_redo.redo
            request = Request(self._ours, split(record.kind))
            return ours._replace(revisions=step(request, Correction(record.kind)).revisions)

        if record.verb == "redo" and self._struck_here.issuperset(record.targets):
            return self._as_a_note(ours, "this copy had struck that line itself")

        walk = self._walk(record)
        edits, clashes = self._edits(record)
        if clashes and not walk.keeps(ours.number, record.line, clashes):
            return self._only_its_secrecy(ours, edits, walk)
        if edits:
            walk.through(edits)
        self.conflicts |= {conflict.number: conflict for conflict in walk.conflicts}
        if record.verb == "amend" and edits and not any(map(partial(_stands_after, walk), edits.values())):
            return self._as_a_note(ours, "the line that it amends does not stand here")
        if not walk.revised:
            self._struck_here.update(record.targets if record.verb == "undo" else ())
            self._is_sorted_here = record.verb == "undo" and record.revisions[0].said.intent["t"] == "unsorted"
            return self._as_a_note(ours, "it was so here already")
        ours = ours._replace(revisions=tuple(walk.revised.values()))
        if record.kind is RecordKind.PLAY:
            return ours._replace(line=ours.revisions[0].said.line)
        return self._reworded(ours._replace(keep=tuple(walk.kept), drop=tuple(walk.dropped)), edits)

    def _only_its_secrecy(self, record: StoredRecord, edits: Edits, walk: Walk) -> StoredRecord:
        """Our own correction stands instead of theirs. If theirs also hid the line, it is hidden here."""
        action = self._ours.action(record.targets[0])
        ours = action.part(record.targets[0]) if action else None
        theirs = edits[action.place].part(record.targets[0]) if action and action.place in edits else None
        if not (action and ours and theirs and theirs.said.secret and not ours.said.secret):
            return self._as_a_note(record, "this copy's own correction stood instead of it")
        walk.through({action.place: action.with_part(ours._replace(said=with_secrecy(ours.said, secret=True)))})
        line = f"retell {ours.number} secret"
        self.notes.append(f"#{record.number} only keeps #{ours.number} secret, since this copy's own words stood.")
        return record._replace(line=line, verb="retell", reason="", revisions=tuple(walk.revised.values()))

    def _walk(self, record: StoredRecord) -> Walk:
        """What the other copy's GM has settled stays settled, unless this merge says otherwise by its number."""
        kept, dropped = list(record.keep), list(record.drop)
        if record.kind is RecordKind.PLAY and record.revisions[0].status is not Standing.LIVE:
            (kept if record.revisions[0].stands else dropped).append(record.number)
        keep = [*self._keep, *(number for number in map(self._here.number, kept) if number not in self._drop)]
        drop = [*self._drop, *(number for number in map(self._here.number, dropped) if number not in self._keep)]
        return Walk(self._ours, keep, drop)

    def _edits(self, record: StoredRecord) -> tuple[Edits, list[str]]:
        """What a record changed in its actions' lines, made to ours, and how that clashes with our own changes."""
        edits: Edits = {}
        clashes = []
        for after in record.revisions:
            before, place = self._theirs.at_place(after.place), self._here.place(after.place)
            for was, now in _changed_parts(before, after, record):
                part = now._replace(number=self._here.number(now.number), said=self._here.said(now.said, after))
                action = edits.get(place) or self._ours.at_place(place) or Revision(place, part.said)
                if action.place != place:
                    continue  # its own line was not taken, and a note holds its number
                ours = action.part(part.number)
                if ours and was:
                    said, is_a_clash = _joined(self._here.said(was.said, after), ours.said, part.said)
                    part = part._replace(said=ours.said if was.said.words == now.said.words else said)
                    if is_a_clash and was.said.words != now.said.words:
                        clashes.append(f"Both copies changed #{part.number}. Here it is `{ours.said.line}`.")
                if ours and was and was.struck == now.struck:
                    part = part._replace(struck=ours.struck)
                edits[place] = action.with_part(part)
        return edits, clashes

    def _reworded(self, record: StoredRecord, edits: Edits) -> StoredRecord:
        """The record with the line that would make it here, so that an export rebuilds it."""
        parts = {part.number: part for action in edits.values() for part in action.parts()}
        if record.kind is RecordKind.FOLLOW_UP:
            host, line = record.revisions[0], split(parts[record.number].said.line)
            if not host.took_effect(record.number):
                self.notes.append(f"#{record.number} lies dormant, since it no longer fits #{host.number}: {line.text}")
            if host.place != self._ours.order[-1]:
                line.on = host.number
            return record._replace(line=line.flagged(line.typed(line.words), line.story))

        target = record.targets[0]
        if record.kind in STEPS or record.verb in ("undo", "redo"):
            head = " ".join([record.verb, *map(str, record.targets)])
        elif record.verb in ("amend", "insert") and (target if record.verb == "amend" else record.number) in parts:
            held = split(parts[target if record.verb == "amend" else record.number].said.line)
            opening = f"amend {target}" if record.verb == "amend" else f"insert after {target}"
            held.force |= record.revisions[0].status is Standing.KEPT
            story = held.story if record.verb == "insert" else ""
            return record._replace(line=held.flagged(f"{opening} {held.typed(held.words)}", record.reason or story))
        else:
            return record._replace(line=re.sub(r"\d+", str(target), record.line, count=1))
        return record._replace(kind=RecordKind.CORRECTION, line=f"{head}: {record.reason}" if record.reason else head)

    def _as_a_note(self, record: StoredRecord, why: str) -> StoredRecord:
        """A line that changes nothing here is still not lost."""
        line = split(f"note secret: the other copy had `{record.line[: limits.QUOTED_LENGTH]}`, and {why}")
        self.notes.append(f"#{record.number} is only a note, since {why}: {record.line}")
        walk = Walk(self._ours)
        walk.through({(record.number,): Revision((record.number,), said_by(line, Note(NoteKind.LOST)))})
        note = StoredRecord(
            record.number, record.utc_ms, record.offset_minutes, line.text, tuple(walk.revised.values())
        )
        return note._replace(origin=record.origin, joined=record.joined)


def _joined(base: Said, ours: Said, theirs: Said) -> tuple[Said, bool]:
    """A line that both copies may have changed, and whether those changes clash. Hiding a line clashes with nothing."""
    ours_were, theirs_are, were = (with_secrecy(said, secret=False).words for said in (ours, theirs, base))
    said = ours if theirs_are == were else theirs
    is_shown_again = base.secret and not (ours.secret and theirs.secret) and ours.story == theirs.story
    is_secret = (ours.secret or theirs.secret) and not is_shown_again
    if ours.is_private and not said.is_private and said.story and not is_shown_again:
        is_secret = True
    is_a_clash = theirs_are != were and ours_were not in (were, theirs_are)
    return said if said.secret == is_secret else with_secrecy(said, secret=is_secret), is_a_clash


def _stands_after(walk: Walk, edit: Revision) -> bool:
    return (walk.revised.get(edit.number) or walk.timeline.actions[edit.number]).stands


def _changed_parts(
    before: Revision | None, after: Revision, record: StoredRecord
) -> Iterator[tuple[Attached | None, Attached]]:
    """The lines of an action whose words or standing a record changed, as they were and are."""
    for now in after.parts():
        was = before.part(now.number) if before else None
        is_tried_again = before is not None and before.status is Standing.DROPPED and now.number in record.targets
        if was is None or (was.said.words, was.struck) != (now.said.words, now.struck) or is_tried_again:
            yield was, now
    for was in before.follow_ups if before else ():
        if after.part(was.number) is None:
            yield was, was._replace(struck=True)
