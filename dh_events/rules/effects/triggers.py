"""Runs what an action has set off, if it is certain or has been taken up, and offers the rest."""

from collections.abc import Iterator, Sequence

from dh_events import events as e
from dh_events.events.effects import ON_A_HIT, ON_A_ROLL, Clause, Does, Trigger, Whom
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Status
from dh_events.rules.draft import Draft
from dh_events.rules.effects import run_clause, strikes
from dh_events.rules.effects.occasions import Occasion, occasions_of
from dh_events.rules.effects.run import Run, is_within_reach
from dh_events.rules.effects.use import TakesUp, Use
from dh_events.rules.unique_names import taken_names
from dh_events.state import Creature

_Key = tuple[Id, str, int]


def follow(draft: Draft) -> None:
    """Goes through the action's events, and then through those that features add. Each clause runs at most once."""
    offers: dict[_Key, list[Occasion]] = {}
    done = 0
    while done < len(draft.events):
        events, done = draft.events[done:], len(draft.events)
        for key, occasions in _set_off(draft, events).items():
            if key not in draft.applied and not _run(draft, key, occasions):
                offers.setdefault(key, occasions)
    if draft.switch("features") != "off":
        for key, occasions in offers.items():
            _offer(draft, key, occasions)


def _set_off(draft: Draft, events: Sequence[e.Event]) -> dict[_Key, list[Occasion]]:
    set_off: dict[_Key, list[Occasion]] = {}
    for occasion in (occasion for event in events for occasion in occasions_of(draft, event)):
        for feature, index in _waiting_for(occasion):
            set_off.setdefault((occasion.owner.id, feature.name, index), []).append(occasion)
    return set_off


def _waiting_for(occasion: Occasion) -> Iterator[tuple[e.Feature, int]]:
    for feature in occasion.owner.sheet.features or ():
        for index, clause in enumerate(feature.clauses):
            is_on_the_sheet = occasion.owner.sheet.ramp and clause.trigger == Trigger.SPOTLIGHT and not clause.optional
            if not is_on_the_sheet and occasion.fits(feature, clause, before_armor=clause.has(*ON_A_HIT)):
                yield feature, index


def _feature(owner: Creature, name: str) -> e.Feature | None:
    return next((feature for feature in owner.sheet.features or () if feature.name == name), None)


def _others(occasions: Sequence[Occasion]) -> list[Creature]:
    return list({occasion.other.id: occasion.other for occasion in occasions if occasion.other}.values())


def _run(draft: Draft, key: _Key, occasions: Sequence[Occasion]) -> bool:
    """Answers whether the clause ran. One that changes a hit or a roll has had its chance already."""
    _, name, index = key
    owner, feature = occasions[0].owner, _feature(occasions[0].owner, name)
    if feature is None or feature.clauses[index].has(*ON_A_HIT, *ON_A_ROLL):
        return False
    clause, hp = feature.clauses[index], max(occasion.hp for occasion in occasions)
    has_run = False
    for follow_up in draft.each_follow_up(TakesUp):
        use = follow_up.use
        if (use.who, use.name, use.clause) == key and not has_run:
            named = [other for other in _others(occasions) if other.id in use.targets]
            run_clause.perform(
                Run(draft, owner, feature, clause, use, named or _others(occasions) or draft.present(use.targets), hp),
                is_chosen=True,
            )
            has_run = True
    if not has_run and draft.is_automatic and clause.is_certain and _can_act(draft, owner, feature, index):
        run = Run(draft, owner, feature, clause, Use(*key), _others(occasions), hp)
        run_clause.perform(run, is_chosen=False)
        has_run = True
    return has_run


def _can_act(draft: Draft, owner: Creature, feature: e.Feature, index: int) -> bool:
    clause = feature.clauses[index]
    # What a hit does to the one who dealt it happens even if that was the last hit.
    outlasts_them = clause.trigger == Trigger.FALLS or (clause.trigger == Trigger.HURT and not clause.optional)
    is_able = (
        draft.has(owner)
        and not (owner.away or _lies_in_wait(draft, owner, clause))
        and (owner.status is Status.UP or outlasts_them)
    )
    is_counting = clause.has(Does.COUNTDOWN) and feature.name.casefold() in taken_names(draft.table)
    if owner.gone and clause.trigger != Trigger.FALLS and all(effect.whom == "self" for effect in clause.effects):
        return False
    return is_able and not is_counting and is_within_reach(draft, owner, feature, index)


def _lies_in_wait(draft: Draft, owner: Creature, clause: Clause) -> bool:
    """A hidden foe may only have been made ready for later, so nothing sets it off until it takes part."""
    if not owner.secret or clause.trigger == Trigger.COUNTDOWN:
        return False
    moved = (id for event in draft.events if isinstance(event, e.MoveMade) for id in event.foes)
    involved = (getattr(event, role, None) for event in draft.events for role in ("who", "target", "source"))
    is_arriving = any(isinstance(event, e.CreatureAdded) and event.who == owner.id for event in draft.events)
    return is_arriving or owner.id not in (*moved, *involved)


def _offer(draft: Draft, key: _Key, occasions: Sequence[Occasion]) -> None:
    who, name, index = key
    owner, feature = occasions[0].owner, _feature(occasions[0].owner, name)
    if feature is None or key in draft.applied or not _would_help(draft, feature.clauses[index], occasions):
        return
    is_hit_too = any(isinstance(event, e.DamageTaken) and event.who == who for event in draft.events)
    if is_hit_too and feature.clauses[index].has(Does.SHIELD):
        return
    saves_them = feature.clauses[index].trigger == Trigger.HURT and feature.clauses[index].has(*ON_A_HIT)
    if _can_act(draft, owner, feature, index) or (saves_them and is_within_reach(draft, owner, feature, index)):
        draft.emit(e.FeatureOffered(who, name, index, tuple(other.id for other in _others(occasions))))


def _would_help(draft: Draft, clause: Clause, occasions: Sequence[Occasion]) -> bool:
    if all(effect.does == Does.END and effect.whom == Whom.SELF for effect in clause.effects) and clause.effects:
        return any(occasions[0].owner.has(effect.what) for effect in clause.effects)
    if not clause.has(*ON_A_HIT):
        return True
    if clause.trigger in (Trigger.HURT, Trigger.ALLY_HURT, Trigger.PARTY_HURT, Trigger.MARKS_ARMOR):
        return any(occasion.hp for occasion in occasions)
    is_announced = any(isinstance(event, e.DamageTaken) for event in draft.events) and not strikes.added_up_dice(draft)
    # An announced total holds whatever is always rolled with it.
    return not (is_announced and strikes.only_shapes_dice(clause) and not clause.optional and not clause.needs)
