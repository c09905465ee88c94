"""Turns a line into a proposed record. Every line, from any seat or screen, comes through here."""

from collections.abc import Callable

from dh_events.application import seats
from dh_events.application.sources import Dice
from dh_events.errors import NotUnderstood, Refused
from dh_events.grammar.advice import refusal
from dh_events.grammar.reader import Reader
from dh_events.grammar.words import check_choices
from dh_events.history.proposal import Proposal, Request
from dh_events.history.records import GM, RecordKind, Revision
from dh_events.history.stored_lines import decided, said_by
from dh_events.rules.draft import NeedsDice
from dh_events.rules.said import Said, Thrown
from dh_events.verbs.catalog import parse, tag_of
from dh_events.verbs.corrections.grammar import Correction
from dh_events.verbs.verb import FollowUp, Intent


def reader_for(request: Request) -> Reader:
    """A reader for the line, against the table as its seat knows it."""
    timeline = request.timeline
    table = timeline.head if request.seat == GM else seats.as_players_know_it(timeline.head)
    return Reader(request.line, table, timeline.open_before)


def propose(request: Request, dice: Dice, intent: Intent | None = None) -> Proposal:
    """What the line would write. `intent` is given for what was read from files, and not from the line's words."""
    _check_options(request)
    reader = reader_for(request)
    intent = intent or parse(reader)
    if isinstance(intent, Correction):
        return _correct(request, intent, reader, dice)
    seats.check_intent(request, intent)
    said = said_by(request.line, intent)
    proposal = _with_dice(request, dice, lambda thrown: _decide(request, intent, said._replace(thrown=thrown)))
    if tag_of(type(intent)) == "import":
        return _checked_import(request, intent, proposal)
    return proposal


def _checked_import(request: Request, intent: Intent, proposal: Proposal) -> Proposal:
    from dh_events.application import replacements
    from dh_events.verbs.setup.imports import Import

    assert isinstance(intent, Import)
    return proposal._replace(notices=[*replacements.notices_for(request, intent), *proposal.notices])


def _check_options(request: Request) -> None:
    line, latest = request.line, request.timeline.last
    check_choices(line)
    seats.check_line(request)
    if line.seen is not None and line.seen != latest:
        message = f"The log has moved on to #{latest} since you saw #{line.seen}."
        raise Refused("stale", message, "Nothing was written. Look at what is new, then try again.")


def _correct(request: Request, correction: Correction, reader: Reader, dice: Dice) -> Proposal:
    # Loaded here, so that a line of play does not wait for them.
    from dh_events.history import amendment, corrections, undo_redo

    if request.line.thrown and correction.verb != "insert":
        raise NotUnderstood("unused_word", "That correction throws no dice.", "Leave out `--thrown`.")
    correction = seats.own_correction(request, correction)
    match correction.verb:
        case "undo":
            return undo_redo.undo(request, correction)
        case "redo":
            return undo_redo.redo(request, correction)
        case "insert":
            return _with_dice(request, dice, lambda thrown: corrections.insert(request, correction, reader, thrown))
        case "retell":
            return corrections.retell(request, correction, reader)
        case "pin" | "omit" | "unpin":
            return corrections.bill(request, correction)
        case _:
            return amendment.amend(request, correction, reader)


class _StatedFaces:
    """Dice that give the faces of a line's `--thrown`, in order."""

    def __init__(self, faces: list[int]) -> None:
        self.left = list(faces)

    def __call__(self, sides: int) -> int:
        if not self.left or not 1 <= self.left[0] <= sides:
            message = f"`--thrown` has no face that fits the next die, a d{sides}."
            raise NotUnderstood("wrong_dice", message, "Check it.")
        return self.left.pop(0)


def _with_dice(request: Request, dice: Dice, decide: Callable[[Thrown], Proposal]) -> Proposal:
    """Decides the line again after each throw that it asks for."""
    stated = _StatedFaces(request.line.thrown)
    throw = stated if request.line.thrown else dice
    thrown: Thrown = {}
    while True:
        try:
            proposal = decide(thrown)
            break
        except NeedsDice as wanted:
            faces = tuple((sides, throw(sides)) for sides in wanted.sides)
            thrown = {**thrown, wanted.purpose: faces}
    if stated.left:
        raise NotUnderstood("wrong_dice", "`--thrown` gives more faces than this line throws.", "Leave it out.")
    return proposal


def _decide(request: Request, intent: Intent, said: Said) -> Proposal:
    if isinstance(intent, FollowUp):
        return request.follow_up(intent.host, said)
    timeline, place = request.timeline, (request.number,)
    action = Revision(place, request.tied(said, place))
    draft = decided(timeline, timeline.head, action, throwing=request.number, intent=intent)
    if draft.objections:
        raise refusal(draft.objections[0])
    action = action._replace(events=tuple(draft.events))
    return Proposal(RecordKind.PLAY, (action,), notices=draft.doubts + draft.notices, head=draft.table)
