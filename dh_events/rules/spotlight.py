"""Who has the spotlight, and what a GM move costs."""

from collections.abc import Sequence

from dh_events import events as e
from dh_events.language.names import quoted
from dh_events.rules import pools
from dh_events.rules.conditions import expire
from dh_events.rules.draft import Draft
from dh_events.state import Creature

SLOW = "token:slow"


def end_gm_turn(draft: Draft, cause: str) -> None:
    if draft.table.gm_turn:
        draft.emit(e.SpotlightSwung("players", cause))


def respect_lock(draft: Draft, pc: Creature) -> None:
    if pc.kind == "pc" and draft.table.gm_turn and draft.switch("gm_turn_lock") == "on":
        draft.object("gm_turn", pc.id, "It is the GM's turn.", "To end it: spotlight players")


def take_turn(draft: Draft, pc: Creature) -> None:
    respect_lock(draft, pc)
    end_gm_turn(draft, "action roll")
    if draft.switch("spotlight_tokens") != "off":
        if not any(other.value(pools.SPOTLIGHT_TOKENS) for other in draft.table.party):
            pools.refill_spotlight_tokens(draft)
        pools.pay(draft, pc, pools.Cost(pools.SPOTLIGHT_TOKENS, 1), "action roll")


def seize(draft: Draft, free: bool) -> None:
    if not free:
        _pay_for_move(draft, "seizure")
    draft.emit(e.SpotlightSwung("gm", "seized"))


def move(draft: Draft, foes: Sequence[Creature] = (), *, free: bool = False, acting: bool = True) -> bool:
    """One GM move, at its price. Answers whether its foes may act, which a Slow one may not every other time."""
    table = draft.table
    ids = tuple(foe.id for foe in foes)
    if acting and table.gm_turn and table.ready and (table.holder in ids or not ids):
        draft.emit(e.MoveMade(ids, continued=True))
        return True
    if not table.gm_turn:
        seize(draft, free)
    elif not table.free_move and not free:
        _pay_for_move(draft, "extra move")
    acts = all([_spotlight(draft, foe) for foe in foes])  # noqa: C419 - each foe is spotlighted
    draft.emit(e.MoveMade(ids, ready=bool(ids) and acts and not acting))
    return acts


def must_act(draft: Draft, foes: Sequence[Creature], free: bool) -> None:
    if not move(draft, foes, free=free):
        message = f"{foes[0].name} is Slow, and spends this spotlight getting ready."
        draft.object("slow", foes[0].id, message, f"Record that with: spotlight {quoted(foes[0].name)}")


def _pay_for_move(draft: Draft, cause: str) -> None:
    if draft.table.last_bought == "complication":
        draft.tell("This move paid for itself. If the last `spend` was for it, undo that line.")
    pools.spend_fear(draft, 1, cause)


def _spotlight(draft: Draft, foe: Creature) -> bool:
    most = (foe.sheet.relentless or 1) + foe.modifier("relentless")
    if foe.kind == "foe" and draft.table.spotlighted.count(foe.id) >= most:
        message = f"{foe.name} has had the spotlight {'once' if most == 1 else f'{most} times'} this GM turn."
        hint = "Add `reaction` if it was one. If the turn had ended: spotlight players"
        draft.object("spotlighted", foe.id, message, hint)
    expire(draft, foe, "spotlight")
    if foe.sheet.ramp:
        pools.spend_fear(draft, 1, "feature", foe.id)
    if not foe.sheet.slow:
        return True
    ready = bool(foe.value(SLOW))
    pools.change(draft, foe, SLOW, -1 if ready else 1, "Slow")
    return ready
