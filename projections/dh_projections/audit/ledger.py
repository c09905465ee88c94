"""Why a number is what it is."""

from collections.abc import Iterator

from attrs import frozen

from dh_events import Campaign, NotUnderstood
from dh_events import events as e
from dh_events.application.campaign import view_of
from dh_events.history.timeline import Timeline
from dh_events.state import fold
from dh_projections.audit.history import ids_named
from dh_projections.lens import Audience, lens_for
from dh_projections.narration.telling import tell
from dh_projections.narration.words import track_label
from dh_projections.sessions import Step

_ALIASES = {"armour": "armor", "scar": "scars", "coin": "coins", "advancements": "picks"}


@frozen
class Change:
    """`lost` is what a cap or a floor cut from it."""

    number: int
    amount: int
    lost: int
    total: int
    cause: str
    headline: str
    story: str


@frozen
class Ledger:
    title: str
    value: int
    changes: tuple[Change, ...]


def ledger(campaign: Campaign, name: str, track: str | None = None, *, audience: Audience = "gm") -> Ledger:
    """Each change to "fear", to a countdown, or to a creature's track such as "hope" or "token rally"."""

    def read(timeline: Timeline) -> Ledger:
        timeline.need(1)
        lens = lens_for(audience, timeline.head)
        id = None if name.casefold() == "fear" and track is None else ids_named(timeline, name, lens)[-1]
        key = _track(track) if track else None
        title, total, changes = "Fear", 0, []
        table = timeline.base.copy()
        for action in timeline.between():
            moves = list(_moves(action.events, id, key))
            before = table.copy() if moves else table
            fold(table, action.events)
            if id and table.name_of(id):
                if (id in table.creatures) != bool(key) or (key and not lens.sees_numbers(id, table)):
                    raise _no_such_number(lens.name(id, table), id in table.creatures and not key)
                title = " ".join(filter(None, [lens.name(id, table), key and track_label(key)]))
            told = tell(Step(action, before, table), lens) if moves else None
            for amount, lost, cause in moves:
                total += amount
                changes += (
                    [Change(action.number, amount, lost, total, cause, told.headline, told.story)] if told else []
                )
        return Ledger(title, total, tuple(changes))

    return view_of(campaign).read(read)


def _no_such_number(name: str, needs_track: bool) -> NotUnderstood:
    if needs_track:
        return NotUnderstood("missing_word", f"Which of {name}'s numbers?", "Add hope, hp, stress, armor or another.")
    return NotUnderstood("unknown_word", f"{name} has no such number to show.", "For a countdown, give only its name.")


def _track(text: str) -> str:
    first, _, rest = " ".join(text.casefold().split()).partition(" ")
    key = f"token:{rest}" if first in ("token", "tokens") and rest else _ALIASES.get(first, first) * (not rest)
    if not track_label(key):
        hint = "Choose from hope, hp, stress, armor, scars, gold, coins, breath or `token NAME`."
        raise NotUnderstood("unknown_word", f"`{text}` is not a track.", hint)
    return key


def _moves(events: tuple[e.Event, ...], id: str | None, track: str | None) -> Iterator[tuple[int, int, str]]:
    for event in events:
        match event:
            case e.FearGained(amount, cause, lost) if id is None:
                yield amount, lost, cause
            case e.FearSpent(amount, cause, lost) if id is None:
                yield -amount, lost, cause
            case e.FearSet(amount, cause) if id is None:
                yield amount, 0, cause
            case e.TrackChanged(who, changed, amount, cause, lost) if (who, changed) == (id, track):
                yield amount, lost, cause
            case e.CountdownStarted(countdown, _, start) if countdown == id:
                yield start, 0, "start"
            case e.CountdownTicked(countdown, amount, cause, lost) if countdown == id:
                yield amount, lost, cause
