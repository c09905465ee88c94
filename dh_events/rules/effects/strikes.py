"""Clauses that change a hit before it lands."""

from collections.abc import Iterator

from attrs import evolve

from dh_events import events as e
from dh_events.events.effects import ON_A_HIT, Clause, Does, Effect, Trigger
from dh_events.events.vocabulary import Cause, Track
from dh_events.rules import pools
from dh_events.rules.draft import Draft
from dh_events.rules.effects import plain
from dh_events.rules.effects.occasions import Occasion, of_a_hit
from dh_events.rules.effects.run import Run, is_within_reach
from dh_events.rules.effects.use import Use
from dh_events.rules.features.feature_uses import feature_of
from dh_events.rules.harm import pipeline
from dh_events.rules.harm.damage import Blow, Damage, Hit, Strike
from dh_events.rules.harm.severity import severity
from dh_events.state import Creature

_SHAPE_DICE = (Does.BOOST, Does.REPLACE, Does.BEST_DICE, Does.RAISE_FACE)


def only_shapes_dice(clause: Clause) -> bool:
    """Whether a clause bears only on damage that the engine adds up."""
    return all(effect.does in _SHAPE_DICE for effect in clause.effects)


def added_up_dice(draft: Draft) -> bool:
    """Whether the engine added up this action's damage."""
    return any(isinstance(event, e.DiceRolled) and event.purpose == "damage" for event in draft.events)


def resolve(draft: Draft, strike: Strike, damage: Damage) -> None:
    """The damage pipeline, with the certain clauses that shape its dice before, and all the others after."""
    shapers = [run for run, _ in _certain(draft, strike) if only_shapes_dice(run.clause)]
    for run in shapers:
        for effect in run.effects():
            _shape_dice(run, effect, strike)

    def passives() -> None:
        for run in shapers:
            if added_up_dice(draft):
                run.begin(is_chosen=False)
        for run, hits in _certain(draft, strike):
            if not only_shapes_dice(run.clause) and draft.is_automatic:
                _run(run, strike, hits, is_chosen=False)
        for hit in strike.hits:
            hit.halvings += strike.attacker.modifier("half damage") if strike.attacker else 0
            hit.doublings += strike.attacker.modifier("double damage") if strike.attacker else 0

    pipeline.resolve(draft, strike, damage, passives)


def _occasions(draft: Draft, strike: Strike, hit: Hit) -> Iterator[Occasion]:
    hp = severity(draft, hit, hit.blow) if hit.blow else 0
    types = hit.blow.types if hit.blow else strike.types
    yield from of_a_hit(draft, hit.target, strike.attacker, types, hp=hp, severity=hp)
    yield Occasion(Trigger.MARKS_ARMOR, hit.target, strike.attacker, frozenset(types), hp, hp)


def _certain(draft: Draft, strike: Strike) -> list[tuple[Run, list[Hit]]]:
    """The clauses that happen unasked, each with the hits that it bears on. Gear's own dice need no `auto`."""
    found: dict[tuple[str, str, int], tuple[Run, list[Hit]]] = {}
    for hit in strike.hits:
        for occasion in _occasions(draft, strike, hit):
            owner = occasion.owner
            for feature in owner.sheet.features or ():
                is_gear = any(piece.name == feature.source for piece in owner.sheet.gear or ())
                for index, clause in enumerate(feature.clauses if draft.is_automatic or is_gear else ()):
                    key = (owner.id, feature.name, index)
                    is_due = clause.has(*ON_A_HIT) and clause.is_certain and occasion.fits(feature, clause)
                    if is_due and key not in draft.applied and is_within_reach(draft, owner, feature, index):
                        others = [occasion.other] if occasion.other else []
                        found.setdefault(key, (Run(draft, owner, feature, clause, Use(*key), others), []))[1].append(
                            hit
                        )
    return list(found.values())


def take_up(draft: Draft, strike: Strike, use: Use) -> None:
    """Runs a clause that the table has chosen, on the hits that it bears on. With none, its line lies dormant."""
    owner = draft.table.creatures.get(use.who)
    feature = feature_of(owner, use.name) if owner else None
    if owner is None or feature is None or use.clause >= len(feature.clauses):
        return
    clause = feature.clauses[use.clause]
    if not clause.has(*ON_A_HIT):
        return
    fitting = [
        (hit, occasion.other)
        for hit in strike.hits
        for occasion in _occasions(draft, strike, hit)
        if occasion.owner is owner
        and (occasion.fits(feature, clause) or (draft.said.force and occasion.trigger == clause.trigger))
    ]
    fitting = [pair for pair in fitting if pair[0].target.id in use.targets] or fitting
    if not fitting or (owner.id, feature.name, use.clause) in draft.applied:
        draft.lie_dormant("no_hit", f"Nothing in that action calls for {feature.name} now.")
    elif len(fitting) > 1 and clause.trigger in (Trigger.ALLY_HURT, Trigger.PARTY_HURT):
        draft.lie_dormant("two_readings", "That action hits several. Say whose hit, with `target NAME`.")
    else:
        others: list[Creature] = [other for _, other in fitting if other]
        _run(Run(draft, owner, feature, clause, use, others), strike, [hit for hit, _ in fitting], is_chosen=True)


def _run(run: Run, strike: Strike, hits: list[Hit], *, is_chosen: bool) -> None:
    run.begin(is_chosen=is_chosen)
    for effect in run.effects():
        if effect.does not in ON_A_HIT:
            plain.apply(run, effect)
        elif effect.does in (Does.REPLACE, Does.BEST_DICE, Does.RAISE_FACE):
            _shape_dice(run, effect, strike)
            # An announced total stands, unless the line gives another.
            if is_chosen and (added_up_dice(run.draft) or not run.use.damage.silent):
                pipeline.deal(run.draft, strike, run.use.damage, hits=hits, throw=run.use.damage.silent)
        elif run.is_open(effect):
            amount = run.amount(effect) if effect.amount != "all" else None
            for hit in hits:
                _change(run, effect, strike, hit, amount=amount)


def _shape_dice(run: Run, effect: Effect, strike: Strike) -> None:
    match effect.does:
        case Does.BOOST:
            strike.bonus += run.amount(effect)
        case Does.REPLACE if effect.amount:
            strike.weapon = effect.amount
        case Does.BEST_DICE:
            strike.best_dice = True
        case Does.RAISE_FACE:
            strike.raised[int(effect.what)] = int(effect.amount)


def _change(run: Run, effect: Effect, strike: Strike, hit: Hit, *, amount: int | None) -> None:
    match effect.does:
        case Does.REDUCE if amount is None:
            hit.softened += 99
        case Does.REDUCE:
            hit.reduced += amount or 0
        case Does.HALVE:
            hit.halvings += 1
        case Does.RESIST:
            hit.resisted = True
        case Does.SOFTEN:
            hit.softened += amount or 0
        case Does.ARMOR:
            _mark_further_armor(run, hit, amount or 0)
        case Does.SHIELD if not strike.on(run.owner.id):
            hit.target, hit.armor = run.draft.able(run.owner), 0
        case Does.BOOST:
            hit.added += amount or 0
        case Does.DOUBLE:
            hit.doublings += 1
        case Does.INFLICT if effect.what != "least" or (
            hit.blow and severity(run.draft, hit, hit.blow) < (amount or 0)
        ):
            hit.blow = Blow(None, amount, hit.blow.types if hit.blow else strike.types, strike.direct, None)
        case Does.RETYPE:
            hit.blow = hit.blow and evolve(hit.blow, types=tuple(effect.what.split()))
        case Does.DIRECT:
            strike.direct = True
            hit.blow, hit.armor = hit.blow and evolve(hit.blow, direct=True), 0


def _mark_further_armor(run: Run, hit: Hit, slots: int) -> None:
    pools.pay(run.draft, hit.target, pools.Cost(Track.ARMOR, slots), cause=Cause.ARMOR)
    hit.softened += slots
