"""Why a number is what it is."""

from collections.abc import Iterator
from typing import NamedTuple

from attrs import frozen

from dh_events import Campaign, NotUnderstood
from dh_events import events as e
from dh_events.application.campaign import view_of
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Cause, Track
from dh_events.history.timeline import Timeline
from dh_events.state import Table, fold
from dh_events.state.tracks import TOKEN
from dh_projections.audit.lookup import id_named
from dh_projections.lens import Audience, Lens, lens_for
from dh_projections.narration.action_summary import tell
from dh_projections.narration.words import track_label
from dh_projections.steps import step_from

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


class _Entry(NamedTuple):
    """What one event did to the number."""

    amount: int
    lost: int
    cause: str


def ledger(campaign: Campaign, name: str, track: str | None = None, *, audience: Audience = "gm") -> Ledger:
    """Each change to "fear", to a countdown, or to a creature's track such as "hope" or "token rally"."""

    def read(timeline: Timeline) -> Ledger:
        timeline.need(1)
        lens = lens_for(audience, timeline.head)
        if name.casefold() == Track.FEAR and track is None:
            return ledger_of(timeline, lens, id=None, track=None)
        id = id_named(timeline, name, lens)
        return ledger_of(timeline, lens, id=id, track=_track_named(track) if track else None)

    return view_of(campaign).read(read)


def ledger_of(timeline: Timeline, lens: Lens, *, id: Id | None, track: str | None) -> Ledger:
    """The ledger of a creature's track; with no track, of a countdown; and with no id, of Fear."""
    title = "Fear"
    total = 0
    changes = []
    table = timeline.base.copy()
    for action in timeline.between():
        entries = list(_entries(action.events, id, track))
        if entries and id and not lens.gm:
            after = step_from(table, action).after
            entries = list(_entries(tuple(one for one in action.events if lens.shows(one, table, after)), id, track))
        if entries:
            step = step_from(table, action)
            telling = tell(step, lens)
            for amount, lost, cause in entries:
                total += amount
                changes.append(
                    Change(
                        number=action.number,
                        amount=amount,
                        lost=lost,
                        total=total,
                        cause=lens.cause(cause, step),
                        headline=telling.headline,
                        story=telling.story,
                    )
                )
        fold(table, action.events)
        if id and table.name_of(id):
            title = _title(table, lens, id=id, track=track)
    return Ledger(title, total, tuple(changes))


def _title(table: Table, lens: Lens, *, id: Id, track: str | None) -> str:
    """What the number is called at this table. It refuses one that is not there, or is not for this audience."""
    name = lens.name(id, table)
    if track is None:
        if id in table.creatures:
            hint = "Add hope, hp, stress, armor or another."
            raise NotUnderstood("missing_word", f"Which of {name}'s numbers?", hint)
        return name
    if id not in table.creatures or not lens.sees_numbers(id, table):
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


def _entries(events: tuple[e.Event, ...], id: Id | None, track: str | None) -> Iterator[_Entry]:
    for event in events:
        match event:
            case e.FearGained() if id is None:
                yield _Entry(event.amount, event.lost, event.cause)
            case e.FearSpent() if id is None:
                yield _Entry(-event.amount, event.lost, event.cause)
            case e.FearSet() if id is None:
                yield _Entry(event.amount, 0, event.cause)
            case e.TrackChanged() if event.who == id and event.track == track:
                yield _Entry(event.amount, event.lost, event.cause)
            case e.CountdownStarted() if event.countdown == id:
                yield _Entry(event.start, 0, Cause.START)
            case e.CountdownTicked() if event.countdown == id:
                yield _Entry(event.amount, event.lost, event.cause)
