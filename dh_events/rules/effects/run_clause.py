"""Runs a clause from its price to its last effect, with the roll, the reactions and the damage that it calls for."""

from attrs import evolve

from dh_events import events as e
from dh_events.events.effects import Does, Effect, Gate
from dh_events.events.vocabulary import DamageType, FollowUpKind, Kind, Side, Until
from dh_events.remedies import Fix, Remedy
from dh_events.rules import attacks, gear
from dh_events.rules.conditions import expire
from dh_events.rules.dice import action_roll, totals
from dh_events.rules.dice.attempt import Attempt, attempt_at
from dh_events.rules.dice.difficulties import Rolled, difficulty_of, judge
from dh_events.rules.dice.roll import Die, Roll
from dh_events.rules.effects import plain, strikes
from dh_events.rules.effects.run import Run
from dh_events.rules.effects.use import Reacts
from dh_events.rules.harm.damage import Hit, Strike
from dh_events.rules.sheets import formula
from dh_events.state import Creature

_OWN_ATTACK = ("", "standard")


def perform(run: Run, *, is_chosen: bool) -> None:
    """Runs the clause. Any GM move has been made already."""
    draft, use = run.draft, run.use
    run.begin(is_chosen=is_chosen)
    strike = Strike(run.owner, throws=is_chosen and use.roll.silent and use.damage.silent, one_roll=True)
    attempt, rolled = None, None
    for effect in run.effects(Does.ATTACK, Does.ROLL)[:1]:
        attempt = _attempt(run, effect)
        if effect.does == Does.ATTACK:
            rolled, strike = _attack(run, effect, attempt)
        else:
            rolled = _action_roll(run, effect, attempt)
        _open_gates(run, rolled, strike, is_attack=effect.does == Does.ATTACK)
    for effect in run.effects(Does.CHANCE):
        plain.apply(run, effect)
    for effect in run.effects(Does.REACT)[:1]:
        _take_reactions(run, effect, rolled)
    _deal_damage(run, strike, attempt)

    # A feature that hides its owner, or spotlights them again, does so once its attack is over.
    if attempt and rolled and run.clause.has(Does.ATTACK):
        attacks.wind_up(draft, attempt, rolled, run.opened.get(Gate.SUCCESS, []))
    elif attempt and isinstance(rolled, e.DualityRolled):
        action_roll.wind_up(draft, attempt, rolled)
    if run.clause.has(Does.ATTACK) and Gate.SUCCESS in run.opened and not run.clause.has(Does.REACT):
        # Whoever took the hit for an ally takes all that comes with it.
        run.opened[Gate.SUCCESS] = [hit.target for hit in strike.hits]
    for effect in run.effects():
        if effect.does != Does.CHANCE:
            plain.apply(run, effect)
    if run.faces and not run.effects(Does.ATTACK, Does.ROLL, Does.REACT, Does.CHANCE):
        draft.object("wrong_dice", run.feature.name, "That is more faces than it has dice.", forceable=False)


def _attempt(run: Run, effect: Effect) -> Attempt:
    use, roll = run.use, run.use.roll
    is_pc = run.owner.kind is Kind.PC
    if is_pc and effect.what not in _OWN_ATTACK:
        roll = evolve(roll, trait=roll.trait or (effect.what if roll.faces or roll.silent else None))
    roll = evolve(roll, reaction=("reaction", 1) in effect.modifiers)
    if ("advantage", 1) in effect.modifiers and roll.silent and not roll.adv:
        roll = evolve(roll, adv=(Die(),))
    attempt = attempt_at(run.draft, run.owner.id, roll, throws=roll.silent and use.damage.silent)
    if is_pc and effect.what in _OWN_ATTACK:
        attempt.weapon, attempt.is_armed = gear.in_hand(run.draft, run.owner, None), True
    if effect.does == Does.ATTACK:
        attempt.attack = effect.amount
    return attempt


def _attack(run: Run, effect: Effect, attempt: Attempt) -> tuple[Rolled, Strike]:
    ids = [target.id for target in run.others]
    damaged = () if run.use.damage.silent else ids
    is_foe = run.owner.kind is not Kind.PC
    rolled, strike = attacks.roll_against(run.draft, attempt, ids, by_foe=is_foe, damaged=damaged, moves=False)
    if effect.what == "standard":
        attacks.arm(run.draft, strike, attempt, run.owner.sheet)
    return rolled, strike


def _action_roll(run: Run, effect: Effect, attempt: Attempt) -> e.DualityRolled:
    draft = run.draft
    opposed = [difficulty_of(draft, target, attack=True) for target in run.others]
    difficulty = attempt.roll.vs or (int(effect.amount) if effect.amount else min(filter(None, opposed), default=None))
    rolled = action_roll.duality_roll(draft, attempt)
    rolled = evolve(rolled, success=judge(attempt.roll, rolled, difficulty), difficulty=difficulty)
    draft.emit(rolled)
    action_roll.pay_out(draft, attempt, rolled)
    return rolled


def _open_gates(run: Run, rolled: Rolled, strike: Strike, *, is_attack: bool) -> None:
    beaten = run.others if rolled.success else []
    if is_attack:
        beaten = [hit.target for hit in strike.hits] if rolled.success else []
    elif rolled.total is not None and rolled.success and not run.effects(Does.ROLL)[0].amount:
        is_sure = run.use.roll.verdict or getattr(rolled, "side", None) == Side.CRIT
        beaten = [one for one in beaten if is_sure or rolled.total >= (difficulty_of(run.draft, one, attack=True) or 0)]
    if rolled.success is None:
        run.draft.tell(f"The rest of {run.feature.name} waits for the outcome.", Remedy(Fix.SAY_OUTCOME_LATER))
        return
    if not rolled.success:
        run.opened[Gate.FAILURE] = run.others
        run.pay(Gate.FAILURE)
        return
    run.opened[Gate.SUCCESS] = beaten
    if getattr(rolled, "side", None) in (Side.HOPE, Side.CRIT):
        run.opened[Gate.SUCCESS_WITH_HOPE] = beaten
    if len(beaten) > 1:
        run.opened[Gate.SEVERAL] = beaten
    if run.clause.on_success:
        run.count_use()
    run.pay(Gate.SUCCESS)


def _take_reactions(run: Run, effect: Effect, rolled: Rolled | None) -> None:
    """Sorts the targets by how their reactions went. One who has yet to roll is asked, and nothing befalls them."""
    draft = run.draft
    difficulty = int(effect.amount) if effect.amount.isdecimal() else None
    if difficulty is None:
        is_pc = run.owner.kind is Kind.PC
        difficulty = (rolled.total if rolled else None) if is_pc else difficulty_of(draft, run.owner, attack=False)
    waiting = {target.id: target for target in run.touched(effect)}
    for reaction in draft.each_follow_up(Reacts):
        target = waiting.pop(reaction.who, None)
        if target:
            draft.emit(e.FollowedUp(draft.part.number, FollowUpKind.REACTION, target.id))
            saved = _react(run, target, reaction.roll, trait=effect.what, difficulty=difficulty)
            run.opened.setdefault(Gate.SAVED if saved else Gate.FAILED, []).append(target)
    for id in waiting:
        draft.emit(e.ReactionAsked(id, effect.what, difficulty))


def _react(run: Run, target: Creature, roll: Roll, *, trait: str, difficulty: int | None) -> bool:
    draft = run.draft
    if target.kind is Kind.PC and (roll.faces or roll.silent) and not roll.trait and roll.modifier is None:
        known = dict(target.sheet.traits or ())
        roll = evolve(
            roll, trait=max((name for name in trait.split() if name in known), key=known.__getitem__, default=None)
        )
    attempt = Attempt(target, roll, thrower=draft.part, throws=roll.silent)
    rolled: Rolled
    if target.kind is Kind.PC:
        rolled = totals.duality(draft, attempt, targets=(), extra=action_roll.prepare(draft, attempt))
    else:
        rolled = totals.d20(draft, attempt, targets=(), extra=action_roll.prepare(draft, attempt))
    difficulty = roll.vs or difficulty
    success = judge(roll, rolled, difficulty)
    if success is None:
        message = f"{run.feature.name} needs to know whether this reaction succeeded."
        draft.object("no_outcome", target.id, message, Remedy(Fix.SAY_OUTCOME), forceable=False)
    draft.emit(evolve(rolled, success=success, difficulty=difficulty, reaction=True))
    expire(draft, target, Until.ROLL)
    return bool(success)


def _deal_damage(run: Run, strike: Strike, attempt: Attempt | None) -> None:
    draft, damage = run.draft, run.use.damage
    effect = next(iter(run.effects(Does.DAMAGE)), None)
    is_an_attack = run.clause.has(Does.ATTACK)
    if effect is None and not (is_an_attack and (strike.weapon or not damage.silent)):
        return
    if effect:
        _arm(run, effect, strike, attempt)
        if not (is_an_attack and effect.gate in (Gate.SUCCESS, Gate.ALWAYS)):
            strike.hits = [Hit(target) for target in run.touched(effect)]
            strike.one_roll = run.is_open(effect) or run.clause.has(Does.REACT)
        for half in run.effects(Does.HALF):
            strike.hits += [Hit(target, halvings=1) for target in run.touched(half)]
    for change in run.effects(Does.DIRECT, Does.BOOST):
        if run.is_open(change):
            strike.direct |= change.does == Does.DIRECT
            strike.weapon = (
                f"{strike.weapon}+{run.dice(change)}" if change.does == Does.BOOST and strike.weapon else strike.weapon
            )

    # The faces that are left over are for the clause's other dice.
    count = len(formula(strike.weapon or "", run.owner if run.owner.kind is Kind.PC else None).dice)
    has_others = any("d" in other.amount and other is not effect for other in run.effects() if other.does != Does.BOOST)
    mine = tuple(run.faces[:count] if has_others else run.faces)
    if damage.total is not None or damage.hp is not None:
        mine = ()
    del run.faces[: len(mine)]
    before = len(draft.events)
    in_hand, draft.part = draft.part, run.part
    strikes.resolve(draft, strike, evolve(damage, dice=mine))
    draft.part = in_hand

    wounds = [event for event in draft.events[before:] if isinstance(event, e.DamageTaken) and event.hp]
    if wounds:
        run.opened[Gate.WOUNDED] = draft.present(wound.who for wound in wounds)
        run.hp = max(wound.hp for wound in wounds)


def _arm(run: Run, effect: Effect, strike: Strike, attempt: Attempt | None) -> None:
    words = effect.what.split()
    if effect.amount == "weapon":
        weapon = gear.in_hand(run.draft, run.owner, None)
        attacks.arm(
            run.draft, strike, attempt or Attempt(run.owner, Roll(), run.part, False, weapon=weapon), run.owner.sheet
        )
        return
    strike.weapon = str(run.dice(effect))
    strike.types = tuple(kind for kind in DamageType if kind in words) or strike.types
    strike.direct = "direct" in words
