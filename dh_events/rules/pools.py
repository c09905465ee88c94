"""Hope, Fear, tracks and tokens: what happens as they fill and empty."""

from attrs import frozen

from dh_events import events as e
from dh_events.language.names import quoted
from dh_events.rules.conditions import end_condition
from dh_events.rules.draft import Draft
from dh_events.rules.sheets import number_of
from dh_events.state import FEAR_CAP, HOPE_CAP, MARKED, Creature

TOKEN = "token:"
SPOTLIGHT_TOKENS = "token:spotlight"
GOLD_CAP = 199
TRACK_NAMES = {"hope": "Hope", "hp": "HP", "stress": "Stress", "armor": "Armor Slots", "gold": "handfuls of gold"}


@frozen
class Cost:
    """Paid by whoever acts, unless `who` says otherwise."""

    track: str
    amount: int
    who: str | None = None


def token_of(creature: Creature, track: str) -> e.Token:
    name = track.removeprefix(TOKEN)
    return next((token for token in creature.sheet.tokens or () if token.name == name), e.Token(name))


def track_name(track: str) -> str:
    return TRACK_NAMES.get(track) or (f"{track.removeprefix(TOKEN)} tokens" if TOKEN in track else track)


def cap_of(creature: Creature, track: str) -> int | None:
    if track.startswith(TOKEN):
        token = token_of(creature, track)
        return number_of(creature, token.most_from) if token.most_from else token.most
    return {"gold": GOLD_CAP, "scars": HOPE_CAP}.get(track) or creature.slots(track)


def gain_fear(draft: Draft, amount: int, cause: str, who: str | None = None) -> None:
    gained = min(amount, FEAR_CAP - draft.table.fear)
    draft.emit(e.FearGained(gained, cause, amount - gained, who))


def spend_fear(draft: Draft, amount: int, cause: str, who: str | None = None) -> None:
    fear = draft.table.fear
    if amount > fear:
        what = {"spend": "this", "complication": "this", "seizure": "seizing the spotlight"}.get(cause)
        what = what or f"{'an' if cause[0] in 'aeiouE' else 'a'} {cause}".replace("an ending", "ending")
        hint = "To see where it went: why fear"
        draft.object("not_enough_fear", "", f"The GM has {fear} Fear, and {what} costs {amount}.", hint)
    draft.emit(e.FearSpent(min(amount, fear), cause, max(amount - fear, 0), who))


def change(draft: Draft, creature: Creature, track: str, amount: int, cause: str) -> int:
    """Moves a track as far as it goes, with all that follows from that. Answers with the part that did not fit."""
    if not draft.has(creature) or (amount == 0 and cause != "set"):
        return 0
    value, cap = creature.value(track), cap_of(creature, track)
    if cap is None and track in MARKED and amount > 0:
        draft.needs(creature, "Armor Score" if track == "armor" else f"{track_name(track)} slots", f"{track} 6")
        return 0
    moved = max(amount, -value) if cap is None or amount < 0 else min(amount, max(cap - value, 0))
    draft.emit(e.TrackChanged(creature.id, track, moved, cause, abs(amount - moved)))
    if track == "hp" and moved:
        _fall_or_rise(draft, creature, moved, cause)
    elif track == "stress":
        strain(draft, creature)
    elif track == "scars":
        _scar(draft, creature)
    elif track == SPOTLIGHT_TOKENS and moved < 0 and not any(pc.value(track) for pc in draft.table.party):
        refill_spotlight_tokens(draft)
    elif track.startswith(TOKEN) and moved < 0:
        name = track.removeprefix(TOKEN)
        if surplus := tuple(face for token, face in creature.held if token == name)[creature.value(track) :]:
            draft.emit(e.DiceHeld(creature.id, name, spent=surplus))
    return abs(amount - moved)


def empty(draft: Draft, creature: Creature, track: str, cause: str) -> None:
    change(draft, creature, track, -creature.value(track), cause)


def mark_stress(draft: Draft, creature: Creature, amount: int, cause: str) -> None:
    overflow = change(draft, creature, "stress", amount, cause)
    if overflow and creature.kind != "companion":
        change(draft, creature, "hp", overflow if draft.switch("stress_overflow") == "each" else 1, "Stress overflow")


def pay(draft: Draft, payer: Creature, cost: Cost, cause: str, face: int | None = None) -> None:
    """A voluntary cost, which must be affordable. `face` picks among dice that are held already rolled."""
    if cost.track == "fear":
        spend_fear(draft, cost.amount, cause, payer.id if draft.has(payer) else None)
        return
    payer = draft.creature(cost.who) if cost.who else payer
    if not draft.has(payer):
        return
    track, marks = cost.track, cost.track in MARKED
    slots = payer.slots(track)
    left = payer.value(track) if not marks else cost.amount if slots is None else slots - payer.value(track)
    if left < cost.amount:
        what = {"Experience": "an Experience", "help": "helping", "Tag Team": "a Tag Team Roll"}.get(cause, "this")
        message = f"{payer.name} has {left} {track_name(track)}{' left' * marks}, and {what} costs {cost.amount}."
        hint = f"To see why: why {quoted(payer.name)} {track.replace(':', ' ')}"
        draft.object("cannot_afford", f"{payer.id} {track}", message, hint)
    if face is not None and (track.removeprefix(TOKEN), face) in payer.held:
        draft.emit(e.DiceHeld(payer.id, track.removeprefix(TOKEN), spent=(face,)))
    change(draft, payer, track, cost.amount if marks else -cost.amount, cause)


def pay_all(draft: Draft, payer: Creature, costs: tuple[Cost, ...], cause: str, face: int | None = None) -> None:
    for cost in costs:
        pay(draft, payer, cost, cause, face)


def set_status(draft: Draft, creature: Creature, status: str) -> None:
    if draft.has(creature) and creature.status != status:
        draft.emit(e.StatusChanged(creature.id, status))
        if status == "dead" and creature.value("token:wither"):
            draft.tell(f"{creature.name} died holding Wither tokens, and cannot be brought back.")


def strain(draft: Draft, creature: Creature) -> None:
    """A creature is Vulnerable while all its Stress is marked; a companion drops out instead."""
    full = bool(creature.sheet.stress) and creature.value("stress") == creature.sheet.stress
    strained = any(found.source == "stress" for found in creature.conditions)
    if creature.kind == "companion":
        set_status(draft, creature, "down" if full else "up")
    elif full and not strained:
        draft.emit(e.ConditionGained(creature.id, "vulnerable", "stress"))
    elif strained and not full:
        end_condition(draft, creature, lambda found: found.source == "stress", "Stress cleared")


def change_sheet(draft: Draft, creature: Creature, changes: e.Sheet, cause: str = "edit") -> None:
    was_full = creature.value("hp") == creature.sheet.hp
    for track in MARKED:
        slots = getattr(changes, track)
        if slots is not None and creature.value(track) > slots:
            draft.emit(e.TrackChanged(creature.id, track, slots - creature.value(track), "fewer slots"))
    draft.emit(e.SheetChanged(creature.id, changes, cause))
    strain(draft, creature)
    if was_full != (creature.value("hp") == creature.sheet.hp):
        _fall_or_rise(draft, creature, -1 if was_full else 1, "set")


def change_phase(draft: Draft, foe: Creature, block_name: str) -> None:
    block = draft.table.blocks.get(block_name.casefold())
    if block is None:
        hint = f"Give its numbers first: foe prepare {quoted(block_name)} difficulty 15 hp 6"
        draft.object("absent", block_name, f"There is no stat block called {block_name}.", hint, forceable=False)
        return
    for track, value in list(foe.tracks.items()):
        draft.emit(e.TrackChanged(foe.id, track, -value, "phase change"))
    end_condition(draft, foe, lambda found: True, "phase change")
    taken = {other.name for other in draft.table.creatures.values()}
    draft.emit(e.PhaseChanged(foe.id, foe.name if block.name in taken else block.name, block.sheet))
    set_status(draft, foe, "up")


def refill_spotlight_tokens(draft: Draft) -> None:
    setting = draft.switch("spotlight_tokens")
    full = {"off": 0, "on": 3}.get(setting) if not setting.isdigit() else int(setting)
    for pc in draft.table.party:
        if amount := (full or 0) - pc.value(SPOTLIGHT_TOKENS):
            draft.emit(e.TrackChanged(pc.id, SPOTLIGHT_TOKENS, amount, "refill"))


def _fall_or_rise(draft: Draft, creature: Creature, moved: int, cause: str) -> None:
    if moved < 0 and creature.status != "up":
        if not creature.gone or draft.said.force or (cause == "set" and creature.kind == "foe"):
            set_status(draft, creature, "up")
    elif moved > 0 and creature.value("hp") == creature.sheet.hp and creature.status == "up":
        if creature.sheet.phase:
            change_phase(draft, creature, creature.sheet.phase)
        else:
            set_status(draft, creature, "down" if creature.kind == "pc" else "defeated")


def _scar(draft: Draft, pc: Creature) -> None:
    slots = pc.slots("hope") or 0
    change(draft, pc, "hope", min(slots - pc.value("hope"), 0), "scar")
    if slots == 0:
        set_status(draft, pc, "retired")
    elif pc.status == "retired":
        set_status(draft, pc, "up")
