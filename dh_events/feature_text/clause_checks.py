"""Settles what a whole clause means, where that depends on its trigger and its effects together."""

import re

from attrs import evolve

from dh_events.events import Feature
from dh_events.events.effects import ON_A_HIT, ON_A_ROLL, WITH_A_ROLL, Clause, Does, Effect, Trigger, Whom
from dh_events.feature_text.phrases import Unread

_ON_THEIR_OWN_HIT = (
    Does.BOOST,
    Does.DOUBLE,
    Does.REPLACE,
    Does.DIRECT,
    Does.BEST_DICE,
    Does.RAISE_FACE,
    Does.INFLICT,
    Does.RETYPE,
)
_UNSTATED = (Trigger.USE, Trigger.ALWAYS, Trigger.TOLD)
_TYPES = ("phy", "mag")


def as_modifiers(effect: Effect) -> tuple[tuple[str, int], ...]:
    """What an effect adds to a condition, if a condition can hold it."""
    kinds = effect.what.split() or _TYPES
    if effect.does == Does.CONDITION and not effect.times:
        return effect.modifiers
    if effect.does == Does.SOFTEN:
        return tuple((f"severity {kind}", int(effect.amount)) for kind in kinds)
    return ()


def settled(clause: Clause, feature: Feature, *, is_before: bool, is_pc: bool) -> list[Clause]:
    """The clauses that a draft comes to. Raises `Unread` for one that the interpreter could not run as written."""
    if not clause.effects and not clause.uses:
        return []
    is_a_rider = clause.has(Does.BOOST) and "SELF hit" in clause.needs
    clause = clause if is_a_rider else _with_later_damage(clause)
    clause = _with_trigger_for_its_effects(_with_dice_used(clause), is_before=is_before)
    if is_a_rider or clause.has(Does.RETYPE):
        clause = evolve(clause, only=(*clause.only, f"feature:{feature.name}" if is_a_rider else "standard"))
    clause = evolve(clause, effects=tuple(_within(clause, effect, feature, is_pc=is_pc) for effect in clause.effects))
    clause = evolve(clause, effects=_merged(clause.effects))
    if any(number == "armor steps" for effect in clause.effects for number, _ in effect.modifiers):
        clause = Clause(clause.effects, Trigger.ALWAYS)
    _check(clause)
    if clause.trigger == Trigger.ALWAYS:
        return _standing(clause)
    if clause.trigger == Trigger.COUNTDOWN:
        clause = evolve(clause, only=(f"feature:{feature.name}",), optional=True)
    is_priced = clause.has(Does.PAY) and clause.trigger != Trigger.USE
    return [evolve(clause, optional=clause.optional or is_priced)]


def together(clauses: list[Clause], feature: Feature, lasts: tuple[str, ...]) -> list[Clause]:
    """A triggered clause that follows a use holds only after that use, which a condition records until it `lasts`."""
    first = clauses[0] if clauses else None
    if first is None or first.trigger not in (Trigger.USE, Trigger.TOLD):
        return clauses
    name = feature.name.casefold()
    is_tracked = bool(first.has(Does.PAY) or first.uses) and all(effect.does == Does.PAY for effect in first.effects)
    settled = [first]
    for clause in clauses[1:]:
        is_bound = any(word.startswith(("under:", "feature:")) for word in clause.only)
        needs = clause.needs.casefold()
        held = [effect.what for effect in first.effects if f"{effect.what} in this way" in needs and effect.what]
        if is_bound or clause.trigger in (*_UNSTATED, Trigger.REST, Trigger.SESSION, Trigger.COUNTDOWN):
            settled.append(clause)
        elif held:
            settled.append(evolve(clause, only=(*clause.only, f"under:{held[0]}")))
        elif is_tracked and re.search(rf"against an? {re.escape(name)}e?d target", needs):
            marks_them = Effect(Does.CONDITION, name, whom=Whom.OTHER, until=lasts or ("cleared",))
            settled[0] = evolve(first, effects=(*first.effects, marks_them))
            settled.append(evolve(clause, only=(*clause.only, f"under:{name}")))
        elif is_tracked:
            settled[0] = evolve(first, effects=(*first.effects, Effect(Does.CONDITION, name, until=lasts or ("rest",))))
            ends = (Effect(Does.END, name),) if " next " in clause.needs else ()
            only = (*clause.only, f"while:{name}")
            settled.append(
                evolve(clause, only=only, effects=clause.effects + ends, needs=clause.needs or "it is in effect")
            )
        else:
            settled.append(evolve(clause, needs=clause.needs or "it is in effect"))
    return settled


def _merged(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
    """A creature holds a condition once from each source, so one effect must have all of its modifiers."""
    merged: list[Effect] = []
    for effect in effects:
        alike = [at for at, other in enumerate(merged) if _is_the_same_condition(effect, other)]
        if alike and effect.option and not merged[alike[0]].option:
            merged.append(evolve(effect, modifiers=merged[alike[0]].modifiers + effect.modifiers))
        elif alike:
            first = merged[alike[0]]
            modifiers = first.modifiers + effect.modifiers
            merged[alike[0]] = evolve(
                effect, modifiers=modifiers, until=effect.until or first.until, times=effect.times or first.times
            )
        else:
            merged.append(effect)
    return tuple(merged)


def _is_the_same_condition(one: Effect, other: Effect) -> bool:
    is_alike = (one.does, one.what, one.whom, one.gate) == (Does.CONDITION, other.what, other.whom, other.gate)
    scales_alike = one.times == other.times or not (one.modifiers and other.modifiers)
    return is_alike and other.does == Does.CONDITION and scales_alike and other.option in ("", one.option)


def _with_later_damage(clause: Clause) -> Clause:
    """Extra damage that somebody takes with no attack in sight is a hit of its own."""
    if clause.trigger != Trigger.TOLD or clause.has(*WITH_A_ROLL):
        return clause
    is_taken = [effect.does == Does.BOOST and effect.whom != Whom.SELF for effect in clause.effects]
    effects = (
        evolve(one, does=Does.DAMAGE) if taken else one for one, taken in zip(clause.effects, is_taken, strict=True)
    )
    return evolve(clause, effects=tuple(effects))


def _with_dice_used(clause: Clause) -> Clause:
    """`Roll a d4 and gain a bonus equal to the result` is one effect. So is an attack, and advantage on it."""
    effects = list(clause.effects)
    edge = next(
        (one for one in effects if one.gate and one.modifiers == (("attack advantage", 1),) and one.whom == Whom.SELF),
        None,
    )
    if edge and clause.has(Does.ATTACK):
        effects = [
            evolve(one, modifiers=(("advantage", 1),)) if one.does == Does.ATTACK else one
            for one in effects
            if one is not edge
        ]
    for at, effect in enumerate(effects[:-1]):
        if effect.does == Does.CHANCE and not effect.what and effects[at + 1].times == "last":
            effects[at : at + 2] = [evolve(effects[at + 1], amount=effect.amount, times=effect.times)]
            break
    return evolve(clause, effects=tuple(effects))


def _with_trigger_for_its_effects(clause: Clause, *, is_before: bool) -> Clause:
    """An effect on a hit or a roll says by itself when it is used."""
    modified = {number for effect in clause.effects if effect.does == Does.CONDITION for number, _ in effect.modifiers}
    if is_before and not clause.has(*_ON_THEIR_OWN_HIT) and "damage" not in modified:
        # It is used first, and lasts for that one roll.
        until = ("attack",) if clause.trigger == Trigger.HITS else ("roll",)
        effects = tuple(evolve(e, until=e.until or until) if e.does == Does.CONDITION else e for e in clause.effects)
        return Clause(effects, Trigger.TOLD, needs=clause.needs or "before the roll", uses=clause.uses, per=clause.per)
    if clause.trigger not in _UNSTATED or clause.has(*WITH_A_ROLL):
        return clause
    is_standing = clause.trigger == Trigger.ALWAYS
    optional = clause.optional or not is_standing
    kinds = [
        effect.what for effect in clause.effects if effect.does in (Does.REDUCE, Does.SOFTEN) and effect.what in _TYPES
    ]
    if any(effect.what == "minor" for effect in clause.effects):
        return evolve(clause, trigger=Trigger.HURT, least=1, most=1)
    if any(
        effect.times == "" and "d" in effect.amount and effect.modifiers == (("evasion", 1),)
        for effect in clause.effects
    ):
        return evolve(clause, trigger=Trigger.ATTACKED, only=("success",), optional=True)
    if clause.has(Does.SHIELD):
        return evolve(clause, trigger=Trigger.ALLY_HURT, optional=True)
    if clause.has(*ON_A_HIT) and clause.has(Does.CONDITION, Does.SPOTLIGHT):
        raise Unread
    is_anothers = re.match(r"When (?:a creature|the target|an ally) (?:takes|marks|attacks)", clause.needs)
    if is_anothers and clause.has(*ON_A_HIT):
        trigger = Trigger.ALLY_HITS if clause.has(*_ON_THEIR_OWN_HIT) else Trigger.ALLY_HURT
        return evolve(clause, trigger=trigger, optional=True)
    if clause.has(*_ON_THEIR_OWN_HIT, Does.SPREAD) or (is_standing and modified == {"damage"}):
        return evolve(clause, trigger=Trigger.HITS, optional=optional)
    if clause.has(*ON_A_HIT):
        return evolve(clause, trigger=Trigger.HURT, only=tuple(kinds), optional=optional)
    if clause.has(Does.FOIL) or (clause.has(Does.REROLL) and clause.trigger == Trigger.USE):
        return evolve(clause, trigger=Trigger.ATTACKED, only=("success",), optional=True)
    return clause


def _within(clause: Clause, effect: Effect, feature: Feature, *, is_pc: bool) -> Effect:
    """One effect, as its clause makes it."""
    has_damage = any(other.does == Does.DAMAGE for other in clause.effects)
    if effect.does == Does.ROLL and not effect.amount and has_damage and not clause.has(Does.REACT):
        return evolve(effect, does=Does.ATTACK)
    if effect.does == Does.ATTACK and not effect.what and is_pc and not has_damage and not clause.has(Does.MARK):
        return evolve(effect, what="standard")
    if effect.does == Does.REPLACE and clause.has(Does.ATTACK):
        return evolve(effect, does=Does.DAMAGE, whom=Whom.OTHER)
    if effect.does == Does.SPOTLIGHT and effect.whom == Whom.SELF and clause.has(Does.SUMMON):
        return evolve(effect, what="summoned")
    if (
        effect.does == Does.GAIN
        and effect.what.startswith("token:")
        and clause.trigger in (Trigger.REST, Trigger.SESSION)
    ):
        return evolve(effect, modifiers=(*effect.modifiers, ("refilled", 1)))
    if effect.does != Does.CONDITION or effect.what:
        return effect
    (number, amount), *_ = effect.modifiers
    is_for_now = not effect.until or effect.until in (("attack",), ("roll",))
    instant = {
        ("damage", Trigger.HITS): Does.BOOST,
        ("damage", Trigger.ALLY_HITS): Does.BOOST,
        ("evasion", Trigger.ATTACKED): Does.EVADE,
        ("roll", Trigger.ROLLS): Does.BONUS,
        ("roll", Trigger.PC_ROLLS): Does.BONUS,
    }.get((number, Trigger(clause.trigger)))
    if instant and is_for_now and amount > 0:
        return Effect(
            instant,
            amount=effect.amount if amount == 1 and effect.amount else str(amount),
            times=effect.times,
            gate=effect.gate,
            option=effect.option,
        )
    named = [other for other in clause.effects if other.does == Does.CONDITION and other.what]
    until = effect.until or (named[0].until if named else ())
    if (
        not until
        and clause.has(Does.PAY)
        and effect.whom == Whom.SELF
        and number in ("proficiency", "damage", "attack")
    ):
        until = ("attack",)
    return evolve(effect, what=named[0].what if named else feature.name.casefold(), until=until)


def _check(clause: Clause) -> None:
    kinds = [effect.does for effect in clause.effects]
    damages = [effect.option for effect in clause.effects if effect.does == Does.DAMAGE]
    is_on_a_hit = clause.has(*ON_A_HIT - ({Does.DIRECT, Does.BOOST} if clause.has(Does.ATTACK) else set()))
    on_hits = (Trigger.HURT, Trigger.ALLY_HURT, Trigger.HITS, Trigger.ALLY_HITS, Trigger.MARKS_ARMOR)
    faults = (
        len(damages) > len(set(damages)),
        kinds.count(Does.ATTACK) + kinds.count(Does.ROLL) > 1,
        kinds.count(Does.REACT) > 1,
        clause.has(Does.HALF) and not damages,
        any(effect.does == Does.CHANCE and not effect.what for effect in clause.effects),
        any(effect.times == "spent" for effect in clause.effects) and not clause.has(Does.PAY, Does.ARMOR),
        any(effect.times == "last" for effect in clause.effects[:1]),
        any(effect.times == "wounds" for effect in clause.effects) and clause.trigger in _UNSTATED and not damages,
        is_on_a_hit and (clause.trigger not in on_hits or clause.has(*WITH_A_ROLL, *ON_A_ROLL, Does.DAMAGE)),
        clause.has(*ON_A_ROLL) and clause.has(*WITH_A_ROLL, Does.DAMAGE),
        clause.has(*_ON_THEIR_OWN_HIT) and clause.trigger in (Trigger.HURT, Trigger.ALLY_HURT),
    )
    if any(faults):
        raise Unread


def _standing(clause: Clause) -> list[Clause]:
    """Resistance is applied to each hit, so that its receipt can name the feature."""
    if any(
        effect.does != Does.CONDITION or effect.whom != Whom.SELF or not effect.modifiers for effect in clause.effects
    ):
        return [evolve(clause, trigger=Trigger.TOLD)]
    guards = [number.split() for effect in clause.effects for number, _ in effect.modifiers]
    if clause.needs or not all(guard[0] in ("resist", "immune") for guard in guards):
        return [clause]
    made = {"resist": Effect(Does.RESIST), "immune": Effect(Does.REDUCE, amount="all")}
    return [Clause((made[how],), Trigger.HURT, only=(kind,)) for how, kind in guards]
