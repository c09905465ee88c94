"""Why a number is what it is."""

from attrs import frozen

from dh_events import Campaign, NotUnderstood
from dh_events import events as e
from dh_events.application.campaign import view_of
from dh_events.application.view import View
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Cause, Track
from dh_events.history.timeline import Timeline
from dh_events.state.tracks import TOKEN
from dh_projections.audit.lookup import ever_at_the_table, id_named
from dh_projections.by_session import by_session
from dh_projections.lens import Audience, Lens
from dh_projections.narration.action_summary import tell
from dh_projections.narration.words import track_label
from dh_projections.sessions import Span
from dh_projections.steps import steps_between

_ALIASES = {"armour": Track.ARMOR, "scar": Track.SCARS, "coin": Track.COINS, "advancements": Track.PICKS}


@frozen
class Change:
    """One change to a number, and the action that made it. `lost` is what a cap or a floor cut from it."""

    number: int
    amount: int
    lost: int
    total: int
    cause: str
    headline: str
    story: str


@frozen
class Ledger:
    """A number, with every change that brought it to its `value`."""

    title: str
    value: int
    changes: tuple[Change, ...]


@frozen
class _Moves:
    """What one action did to numbers. Each of `moved` is whose number, its track, an amount, a loss and a cause."""

    number: int
    headline: str
    story: str
    moved: list[tuple[str, str, int, int, str]]


@frozen
class _Numbers:
    """A session's moves, and the creatures that were in it, each with whether the audience may know its numbers."""

    moves: list[_Moves]
    creatures: dict[str, bool]


def ledger(campaign: Campaign, name: str, track: str | None = None, *, audience: Audience = "gm") -> Ledger:
    """Each change to "fear", to a countdown, or to a creature's track such as "hope" or "token rally"."""
    view = view_of(campaign)
    with view.steady():
        if name.casefold() == Track.FEAR and track is None:
            return ledger_of(view, audience, id=None, track=None)
        return ledger_of(
            view, audience, id=id_named(view, name, audience), track=_track_named(track) if track else None
        )


def ledger_of(view: View, audience: Audience, *, id: Id | None, track: str | None) -> Ledger:
    """The ledger of a creature's track; with no track, of a countdown; and with no id, of Fear."""
    sessions = [session.value for session in by_session(view, "numbers", audience, _numbers_in, _Numbers)]
    total, changes = 0, []
    for action in (action for session in sessions for action in session.moves):
        for whose, which, amount, lost, cause in action.moved:
            if whose == (id or "") and which == (track or ""):
                total += amount
                changes.append(Change(action.number, amount, lost, total, cause, action.headline, action.story))
    if id is None:
        return Ledger("Fear", total, tuple(changes))
    is_open = next((session.creatures[id] for session in sessions if id in session.creatures), None)
    return Ledger(_title(ever_at_the_table(view, audience)[id], track, is_open), total, tuple(changes))


def _numbers_in(timeline: Timeline, span: Span, lens: Lens) -> _Numbers:
    numbers = _Numbers([], {})
    for step in steps_between(timeline, span.start, span.stop):
        action, before, after = step
        numbers.creatures.update(
            (one.who, lens.sees_numbers(one.who, after)) for one in step.events_of(e.CreatureAdded)
        )
        # Everybody knows the Fear pool, whatever moved it.
        entries = ((event, entry) for event in action.events if (entry := _entry(event)))
        known = [entry for event, entry in entries if not entry[0] or lens.shows(event, before, after)]
        if known:
            telling = tell(step, lens)
            moved = [(*entry[:4], lens.cause(entry[4], step)) for entry in known]
            numbers.moves.append(_Moves(action.number, telling.headline, telling.story, moved))
    return numbers


def _title(name: str, track: str | None, is_open: bool | None) -> str:
    """What the number is called. `is_open` is None for a countdown, and false for a creature with secret numbers."""
    if track is None:
        if is_open is not None:
            hint = "Add hope, hp, stress, armor or another."
            raise NotUnderstood("missing_word", f"Which of {name}'s numbers?", hint)
        return name
    if not is_open:
        hint = "For a countdown, give only its name."
        raise NotUnderstood("unknown_word", f"{name} has no such number to show.", hint)
    return f"{name} {track_label(track)}"


def _track_named(text: str) -> str:
    match text.casefold().split():
        case ["token" | "tokens", *words] if words:
            return TOKEN + " ".join(words)
        case [word] if word in _ALIASES:
            return _ALIASES[word]
        case [word] if track_label(word):
            return word
    hint = "Choose from hope, hp, stress, armor, scars, gold, coins, breath or `token NAME`."
    raise NotUnderstood("unknown_word", f"`{text}` is not a track.", hint)


def _entry(event: e.Event) -> tuple[str, str, int, int, str] | None:
    match event:
        case e.FearGained():
            return "", "", event.amount, event.lost, event.cause
        case e.FearSpent():
            return "", "", -event.amount, event.lost, event.cause
        case e.FearSet():
            return "", "", event.amount, 0, event.cause
        case e.TrackChanged():
            return event.who, event.track, event.amount, event.lost, event.cause
        case e.CountdownStarted():
            return event.countdown, "", event.start, 0, Cause.START
        case e.CountdownTicked():
            return event.countdown, "", event.amount, event.lost, event.cause
    return None
