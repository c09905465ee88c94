"""Undo, redo, insert and retell."""

from collections.abc import Iterator

from dh_events.errors import NotUnderstood, Refused
from dh_events.language.reader import Reader
from dh_events.language.words import Line, split
from dh_events.records import Attached, Entry, Revision
from dh_events.timeline.deciding import said_by
from dh_events.timeline.proposal import Proposal, Request, part_of, with_part
from dh_events.verbs.corrections import Correction
from dh_events.verbs.table import VERBS, parse
from dh_events.verbs.verb import FollowUp, Intent


def undo(request: Request, correction: Correction, reader: Reader) -> Proposal:
    _no_flags(request.line, "undo")
    if correction.ranges:
        return _set_struck(request, correction, struck=True)
    timeline = request.timeline
    entry = timeline.next_undo()
    if entry is None:
        raise Refused("nothing_to_undo", "There is nothing to undo.", "`history` shows what has been entered.")
    timeline.need(entry.revisions[0].place[0])
    revisions = [
        timeline.as_of(revision.number, entry.number - 1) or revision._replace(events=(), status="struck", kept=())
        for revision in entry.revisions
    ]
    return Proposal("undo", tuple(revisions), "undo", (entry.number,), request.line.story)


def redo(request: Request, correction: Correction, reader: Reader) -> Proposal:
    _no_flags(request.line, "redo")
    if correction.ranges:
        return _set_struck(request, correction, struck=False)
    entry = request.timeline.next_redo()
    if entry is None:
        raise Refused("nothing_to_redo", "There is nothing to redo.", "To restore a struck action: redo 12")
    request.timeline.need(entry.revisions[0].place[0])
    return Proposal("redo", entry.revisions, "redo", (entry.number,), request.line.story)


def _no_flags(line: Line, verb: str) -> None:
    if line.force or line.on is not None:
        hint = "Conflicts are settled with `--keep` or `--drop`." if line.force else f"Such as: {verb} {line.on}"
        raise NotUnderstood("unused_word", f"`{verb}` takes no `{'force' if line.force else 'on'}`.", hint)


def _set_struck(request: Request, correction: Correction, struck: bool) -> Proposal:
    timeline = request.timeline
    for numbers in correction.ranges:
        timeline.entry(numbers[-1])
    wanted = sorted({number for numbers in correction.ranges for number in numbers})
    alone = {numbers[0] for numbers in correction.ranges if len(numbers) == 1}
    edits: dict[int, Revision] = {}
    targets = []
    for number in wanted:
        action = timeline.action(number)
        if action is None:
            parts = list(_taken_back(request, timeline.entry(number), struck)) if number in alone else []
        else:
            parts = [part._replace(struck=struck)] if (part := part_of(action, number)) else []
        for part in parts:
            host = request.action(part.number)
            host = edits.get(host.number, host)
            retried = host.status == "dropped" and part.number == host.number
            goes_with_host = struck and host.number != part.number and host.number in wanted
            if (part != part_of(host, part.number) or retried) and not goes_with_host:
                edits[host.number] = with_part(host, part)
                targets.append(number)
    if not edits:
        what = f"#{wanted[0]} is" if len(wanted) == 1 else "All of those are"
        hint = f"To restore it: redo {wanted[0]}" if struck else "`history` shows what is struck."
        raise Refused("no_change", f"{what} {'already undone' if struck else 'not struck'}.", hint)
    return request.walk(edits.values(), correction.verb, dict.fromkeys(targets))


def _taken_back(request: Request, entry: Entry, back: bool) -> Iterator[Attached]:
    """The lines that a correction changed, as they were before it or after it."""
    if entry.kind != "correction" or any(request.timeline.action(target) is None for target in entry.targets):
        hint = f"Aim at #{entry.targets[0]} instead."
        raise Refused("not_an_action", f"#{entry.number} only stepped through other lines.", hint)
    for target in entry.targets:
        action = request.action(target)
        versions = (request.timeline.as_of(action.number, record) for record in (entry.number - 1, entry.number))
        before, after = (version and part_of(version, target) for version in versions)
        now, (wanted, expected) = part_of(action, target), (before, after) if back else (after, before)
        if not (now and wanted and expected):
            continue
        if entry.verb in ("undo", "redo"):
            yield now._replace(struck=wanted.struck)
        elif now.said in (wanted.said, expected.said):
            yield now._replace(said=wanted.said)
        else:
            message = f"#{target} has been corrected again since #{entry.number}, and that would be lost."
            raise Refused("corrected_since", message, f"Say what it should be: amend {target} {now.said.line}")


def reader_at(request: Request, line: Line, index: int) -> Reader:
    """Reads names as they stood at that point of the timeline."""
    reader = Reader(line, request.timeline.table_before(index))
    reader.aliases = request.timeline.head.renamed
    return reader


def restated(request: Request, reader: Reader) -> Line:
    """The words after `amend N` or `insert after N`, as a line of their own that still points into what was typed."""
    line = request.line
    return Line(line.text, reader.words[reader.at :], line.story, line.force, line.secret, line.on)


def parse_action(reader: Reader) -> Intent:
    intent = parse(reader)
    if isinstance(intent, Correction):
        reader.fail("unknown_word", "A correction cannot hold another.", "Enter it by itself.", reader.words[0])
    return intent


def insert(request: Request, correction: Correction, reader: Reader) -> Proposal:
    timeline, number, after = request.timeline, request.number, correction.ranges[0][0]
    if reader.word is None:
        reader.missing("the forgotten line")
    timeline.need(after)
    place = (*(request.action(after).place if after else (0,)), -number)
    index = timeline.index(place)
    line = restated(request, reader)
    reader = reader_at(request, line, index)
    # The action named comes first even where it is not the latest, and only it can take a follow-up unless `on` says.
    reader.earlier = lambda: (found for found in timeline.open_before(index) if line.on or found.place == place[:-1])
    try:
        intent = parse_action(reader)
    except Refused as error:
        if error.code == "nothing_open":
            error.hint = "Insert it after the action that it changes; `history` gives the number."
        raise
    told = VERBS[reader.words[0].key].told
    story = line.story if told else ""
    said = said_by(line, intent)._replace(line=line.flagged(line.typed(line.words), story), story=story)
    if isinstance(intent, FollowUp):
        action = with_part(request.action(intent.host), Attached(number, said))
    else:
        action = Revision(place, request.tied(said, place))
    proposal = request.walk([action], "insert", [after], entered=number)
    return proposal._replace(reason="") if told else proposal


def standing_part(request: Request, number: int) -> tuple[Revision, Attached]:
    action = request.action(number)
    part = part_of(action, number)
    if part is None:
        raise Refused("struck", f"#{number} was undone.", "Enter it again.")
    if part.struck or action.status == "struck":
        which = number if part.struck else action.number
        raise Refused("struck", f"#{which} is struck.", f"Restore it first: redo {which}")
    return action, part


def retell(request: Request, correction: Correction, reader: Reader) -> Proposal:
    line, number = request.line, correction.ranges[0][0]
    _no_flags(line, "retell")
    action, part = standing_part(request, number)
    if not (line.story or line.secret or correction.public):
        reader.story(f"retell {number}: leaps the gap")
    old = split(part.said.line)
    old.secret = line.secret or (part.said.secret and not correction.public)
    story = line.story or part.said.story
    said = part.said._replace(line=old.flagged(old.typed(old.words), story), story=story, secret=old.secret)
    if said == part.said:
        raise Refused("no_change", f"#{number} already says that.", "`history` shows it.")
    edit = with_part(action, part._replace(said=said))._replace(status=action.status)
    return request.walk([edit], "retell", [number])._replace(reason="")
