"""From the damage rolled to the Hit Points marked."""

from collections.abc import Sequence

from attrs import Factory, define, frozen

from dh_events import events as e
from dh_events.language.names import quoted
from dh_events.rules import countdowns, pools
from dh_events.rules.boundaries import WITHER
from dh_events.rules.conditions import covers, end_condition
from dh_events.rules.dice.roll import Die
from dh_events.rules.draft import Draft
from dh_events.rules.features import using as features
from dh_events.rules.objections import Objection
from dh_events.rules.sheets import formula
from dh_events.state import Creature


@frozen
class Damage:
    """Damage as the table stated it. `extra` dice add in full, and a critical does not maximise them."""

    total: int | None = None
    hp: int | None = None
    formula: str | None = None
    dice: tuple[int, ...] = ()
    extra: tuple[Die, ...] = ()
    types: tuple[str, ...] = ()
    direct: bool = False
    armor: int = 0
    spill: tuple[str, ...] | None = None
    wither: int | None = None

    @property
    def silent(self) -> bool:
        return self.total is None and self.hp is None and not self.dice


@frozen
class Blow:
    """One damage roll, worked out. It has an `amount`, or `hp` where it skips thresholds."""

    amount: int | None
    hp: int | None
    types: tuple[str, ...]
    direct: bool
    spill: tuple[str, ...] | None


@define
class Hit:
    target: Creature
    blow: Blow | None = None
    reduced: int = 0
    armor: int = 0
    wither: int | None = None


@define
class Strike:
    """All the hits of one action. `weapon` is the formula used when the line gives none."""

    attacker: Creature | None = None
    weapon: str | None = None
    types: tuple[str, ...] = ("phy",)
    direct: bool = False
    critical: bool = False
    attackers: int = 1
    throws: bool = False
    hits: list[Hit] = Factory(list)
    missed: list[str] = Factory(list)

    def on(self, target: str) -> Hit | None:
        return next((hit for hit in self.hits if hit.target.id == target), None)


def hp_for(damage: int, thresholds: tuple[int | None, int | None], massive: bool) -> int:
    """The Hit Points that this much damage marks, before armor."""
    if damage <= 0:
        return 0
    major, severe = thresholds
    steps = [major, severe, 2 * severe if massive and severe else None]
    return 1 + sum(damage >= step for step in steps if step is not None)


def roll_damage(draft: Draft, strike: Strike, damage: Damage, throw: bool) -> Blow | None:
    """None while the damage is neither stated nor thrown."""
    amount = damage.total
    if amount is None and damage.hp is None:
        amount = _add_up(draft, strike, damage, throw)
        if amount is None:
            return None
    for die in damage.extra:
        if die.token and strike.attacker:
            pools.pay(draft, strike.attacker, pools.Cost(pools.TOKEN + die.token, 1, die.who), "bonus die", die.face)
    return Blow(amount, damage.hp, damage.types or strike.types, damage.direct or strike.direct, damage.spill)


def _add_up(draft: Draft, strike: Strike, damage: Damage, throw: bool) -> int | None:
    attacker, text = strike.attacker, damage.formula or strike.weapon
    if text is None:
        if attacker and (damage.dice or (throw and draft.part is not draft.own)):
            example = "weapon agility d8+1" if attacker.kind == "pc" else "damage 1d8+1"
            draft.needs(attacker, "damage dice", example, "Give the total")
        return None
    dice = formula(text, attacker if attacker and attacker.kind == "pc" else None)
    if dice.groups and not dice.dice:
        return 0
    faces = damage.dice or (draft.dice("damage", dice.sides, throw) if dice.dice else ())
    if faces is None:
        return None
    if damage.dice and (len(faces) != len(dice.sides) or any(map(int.__gt__, faces, dice.sides))):
        message = f"The faces {','.join(map(str, faces))} do not fit {dice}."
        hint = "Give one face for each die, or name the dice: damage 2d8+2 dice 8,4"
        draft.object("wrong_dice", "damage", message, hint, forceable=False)
    total = dice.total(faces) * strike.attackers
    if strike.critical:
        maximised = dice.groups if draft.switch("crit_extra_dice") == "on" else dice.groups[:1]
        total += sum(die for group in maximised for die in group if die > 0) * strike.attackers
    for at, die in enumerate(damage.extra):
        extra = (die.face,) if die.face else draft.dice(f"extra {at}", [die.sides], throw)
        if not extra:
            message = "With faces, `extra` needs its die's face too."
            draft.object("missing_dice", "extra", message, "Such as: extra d6 3", forceable=False)
        faces, total = faces + (extra or ()), total + sum(extra or ())
    if faces:
        draft.emit(e.DiceRolled("damage", faces, attacker.id if attacker else None))
    if attacker:
        total += attacker.modifier("damage") + sum(attacker.value(track) for track in _rising(attacker))
    return max(total, 0)


def dealt(hit: Hit, blow: Blow) -> int | None:
    target = hit.target
    if blow.amount is None:
        return None
    if covers(target, "immune", blow.types):
        return 0
    amount = -(-blow.amount // 2) if covers(target, "resist", blow.types) else blow.amount
    return max(amount - hit.reduced - (target.sheet.reduce or 0) - target.modifier("reduce"), 0)


def severity(draft: Draft, hit: Hit, blow: Blow) -> int:
    """The HP that a hit would mark with no armor."""
    target, amount = hit.target, dealt(hit, blow)
    if amount is None:
        return blow.hp or 0
    thresholds = target.thresholds
    if thresholds is None and amount and target.kind != "companion" and target.sheet.hp != 1:
        draft.needs(target, "thresholds", "thresholds 7/13", f"Say the HP: damage {quoted(target.name)} 2 hp")
    steps = min(target.modifier(f"severity {kind}") for kind in blow.types)
    return max(hp_for(amount, thresholds or (None, None), draft.switch("massive_damage") == "on") - steps, 0)


def armor_objection(hit: Hit, blow: Blow, slots: int) -> Objection | None:
    """Why these Armor Slots cannot be marked against the hit."""
    pc, used = hit.target, hit.armor + slots
    allowed = 1 + pc.modifier("armor")
    if pc.sheet.armor is None:
        hint = f"Add it: pc edit {quoted(pc.name)} armor 3" if pc.kind == "pc" else ""
        return Objection("missing_number", pc.id, f"{pc.name} has no Armor Score.", hint, forceable=False)
    if blow.direct:
        return Objection("direct", pc.id, "Armor cannot reduce direct damage.", "")
    if pc.value("armor") + used > pc.sheet.armor:
        hint = f"To see why: why {quoted(pc.name)} armor"
        return Objection("no_armor", pc.id, f"{pc.name} has no Armor Slot left to mark.", hint)
    if used > allowed:
        return Objection("one_slot", pc.id, f"{pc.name} may mark only {allowed} Armor Slot against one hit.", "")
    return None


def land(draft: Draft, strike: Strike) -> None:
    attacker = strike.attacker
    wounded = False
    for hit in strike.hits:
        if hit.blow:
            wounded |= _take(draft, strike, hit, hit.blow)
        elif attacker:
            draft.emit(e.HitLeftOpen(attacker.id, hit.target.id))
    for hit in strike.hits:
        if hit.blow and hit.target.sheet.minion:
            _spill(draft, strike, hit, hit.blow)
    if attacker and wounded:
        _rise(draft, attacker)


def _take(draft: Draft, strike: Strike, hit: Hit, blow: Blow) -> bool:
    target, attacker = hit.target, strike.attacker
    before_armor = severity(draft, hit, blow)
    hp = max(before_armor - hit.armor, 0)
    source = attacker.id if attacker else None
    draft.emit(
        e.DamageTaken(
            target.id, blow.amount, dealt(hit, blow), before_armor, hp, blow.types, source, hit.armor, blow.direct
        )
    )
    sheet = target.sheet
    pools.change(draft, target, "armor", hit.armor, "armor")
    if target.kind == "companion":
        pools.change(draft, target, "stress", min(hp, 1), "damage")
    else:
        pools.change(draft, target, "hp", max(hp, sheet.hp or 0) if hp and sheet.minion else hp, "damage")
    if target.kind == "pc":
        countdowns.after_wound(draft, hp)
    triggering = hp if draft.switch("severity_triggers") == "after_armor" else before_armor
    if triggering >= 3 and target.kind == "pc" and attacker and attacker.sheet.withered:
        _wither(draft, hit, strike.throws)
    moments = ["damaged", "major", "severe"][target.gone : triggering] + ["falls"] * (target.status != "up")
    features.remind(draft, target, *moments)
    return hp > 0


def _spill(draft: Draft, strike: Strike, hit: Hit, blow: Blow) -> None:
    minion = hit.target
    more = (dealt(hit, blow) or 0) // (minion.sheet.minion or 1)
    spared = {*strike.missed, *(other.target.id for other in strike.hits)}
    others: Sequence[Creature]
    if blow.spill is None:
        others = [foe for foe in draft.table.of_kind("foe") if foe.block == minion.block and foe.id not in spared]
    else:
        others = draft.present(blow.spill)
    source = strike.attacker.id if strike.attacker else None
    for other in [other for other in others if other.status == "up" and other.sheet.minion][:more]:
        draft.emit(e.DamageTaken(other.id, None, None, 1, 1, blow.types, source, spilled=True))
        pools.change(draft, other, "hp", other.sheet.hp or 1, "overflow")
    last = hit is [found for found in strike.hits if found.target.sheet.minion][-1]
    if last and blow.spill and (standing := [other.name for other in others if other.status == "up"]):
        draft.tell(f"The overflow did not reach {', '.join(standing)}.")


def _wither(draft: Draft, hit: Hit, throw: bool) -> None:
    pc = hit.target
    pools.change(draft, pc, WITHER, 1, "Severe damage")
    faces = (hit.wither,) if hit.wither else draft.dice(f"wither {pc.id}", [12], throw)
    if not faces:
        draft.tell(f"{pc.name} rolls the Fear die for the Wither token: wither {quoted(pc.name)} FACE")
        return
    draft.emit(e.DiceRolled("wither", faces, pc.id))
    if faces[0] <= pc.value(WITHER):
        pools.empty(draft, pc, WITHER, "scar")
        pools.change(draft, pc, "scars", 1, "Wither tokens")


def _rising(creature: Creature) -> list[str]:
    tracks = (pools.TOKEN + token.name for token in creature.sheet.tokens or () if token.rising)
    return [track for track in tracks if creature.value(track)]


def _rise(draft: Draft, attacker: Creature) -> None:
    """A rising token grows with each wound dealt. Past its most it ends, with the condition of its name."""
    tracks = _rising(attacker)
    spent = [track for track in tracks if attacker.value(track) == pools.cap_of(attacker, track)]
    for track in tracks:
        pools.change(draft, attacker, track, -attacker.value(track) if track in spent else 1, "rising")
    end_condition(draft, attacker, lambda found: pools.TOKEN + found.name in spent, "expired")
