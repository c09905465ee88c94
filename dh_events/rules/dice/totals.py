"""What a roll comes to: the Duality Dice for a PC, a d20 for an adversary."""

from collections.abc import Sequence

from dh_events import events as e
from dh_events.rules import pools
from dh_events.rules.dice.roll import Attempt, Die
from dh_events.rules.draft import Draft
from dh_events.rules.sheets import formula, number_of
from dh_events.state import Creature

_EDGES = {"vulnerable": 1, "hidden": -1, "underwater": -1}


def experience_bonus(draft: Draft, owner: Creature, experiences: Sequence[str]) -> int:
    """Pays for each Experience, and answers with their sum."""
    known = {name.casefold(): value for name, value in owner.sheet.experiences or ()}
    bonus = 0
    for name in experiences:
        value = int(name) if name[0] in "+-" and name[1:].isdecimal() else known.get(name.casefold())
        if value is None:
            draft.needs(owner, f"Experience {name}", f'exp "{name}" +2')
        pools.pay(draft, owner, pools.Cost("hope" if owner.kind == "pc" else "fear", 1), "Experience")
        bonus += value or 0
    return bonus


def duality(draft: Draft, attempt: Attempt, targets: Sequence[Creature], extra: int) -> e.DualityRolled:
    """The roll before it is judged. `extra` is what Experiences and a group add."""
    pc, roll = attempt.roller, attempt.roll
    late = attempt.bonus + attempt.joined
    sides = (roll.hope_die, roll.fear_die)
    faces = roll.faces
    if not faces and roll.total is None and roll.side != "crit":
        faces = draft.dice("duality", sides, attempt.throws, attempt.thrower) or ()
    if not faces:
        _need_a_result(draft, attempt)
        total = None if roll.total is None else roll.total + late
        return e.DualityRolled(pc.id, roll.side, total, trait=roll.trait)

    thrown = not roll.faces
    trait = roll.trait or (pc.sheet.weapon_trait if targets and thrown else None)
    if targets and not trait and roll.modifier is None:
        draft.tell("No trait or modifier was added to the dice.")
    value = number_of(pc, trait) if trait else 0
    if value is None:
        draft.needs(pc, str(trait).title(), "spellcast knowledge" if trait == "spellcast" else f"{trait} +1")
    modifier = (value or 0) + (roll.modifier or 0) + extra + late + _temporary(pc, bool(targets))
    best_of, added = _extra_dice(draft, attempt, _edge(draft, attempt, targets, thrown))
    total = sum(faces) + modifier + max((face for _, face in best_of), default=0) + sum(face for _, face in added)
    side = "crit" if faces[0] == faces[1] else "hope" if faces[0] > faces[1] else "fear"
    return e.DualityRolled(
        pc.id, roll.side or side, total, faces=faces, sides=sides, modifier=modifier, trait=trait, thrown=thrown,
        best_of=tuple(die for die, _ in best_of), added=tuple(die for die, _ in added),
    )  # fmt: skip


def d20(draft: Draft, attempt: Attempt, targets: Sequence[Creature], extra: int) -> e.D20Rolled:
    foe, roll = attempt.roller, attempt.roll
    thrown = not roll.faces and roll.total is None and roll.side is None
    thrown = thrown and (attempt.throws or "d20" in attempt.thrower.said.thrown)
    if not roll.faces and not thrown:
        total = None if roll.total is None else roll.total + attempt.bonus
        return e.D20Rolled(foe.id, total, critical=roll.side == "crit")

    net = len(roll.adv) - len(roll.dis) + _edge(draft, attempt, targets, thrown)
    faces = roll.faces or draft.dice("d20", [20, 20] if net else [20], attempt.throws, attempt.thrower)
    if not faces:
        _need_a_result(draft, attempt)
        return e.D20Rolled(foe.id)
    kept = max(faces) if net > 0 else min(faces) if net < 0 else faces[0]
    modifier = (roll.modifier or 0) + extra + attempt.bonus + _temporary(foe, bool(targets))
    if targets:
        modifier += _attack_modifier(draft, attempt, thrown)
    return e.D20Rolled(foe.id, kept + modifier, faces=faces, critical=kept == 20 or roll.side == "crit", thrown=thrown)


def _need_a_result(draft: Draft, attempt: Attempt) -> None:
    if attempt.throws:
        message = "A correction throws no dice, so this needs its result."
        draft.object("missing_dice", "result", message, "Say what was rolled, such as: 14 fear", forceable=False)


def _temporary(roller: Creature, attack: bool) -> int:
    return roller.modifier("roll") + roller.modifier("attack") * attack


def _attack_modifier(draft: Draft, attempt: Attempt, thrown: bool) -> int:
    foe, stated = attempt.roller, attempt.roll.modifier is not None
    modifier = formula(foe.sheet.attack or "")
    if foe.sheet.attack is None and not stated:
        draft.needs(foe, "attack modifier", "attack +1", "Give the total")
    if not modifier.dice:
        return modifier.flat
    faces = None if stated else draft.dice("modifier", modifier.sides, thrown, draft.own)
    if faces is None and not stated:
        message = f"{foe.name}'s attack modifier is {modifier}."
        draft.object("missing_dice", "modifier", message, "Add what it came to, such as: +5", forceable=False)
    return modifier.total(faces) if faces else 0


def _edge(draft: Draft, attempt: Attempt, targets: Sequence[Creature], thrown: bool) -> int:
    """Sources of advantage, less those of disadvantage, from conditions. They count only when the engine throws."""
    if not targets:
        return 0
    reasons = [name for name in ("vulnerable", "hidden") if all(target.has(name) for target in targets)]
    reasons += ["underwater"] * attempt.roller.has("underwater")
    counted = []
    for name, edge in _EDGES.items():
        # No dice are asked for: this pins the reason beside the dice, as though `adv` or `dis` had been typed.
        pinned = draft.dice(name, (), thrown and name in reasons, draft.own) is not None
        word = "adv" if edge > 0 else "dis"
        if pinned:
            counted.append(edge)
        if pinned and name not in reasons:
            draft.doubt(f"The {word} die stands, though nobody is {name.title()} there now.")
        elif name in reasons and not pinned and not getattr(attempt.roll, word):
            who = attempt.roller if name == "underwater" else targets[0]
            draft.doubt(f"{who.name} is {name.title()}, but no `{word}` was counted.")
    return sum(counted)


def _extra_dice(draft: Draft, attempt: Attempt, edge: int) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
    """As (sides, face): the dice of which only the highest counts, and those that all count."""
    roll = attempt.roll

    def rolled(purpose: str, dice: Sequence[Die], sign: int = 1) -> list[tuple[int, int]]:
        die = max(dice, key=lambda die: die.face or 0, default=Die())
        faces = (die.face,) if die.face else draft.dice(purpose, [die.sides], attempt.throws, draft.own)
        faces = faces or draft.dice(purpose, [die.sides], attempt.throws, attempt.thrower)
        word = purpose.split()[0]
        if not faces and roll.faces:
            example = {"help": "help NAME 3", "plus": "plus d6 3"}.get(word, f"{word} 3")
            message = f"With faces, `{word}` needs its die's face too."
            draft.object("missing_dice", purpose, message, f"Such as: {example}", forceable=False)
        elif not faces:
            draft.doubt(f"No die was thrown for `{word}`, so none is counted.")
        return [(sign * die.sides, sign * face) for face in faces or ()]

    helps_net = draft.switch("help_cancels_disadvantage") == "on"
    own = len(roll.adv) + max(edge, 0)
    net = own + len(roll.helpers) * helps_net - len(roll.dis) + min(edge, 0)
    bonus_dice = list(enumerate(roll.plus))
    for bonus in [bonus for bonus in bonus_dice if bonus[1].sides == 6]:
        if net < 0 and draft.switch("disadvantage_cancels_bonus_d6") == "on":
            bonus_dice.remove(bonus)
            net += 1

    helpers = roll.helpers if net > 0 or not helps_net else ()
    best_of = [found for die in helpers for found in rolled(f"help {die.who}", [die])]
    added = [found for at, die in bonus_dice for found in rolled(f"plus {at}", [die])]
    if net > 0 and own:
        (added if draft.switch("help_stacks") == "on" else best_of).extend(rolled("adv", roll.adv))
    elif net < 0:
        added += rolled("dis", roll.dis, -1)
    return best_of, added
