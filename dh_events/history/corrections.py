"""`insert`, `retell`, `pin` and `omit`, and reading the line that a correction holds."""

import re

from dh_events.errors import Refused
from dh_events.grammar.reader import Reader
from dh_events.grammar.words import Line, split
from dh_events.history.proposal import Proposal, Request
from dh_events.history.records import Attached, Revision
from dh_events.history.stored_lines import said_by
from dh_events.history.undo_redo import refuse_flags
from dh_events.rules.said import Thrown
from dh_events.verbs.catalog import VERBS, parse
from dh_events.verbs.corrections.grammar import BILLINGS, Correction
from dh_events.verbs.verb import FollowUp, Intent

# The text of an inserted line is the reason for the correction, unless its verb is one of these or is for text.
_DEEDS = ("attack", "roll", "react", "use", "damage", "move", "death")
_A_REASON = re.compile(
    r"\b(?:forg[oe]t\w*|missed (?:this|it)|never (?:logged|entered)|left out|oops|my bad)\b", re.IGNORECASE
)


def held_line(reader: Reader) -> Line:
    """The words after `amend N` or `insert after N`, as a line of their own that still points into what was typed."""
    line = reader.line
    return Line(
        line.text, reader.words[reader.at :], story=line.story, force=line.force, secret=line.secret, on=line.on
    )


def parse_action(reader: Reader) -> Intent:
    """Reads a line that may be anything but a correction."""
    intent = parse(reader)
    if isinstance(intent, Correction):
        reader.fail("unknown_word", "A correction cannot hold another.", "Enter it by itself.", word=reader.words[0])
    return intent


def insert(request: Request, correction: Correction, reader: Reader, thrown: Thrown) -> Proposal:
    """Adds a forgotten line or follow-up, straight after an old action. `reader` is at its first word.

    Raises `NeedsDice` if it wants more dice than those `thrown`.
    """
    timeline, after = request.timeline, correction.ranges[0][0]
    if reader.word is None:
        reader.missing("the forgotten line")
    timeline.need(after - correction.before)
    if correction.before:
        index = timeline.index(request.action(after).place)
        after = timeline.at(index - 1).number if index else 0
    neighbour = request.action(after).place if after else (0,)
    place = (*neighbour, -request.number)
    index = timeline.index(place)
    line = held_line(reader)
    reader = request.reader_at(line, index)
    sorts_a_line = _is_unsorted(timeline.at_place(neighbour[:1]))
    # Only the action named can take a follow-up, unless `on` names another, or the line was said here all along.
    reaches_all = line.on or sorts_a_line or correction.before
    reader.earlier = lambda: (one for one in timeline.open_before(index) if reaches_all or one.place == neighbour)
    try:
        intent = parse_action(reader)
    except Refused as error:
        if error.code == "nothing_open":
            error.hint = "Insert it after the action that it changes; `history` gives the number."
        raise

    is_a_deed = reader.verb in _DEEDS and not _A_REASON.search(line.story)
    carries_text = VERBS[reader.verb].told or sorts_a_line or is_a_deed
    story = line.story if carries_text else ""
    said = said_by(line, intent)._replace(line=line.flagged(line.typed(line.words), story), story=story, thrown=thrown)
    if isinstance(intent, FollowUp):
        edit = request.action(intent.host).with_part(Attached(request.number, said))
    else:
        edit = Revision(place, request.tied(said, place))
    proposal = request.correct([edit], "insert", [after], entered=request.number, throwing=request.number)
    return proposal._replace(reason="") if carries_text else proposal


def _is_unsorted(action: Revision | None) -> bool:
    return action is not None and action.said.intent["t"] == "unsorted"


def retell(request: Request, correction: Correction, reader: Reader) -> Proposal:
    """Replaces a line's story text, or changes whether it is a secret."""
    line, number = request.line, correction.ranges[0][0]
    refuse_flags(line, "retell")
    action, part = request.standing_part(number)
    if not (line.story or line.secret or correction.public):
        reader.story(f"retell {number}: leaps the gap")
    old = split(part.said.line)
    old.secret = line.secret or (part.said.secret and not correction.public)
    story = line.story or part.said.story
    said = part.said._replace(line=old.flagged(old.typed(old.words), story), story=story, secret=old.secret)
    if said == part.said:
        raise Refused("no_change", f"#{number} already says that.", "`history` shows it.")
    verb = VERBS.get(old.words[0].key) if old.words else None
    if verb and verb.reads_text and story != part.said.story:
        retold = split(said.line)
        intent = parse_action(request.reader_at(retold, request.timeline.index(action.place)))
        said = said._replace(intent=said_by(retold, intent).intent)
    edit = action.with_part(part._replace(said=said))._replace(status=action.status)
    return request.correct([edit], "retell", [number])._replace(reason="")


def bill(request: Request, correction: Correction) -> Proposal:
    """Says whether recaps must tell an action, must not, or may choose. A follow-up goes with its action."""
    refuse_flags(request.line, correction.verb)
    action, _ = request.standing_part(correction.ranges[0][0])
    billing = BILLINGS[correction.verb]
    if action.said.billing == billing:
        message = f"#{action.number} is already {billing or 'left for the recap to choose'}."
        raise Refused("no_change", message, "`recap` shows what is told.")
    edit = action._replace(said=action.said._replace(billing=billing.value))
    return request.correct([edit], correction.verb, [action.number])
