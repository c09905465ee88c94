"""`undo` and `redo`: bare, they step through records; with numbers, they strike and restore lines."""

from collections.abc import Iterator

from dh_events.errors import NotUnderstood, Refused
from dh_events.grammar.words import Line
from dh_events.history.proposal import Proposal, Request
from dh_events.history.records import Attached, RecordKind, Revision, Standing, StoredRecord
from dh_events.verbs.corrections.grammar import Correction


def undo(request: Request, correction: Correction) -> Proposal:
    """Strikes the lines named, or puts back what the latest record changed, deciding nothing."""
    refuse_flags(request.line, "undo")
    if correction.ranges:
        return _set_struck(request, correction, struck=True)
    timeline = request.timeline
    record = timeline.next_undo()
    if record is None:
        raise Refused("nothing_to_undo", "There is nothing to undo.", "`history` shows what has been entered.")
    timeline.need(record.revisions[0].place[0])
    revisions = []
    for revision in record.revisions:
        before = timeline.as_of(revision.number, record.number - 1)
        revisions.append(before or revision._replace(events=(), status=Standing.STRUCK, kept=()))
    return Proposal(RecordKind.UNDO, tuple(revisions), "undo", targets=(record.number,), reason=request.line.story)


def redo(request: Request, correction: Correction) -> Proposal:
    """Restores the lines named, or the record that was last stepped back over."""
    refuse_flags(request.line, "redo")
    if correction.ranges:
        return _set_struck(request, correction, struck=False)
    record = request.timeline.next_redo()
    if record is None:
        raise Refused("nothing_to_redo", "There is nothing to redo.", "To restore a struck action: redo 12")
    request.timeline.need(record.revisions[0].place[0])
    return Proposal(RecordKind.REDO, record.revisions, "redo", targets=(record.number,), reason=request.line.story)


def refuse_flags(line: Line, verb: str) -> None:
    """Refuses `force` and `on`, for a correction that holds no new words to apply them to."""
    if line.force:
        hint = "Conflicts are settled with `--keep` or `--drop`."
        raise NotUnderstood("unused_word", f"`{verb}` takes no `force`.", hint)
    if line.on is not None:
        raise NotUnderstood("unused_word", f"`{verb}` takes no `on`.", f"Such as: {verb} {line.on}")


def _set_struck(request: Request, correction: Correction, *, struck: bool) -> Proposal:
    # Before the ranges are spelt out, since one could run to a billion.
    for numbers in correction.ranges:
        request.timeline.record(numbers[-1])
    wanted = {number for numbers in correction.ranges for number in numbers}
    alone = {numbers[0] for numbers in correction.ranges if len(numbers) == 1}
    edits: dict[int, Revision] = {}
    targets = []
    for number in sorted(wanted):
        for part in _parts_to_change(request, number, struck=struck, alone=number in alone):
            action = request.action(part.number)
            action = edits.get(action.number, action)
            is_own_line = part.number == action.number
            if struck and not is_own_line and action.number in wanted:
                continue  # it goes with its action, and will come back with it
            if part != action.part(part.number) or (is_own_line and action.status is Standing.DROPPED):
                edits[action.number] = action.with_part(part)
                targets.append(number)
    if not edits:
        what = f"#{min(wanted)} is" if len(wanted) == 1 else "All of those are"
        if struck:
            raise Refused("no_change", f"{what} already undone.", f"To restore it: redo {min(wanted)}")
        raise Refused("no_change", f"{what} not struck.", "`history` shows what is struck.")
    return request.correct(edits.values(), correction.verb, dict.fromkeys(targets))


def _parts_to_change(request: Request, number: int, *, struck: bool, alone: bool) -> list[Attached]:
    """The lines as they should become. A range passes over the corrections within it."""
    action = request.timeline.action(number)
    if action is None:
        return list(_taken_back(request, request.timeline.record(number), back=struck)) if alone else []
    part = action.part(number)
    return [part._replace(struck=struck)] if part else []


def _taken_back(request: Request, record: StoredRecord, *, back: bool) -> Iterator[Attached]:
    """The lines that a correction changed, as they were before it or after it."""
    timeline = request.timeline
    if record.kind is not RecordKind.CORRECTION or any(timeline.action(target) is None for target in record.targets):
        hint = f"Aim at #{record.targets[0]} instead."
        raise Refused("not_an_action", f"#{record.number} only stepped through other lines.", hint)
    for target in record.targets:
        action = request.action(target)
        versions = (timeline.as_of(action.number, number) for number in (record.number - 1, record.number))
        before, after = (version.part(target) if version else None for version in versions)
        now = action.part(target)
        if not (now and before and after):
            continue
        wanted = before if back else after
        if record.verb in ("undo", "redo"):
            yield now._replace(struck=wanted.struck)
        elif now.said.words in (before.said.words, after.said.words):
            yield now._replace(said=wanted.said)
        else:
            message = f"#{target} has been corrected again since #{record.number}, and that would be lost."
            raise Refused("corrected_since", message, f"Say what it should be: amend {target} {now.said.line}")
