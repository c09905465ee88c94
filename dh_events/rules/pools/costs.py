"""Costs: what a creature or the GM chooses to pay, and so must be able to afford."""

from attrs import frozen

from dh_events.events import DiceHeld
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Cause, Track
from dh_events.remedies import Fix, Remedy
from dh_events.rules.draft import Draft
from dh_events.rules.pools.fear import spend_fear
from dh_events.rules.pools.kinds import track_name
from dh_events.rules.pools.tracks import change
from dh_events.state import MARKED, Creature
from dh_events.state.tracks import TOKEN

# What an objection calls a purchase. Any other is "this".
_PURCHASES: dict[str, str] = {
    Cause.EXPERIENCE: "an Experience",
    Cause.HELP: "helping",
    Cause.TAG_TEAM: "a Tag Team Roll",
}


@frozen
class Cost:
    """An amount of one track to spend or mark. It is paid by whoever acts, unless `who` says otherwise."""

    track: str
    amount: int
    who: Id | None = None


def pay(draft: Draft, payer: Creature, cost: Cost, cause: str, face: int | None = None) -> None:
    """Pays a cost, and objects if it cannot be afforded. `face` picks among dice that are held already rolled."""
    if cost.track == Track.FEAR:
        spend_fear(draft, cost.amount, cause, who=payer.id if draft.has(payer) else None)
        return
    if cost.who:
        payer = draft.creature(cost.who)
    if not draft.has(payer):
        return
    _check_affordable(draft, payer, cost, cause=cause)
    token = cost.track.removeprefix(TOKEN)
    if face is not None and (token, face) in payer.held:
        draft.emit(DiceHeld(payer.id, token, spent=(face,)))
    amount = cost.amount if cost.track in MARKED else -cost.amount
    change(draft, payer, cost.track, amount=amount, cause=cause)


def pay_all(draft: Draft, payer: Creature, costs: tuple[Cost, ...], cause: str, face: int | None = None) -> None:
    """Pays each of these costs in turn."""
    for cost in costs:
        pay(draft, payer, cost, cause=cause, face=face)


def _check_affordable(draft: Draft, payer: Creature, cost: Cost, *, cause: str) -> None:
    track = cost.track
    if track in MARKED:
        slots = payer.slots(track)
        if slots is None:
            # `change` objects to that, and says what the sheet lacks.
            return
        available = slots - payer.value(track)
        means = f"{available} {track_name(track)} left"
    else:
        available = payer.value(track)
        means = f"{available} {track_name(track)}"
    if available < cost.amount:
        message = f"{payer.name} has {means}, and {_PURCHASES.get(cause, 'this')} costs {cost.amount}."
        remedy = Remedy(Fix.ASK_WHY, payer.name, track.replace(":", " "))
        draft.object("cannot_afford", f"{payer.id} {track}", message, remedy)
