"""`Oops`, and the other ways to take an action back."""

from itertools import islice

from dh_events import events as e
from dh_events.language.speech.clause import Clause
from dh_events.language.speech.frames.describing import KIND, KINDS, Several, action_described, all_read, which_of
from dh_events.language.speech.parts import Part
from dh_events.language.speech.situation import events_of

_ANY_ACTION = "action|1|line|thing|entry"


def undo(clause: Clause) -> list[Part]:
    """`Oops`, `undo that`, `undo Rune's stress`."""
    was_sorry = clause.take_all("sorry|no")
    if clause.take("redo that? last? action|1?"):
        return [Part("redo")]
    if clause.take("nevermind", "go back", "that not? doesnt happen") or (
        not clause.has("undo", "remove")
        and any(found[0].key in ("oops", "whoops", "oop", "woops") for found in was_sorry)
    ):
        clause.take("undo that?")
        return all_read(clause, "undo")
    counted = clause.take("undo last N action|actions|line|lines|things|entries?")
    if counted and counted.numbers[0] > 1:
        latest = [str(action.number) for action in islice(clause.situation.session(), counted.numbers[0])]
        return all_read(clause, f"undo {' '.join(reversed(latest))}")
    if counted:
        return all_read(clause, "undo")
    numbered = clause.take("undo action|line|number? N")
    if numbered:
        return all_read(clause, f"undo {numbered.numbers[0]}")
    verb = clause.need("undo", "remove last")
    is_last = bool(verb.get("last")) | bool(clause.take_all("that|last"))
    following = (item for item in clause.unread() if item.start > verb[0].start)
    if all(item.is_(",", "and", "then") for item in islice(following, 1)):
        return all_read(clause, "undo")
    clause.take("my")
    clause.take(_ANY_ACTION)
    who, kind = clause.take("WHO|COUNTDOWN"), clause.take(f"short|long? {KIND} roll|mark|gain|spend|tick|condition?")
    if who and kind and kind[0].start < who[0].start:
        clause.take("mark|take|gain|get|spend|make|roll|clear|lose|deal")
    if not who and not kind:
        return all_read(clause, "undo")
    try:
        action = action_described(clause, who[0] if who else None, kind.the(*KINDS) if kind else None, is_last=is_last)
    except Several as several:
        all_read(clause, "")
        raise which_of(several, lambda action: f"undo {action.number}") from None
    subject = who[0] if who else None
    others = {moved.who for moved in events_of(action, e.TrackChanged)} - set(subject.ids if subject else ())
    if subject and kind and kind.get("TRACK") and others:
        clause.ask(
            f"#{action.number} is not only {clause.text_of(subject)}'s.", {"Undo it all": f"undo {action.number}"}
        )
    return all_read(clause, f"undo {action.number}")
