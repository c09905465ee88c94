"""How countdowns tick, fire and loop."""

from collections.abc import Iterable

from dh_events import events as e
from dh_events.language.names import quoted
from dh_events.rules.draft import Draft
from dh_events.rules.sheets import formula
from dh_events.state import Countdown

# By (success, side): the ticks of a progress countdown and of a consequence one.
_DYNAMIC = {
    (True, "crit"): (3, 0),
    (True, "hope"): (2, 0),
    (True, "fear"): (1, 1),
    (False, "hope"): (0, 2),
    (False, "fear"): (0, 3),
}


def running(draft: Draft, id: str) -> Countdown | None:
    countdown = draft.table.countdowns.get(id)
    if countdown is None:
        draft.absent(id)
    elif countdown.done:
        hint = f"To start it again: set {quoted(countdown.name)} {countdown.start or 1}"
        draft.object("finished", id, f"{countdown.name} has already finished.", hint)
        return None
    return countdown


def after_roll(
    draft: Draft, success: bool | None, side: str | None, tagged: Iterable[str], attack: bool, throw: bool
) -> None:
    driven = {countdown.id for id in tagged if (countdown := running(draft, id))}
    driven |= {link for id in driven if (link := draft.table.countdowns[id].link)}
    progress, consequence = _DYNAMIC.get((success, side), (0, 0))  # type: ignore[arg-type]
    moments = {"roll": True, "attack": attack, "fear": side == "fear"}
    # Progress goes first, so that it wins a tie with a linked consequence.
    for countdown in sorted(draft.table.countdowns.values(), key=lambda found: found.kind != "progress"):
        if countdown.kind == "standard":
            ticks = int(countdown.id in driven or moments.get(countdown.each, False))
        else:
            ticks = (consequence if countdown.kind == "consequence" else progress) * (countdown.id in driven)
        if ticks and not countdown.done:
            tick(draft, countdown, ticks, "roll", throw)
    if driven and success is None and any(draft.table.countdowns[id].kind != "standard" for id in driven):
        draft.tell("No dynamic countdown ticks until the outcome is known: say `success` or `fail`.")


def after_wound(draft: Draft, hp: int) -> None:
    for countdown in draft.table.countdowns.values():
        if hp and countdown.each == "hp" and not countdown.done:
            tick(draft, countdown, hp, "HP marked", throw=False)


def tick(draft: Draft, countdown: Countdown, ticks: int, cause: str, throw: bool) -> None:
    fallen = min(ticks, countdown.value)
    draft.emit(e.CountdownTicked(countdown.id, -fallen, cause, ticks - fallen))
    if countdown.value == 0:
        fire(draft, countdown, throw)


def fire(draft: Draft, countdown: Countdown, throw: bool) -> None:
    start = 0 if countdown.loop is None else _next_start(draft, countdown, throw)
    draft.emit(e.CountdownFired(countdown.id, start > 0, start - countdown.start if start > 0 else 0))
    if start > 0:
        draft.emit(e.CountdownTicked(countdown.id, start, "loop"))
    partner = draft.table.countdowns.get(countdown.link or "")
    if partner and not partner.done and draft.switch("linked_cancel") == "on":
        draft.emit(e.CountdownCancelled(partner.id))


def _next_start(draft: Draft, countdown: Countdown, throw: bool) -> int:
    if countdown.dice and draft.switch("loop_reroll") == "on":
        dice = formula(countdown.dice)
        if faces := draft.dice(f"loop {countdown.id}", dice.sides, throw):
            return max(dice.total(faces), 1)
        draft.tell(f"Roll {dice} for {countdown.name}'s new start, then: set {quoted(countdown.name)} N")
    return countdown.start + (countdown.loop or 0)
