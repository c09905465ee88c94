"""Turns a line into a proposed record. Every line, from any seat or screen, comes through here."""

import random
from collections.abc import Callable

from dh_events.errors import NotUnderstood, Refused
from dh_events.language.reader import Reader
from dh_events.records import Attached, Revision, Said
from dh_events.rules.draft import NeedsDice
from dh_events.timeline import amending, corrections, seats
from dh_events.timeline.deciding import decided, refusal, said_by
from dh_events.timeline.proposal import Proposal, Request, with_part
from dh_events.timeline.timeline import Timeline
from dh_events.verbs.corrections import Correction
from dh_events.verbs.table import parse
from dh_events.verbs.verb import FollowUp, Intent

_CORRECTIONS: dict[str, Callable[[Request, Correction, Reader], Proposal]] = {
    "undo": corrections.undo,
    "redo": corrections.redo,
    "insert": corrections.insert,
    "retell": corrections.retell,
    "amend": amending.amend,
}


def reader_for(request: Request) -> Reader:
    timeline = request.timeline
    table = timeline.head if request.seat == "gm" else seats.as_players_know_it(timeline.head)
    return Reader(request.line, table, lambda: timeline.open_before(len(timeline.order)))


def propose(request: Request, intent: Intent | None = None) -> Proposal:
    """`intent` is given for what was read from files rather than from the line's words."""
    line, timeline = request.line, request.timeline
    if both := set(line.keep) & set(line.drop):
        raise NotUnderstood("two_readings", f"`--keep` and `--drop` both name {both.pop()}.", "Choose one.")
    seats.check_line(request)
    _check_seen(timeline, line.seen)
    reader = reader_for(request)
    intent = intent or parse(reader)
    if isinstance(intent, Correction):
        if line.thrown:
            raise NotUnderstood("unused_word", "A correction throws no dice.", "Leave out `--thrown`.")
        return _CORRECTIONS[intent.verb](request, seats.own_correction(request, intent), reader)
    seats.check_intent(request, intent)
    return _with_dice(request, intent)


def _check_seen(timeline: Timeline, seen: int | None) -> None:
    if seen is not None and seen != timeline.last:
        message = f"The log has moved on to #{timeline.last} since you saw #{seen}."
        raise Refused("stale", message, "Nothing was written. Look at what is new, then try again.")


def _with_dice(request: Request, intent: Intent) -> Proposal:
    said, given = said_by(request.line, intent), list(request.line.thrown)
    while True:
        try:
            proposal = (
                _follow_up(request, intent, said) if isinstance(intent, FollowUp) else _play(request, intent, said)
            )
            break
        except NeedsDice as wanted:
            faces = tuple((sides, _face(request, given, sides)) for sides in wanted.sides)
            said = said._replace(thrown={**said.thrown, wanted.purpose: faces})
    if given:
        raise NotUnderstood("wrong_dice", "`--thrown` gives more faces than this line throws.", "Leave it out.")
    return proposal


def _face(request: Request, given: list[int], sides: int) -> int:
    if not request.line.thrown:
        return random.randint(1, sides)
    if not given or not 1 <= given[0] <= sides:
        raise NotUnderstood("wrong_dice", f"`--thrown` has no face that fits the next die, a d{sides}.", "Check it.")
    return given.pop(0)


def _play(request: Request, intent: Intent, said: Said) -> Proposal:
    timeline, number = request.timeline, request.number
    action = Revision((number,), request.tied(said, (number,)))
    draft = decided(timeline, timeline.head, action, timeline.action, number, intent)
    if draft.objections:
        raise refusal(draft.objections[0])
    done = Revision(action.place, action.said, tuple(draft.events))
    return Proposal("play", (done,), notes=draft.doubts + draft.notes, head=draft.table)


def _follow_up(request: Request, intent: FollowUp, said: Said) -> Proposal:
    host = with_part(request.action(intent.host), Attached(request.number, said))
    return request.walk([host], "", [intent.host], entered=request.number, throwing=request.number)
