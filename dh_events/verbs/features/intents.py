"""The ways in which a feature is used: only paid for, performed, or taken up within the action that set it off."""

from attrs import evolve

from dh_events.events import MoveMade
from dh_events.events.effects import Clause, Does, Effect, Gate, Trigger, Whom
from dh_events.events.ids import Id
from dh_events.events.sheets import Feature
from dh_events.events.vocabulary import Cause, FeatureKind, Kind
from dh_events.remedies import Fix, Remedy
from dh_events.rules import items, pools, spotlight
from dh_events.rules.dice.attempt import AltersRoll, Attempt
from dh_events.rules.draft import Draft
from dh_events.rules.effects import rolls, run_clause, strikes
from dh_events.rules.effects.run import Run
from dh_events.rules.effects.use import TakesUp, Use
from dh_events.rules.features import feature_uses
from dh_events.rules.harm.damage import Strike
from dh_events.rules.harm.pipeline import AltersHits
from dh_events.rules.pools import Cost
from dh_events.state.creature import Creature
from dh_events.verbs.choosers import damage_choosers, judges, payers, roll_choosers
from dh_events.verbs.verb import Choosers, FollowUp, Intent, intent

_GM_SIDE = (Kind.FOE, Kind.ENVIRONMENT)
# A clause with one of these is set off by nothing but a line.
BY_HAND = (Trigger.USE, Trigger.TOLD, Trigger.ALWAYS)


def _take_action(draft: Draft, owner: Creature, *, free: bool) -> None:
    draft.able(owner)
    if owner.kind in _GM_SIDE:
        spotlight.must_act(draft, [owner], free)
    else:
        spotlight.respect_lock(draft, owner)


@intent("use")
class UseFeature(Intent):
    """A feature that is paid for and counted, with its effects left to the table. Stated costs replace its own."""

    who: Id
    name: str
    costs: tuple[Cost, ...] = ()
    free: bool = False
    reaction: bool = False

    def decide(self, draft: Draft) -> None:
        """Uses it. An action is a GM move for a foe, and any attack that it calls for is part of that move."""
        owner = draft.creature(self.who)
        feature = feature_uses.feature_of(owner, self.name)
        if not self.reaction and (feature is None or feature.kind == FeatureKind.ACTION):
            _take_action(draft, owner, free=self.free)
            if owner.kind in _GM_SIDE and feature and feature_uses.grants_attack(feature):
                draft.emit(MoveMade((owner.id,), ready=True, continued=True))
        if draft.has(owner):
            feature_uses.use(draft, owner, self.name, priced=not self.costs)
        pools.pay_all(draft, owner, self.costs, cause=Cause.FEATURE)

    def acts_for(self) -> Choosers:
        """Its owner, and whoever pays."""
        return payers(self.who, self.costs)


def _choosers(use: Use) -> Choosers:
    choosers = roll_choosers(use.who, use.roll) | damage_choosers(use.damage, use.targets)
    return choosers | payers(use.who, use.costs, use.roll.then) | (judges(use.roll) if use.targets else set())


@intent("perform")
class Perform(Intent):
    """One clause of a feature or an item, run as an action of its own. A `reaction` is no GM move."""

    use: Use
    free: bool = False
    reaction: bool = False

    def decide(self, draft: Draft) -> None:
        """Makes any GM move, and runs the clause."""
        use = self.use
        owner = draft.creature(use.who)
        feature = _feature_for(draft, owner, use)
        if feature is None:
            return
        clause = _as_stated(feature.clauses[use.clause] if use.clause < len(feature.clauses) else Clause(), use)
        # One that only buys its owner the spotlight is not the move that it buys.
        buys_a_move = {(one.does, one.whom) for one in clause.effects} == {
            (Does.PAY, Whom.SELF),
            (Does.SPOTLIGHT, Whom.SELF),
        }
        is_later_part = use.clause > 0 and clause.trigger == Trigger.TOLD
        if (
            feature.kind == FeatureKind.ACTION
            and clause.trigger in BY_HAND
            and not (self.reaction or buys_a_move or is_later_part)
        ):
            _take_action(draft, owner, free=self.free)
        run = Run(draft, owner, feature, clause, use, draft.present(use.targets))
        if not use.targets and not use.item and _wants_targets(run):
            remedy = Remedy(Fix.NAME_TARGETS, what=str(draft.own.number))
            draft.tell(f"{feature.name} has no target, so what it does to one is left to you.", remedy)
        if clause.has(Does.ATTACK) and not use.targets:
            run.begin(is_chosen=True)
            if owner.kind in _GM_SIDE and draft.table.gm_turn:
                draft.emit(MoveMade((owner.id,), ready=True, continued=True))
        else:
            run_clause.perform(run, is_chosen=True)
        if feature.text and not feature.clauses:
            draft.tell(f"{feature.name}: {feature.text}")

    def lacks_its_total(self) -> bool:
        """Whether it is aimed, and gives only Hope or Fear."""
        return bool(self.use.targets) and self.use.roll.is_only_a_side

    def acts_for(self) -> Choosers:
        """All whose choices its roll and its damage make, and whoever pays."""
        return _choosers(self.use)


def _feature_for(draft: Draft, owner: Creature, use: Use) -> Feature | None:
    if not draft.has(owner):
        return None
    if use.item:
        item = items.use_up(draft, owner, use.name)
        return (item.feature or Feature(item.name)) if item else None
    feature = feature_uses.feature_of(owner, use.name)
    if feature is None:
        message = f"{owner.name} has no feature called {use.name}."
        draft.object("absent", f"{owner.id} {use.name}", message, forceable=False)
    return feature


def _as_stated(clause: Clause, use: Use) -> Clause:
    """A line may give a feature an attack or damage that its text was not understood to have."""
    effects = clause.effects
    if not use.roll.silent and not clause.has(Does.ATTACK, Does.ROLL):
        effects += (Effect(Does.ATTACK, "standard") if use.targets else Effect(Does.ROLL),)
    is_attack = any(effect.does == Does.ATTACK for effect in effects)
    states_damage = use.damage.total is not None or use.damage.hp is not None or use.damage.formula
    if states_damage and not is_attack and not clause.has(Does.DAMAGE):
        gate = Gate.FAILED if clause.has(Does.REACT) else Gate.SUCCESS if clause.has(Does.ROLL) else Gate.ALWAYS
        effects += (Effect(Does.DAMAGE, amount="0", whom=Whom.OTHER, gate=gate),)
    return evolve(clause, effects=effects)


def _wants_targets(run: Run) -> bool:
    return any(effect.whom in (Whom.OTHER, Whom.CHOSEN) or effect.does == Does.ATTACK for effect in run.effects())


@intent("take up")
class TakeUp(FollowUp, TakesUp, AltersHits):
    """A clause that an action set off, taken up as part of that action."""

    use: Use

    def alter(self, draft: Draft, strike: Strike) -> None:
        """Runs it now if it changes a hit. Any other runs once the action's own events are in."""
        strikes.take_up(draft, strike, self.use)

    def acts_for(self) -> Choosers:
        """Its owner, and whoever pays."""
        return _choosers(self.use)


@intent("turn roll")
class TurnRoll(FollowUp, AltersRoll):
    """A clause that changes a roll which has been made."""

    use: Use

    def alter(self, draft: Draft, attempt: Attempt) -> None:
        """Runs it."""
        rolls.take_up(draft, attempt, self.use)

    def acts_for(self) -> Choosers:
        """Its owner, and whoever pays."""
        return _choosers(self.use) | judges(self.use.roll)
