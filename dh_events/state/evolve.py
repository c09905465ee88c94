"""Applies events. No rule runs here, so fixing a rule cannot change an old campaign."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import attrs

from dh_events import events as e
from dh_events.events.ids import Id
from dh_events.events.sheets import edited
from dh_events.events.vocabulary import Cause, CountdownKind, Holder, Kind, RestKind, Status
from dh_events.state.creature import Creature
from dh_events.state.secrets import hidden_named_in
from dh_events.state.table import Countdown, Reaction, Table, Unrevealed

Apply = Callable[[Table, Any], None]
F = TypeVar("F", bound=Apply)

# These explain an action, and other events in it hold the changes.
TOLD = {
    e.Advanced,
    e.D20Rolled,
    e.DamageTaken,
    e.DeathMoveMade,
    e.DiceRolled,
    e.DowntimeTaken,
    e.FeatureApplied,
    e.FeatureOffered,
    e.FollowedUp,
    e.HitLeftOpen,
    e.NamesJoined,
    e.Noted,
    e.Overruled,
    e.Prepared,
    e.ReactionAsked,
    e.WeaponsSwapped,
}
APPLY: dict[type[e.Event], Apply] = dict.fromkeys(TOLD, lambda table, event: None)


def _applies(kind: type[e.Event]) -> Callable[[F], F]:
    def register(apply: F) -> F:
        APPLY[kind] = apply
        return apply

    return register


def _set_hidden(table: Table, id: Id, *, secret: bool, origin: Id | None = None) -> None:
    if secret:
        table.hidden = {**table.hidden, id: Unrevealed(table.name_of(id) or "", origin)}
    elif id in table.hidden:
        table.hidden = {other: kept for other, kept in table.hidden.items() if other != id}


def _veil(table: Table, text: str) -> None:
    named = hidden_named_in(text, table)
    if named:
        table.veiled = {**table.veiled, text: named}


@_applies(e.DualityRolled)
def _duality_rolled(table: Table, event: e.DualityRolled) -> None:
    if event.reaction:
        others = tuple(reaction for reaction in table.reactions if reaction.who != event.who)
        table.reactions = (*others, Reaction(event.who, event.success, event.total, event.leader))
    else:
        table.reactions = ()
        table.holder = event.who
        table.resting = None
        table.last_bought = ""


@_applies(e.Pledged)
def _pledged(table: Table, event: e.Pledged) -> None:
    table.pledges += (event,)


@_applies(e.PledgeEnded)
def _pledge_ended(table: Table, event: e.PledgeEnded) -> None:
    ended = (event.who, event.kind, event.to)
    table.pledges = tuple(pledge for pledge in table.pledges if (pledge.who, pledge.kind, pledge.to) != ended)


@_applies(e.FearGained)
def _fear_gained(table: Table, event: e.FearGained) -> None:
    table.fear += event.amount


@_applies(e.FearSpent)
def _fear_spent(table: Table, event: e.FearSpent) -> None:
    table.fear -= event.amount
    table.scene_spent += event.amount
    table.last_bought = event.cause if event.amount == 1 else ""


@_applies(e.FearSet)
def _fear_set(table: Table, event: e.FearSet) -> None:
    table.fear += event.amount
    table.fear_started = True


@_applies(e.TrackChanged)
def _track_changed(table: Table, event: e.TrackChanged) -> None:
    creature = table.creatures.get(event.who)
    if creature:
        tracks = creature.tracks
        value = tracks.get(event.track, 0) + event.amount
        if value:
            tracks[event.track] = value
        else:
            tracks.pop(event.track, None)


@_applies(e.DiceHeld)
def _dice_held(table: Table, event: e.DiceHeld) -> None:
    creature = table.creatures.get(event.who)
    if creature:
        held = [*creature.held, *((event.token, face) for face in event.gained)]
        for face in event.spent:
            if (event.token, face) in held:
                held.remove((event.token, face))
        creature.held = tuple(sorted(held))


def _others(creature: Creature, event: e.ConditionGained | e.ConditionEnded) -> tuple[e.ConditionGained, ...]:
    return tuple(held for held in creature.conditions if (held.name, held.source) != (event.name, event.source))


@_applies(e.ConditionGained)
def _condition_gained(table: Table, event: e.ConditionGained) -> None:
    creature = table.creatures.get(event.who)
    if creature:
        creature.conditions = (*_others(creature, event), event)


@_applies(e.ConditionEnded)
def _condition_ended(table: Table, event: e.ConditionEnded) -> None:
    creature = table.creatures.get(event.who)
    if creature:
        creature.conditions = _others(creature, event)


@_applies(e.CountdownStarted)
def _countdown_started(table: Table, event: e.CountdownStarted) -> None:
    table.countdowns[event.countdown] = Countdown(
        id=event.countdown,
        name=event.name,
        kind=CountdownKind(event.kind),
        start=event.start,
        value=event.start,
        loop=event.loop,
        each=event.each,
        secret=event.secret,
        link=event.link,
        dice=event.dice,
    )
    _set_hidden(table, event.countdown, secret=event.secret, origin=event.origin)
    if event.link in table.countdowns:
        table.countdowns[event.link].link = event.countdown


@_applies(e.CountdownTicked)
def _countdown_ticked(table: Table, event: e.CountdownTicked) -> None:
    countdown = table.countdowns.get(event.countdown)
    if countdown:
        countdown.value += event.amount
        countdown.done = countdown.done and event.amount <= 0


@_applies(e.CountdownFired)
def _countdown_fired(table: Table, event: e.CountdownFired) -> None:
    countdown = table.countdowns.get(event.countdown)
    if countdown:
        countdown.start += event.shift
        countdown.done = not event.loops


@_applies(e.CountdownCancelled)
def _countdown_cancelled(table: Table, event: e.CountdownCancelled) -> None:
    countdown = table.countdowns.get(event.countdown)
    if countdown:
        countdown.done = True


@_applies(e.CreatureAdded)
def _creature_added(table: Table, event: e.CreatureAdded) -> None:
    table.creatures[event.who] = Creature(
        event.who, event.name, Kind(event.kind), event.sheet, block=event.block, owner=event.owner, secret=event.secret
    )
    _set_hidden(table, event.who, secret=event.secret, origin=event.origin)


@_applies(e.SecrecyChanged)
def _secrecy_changed(table: Table, event: e.SecrecyChanged) -> None:
    named = table.creatures.get(event.who) or table.countdowns.get(event.who)
    if named:
        named.secret = event.secret
    elif event.who in table.npcs:
        table.npcs = {**table.npcs, event.who: attrs.evolve(table.npcs[event.who], secret=event.secret)}
    _set_hidden(table, event.who, secret=event.secret)
    table.with_a_past = tuple(id for id in table.with_a_past if id != event.who)


@_applies(e.EncounterPlanned)
def _encounter_planned(table: Table, event: e.EncounterPlanned) -> None:
    planned = {**table.encounters, event.name.casefold(): event}
    table.encounters = {name: plan for name, plan in planned.items() if plan.foes}


@_applies(e.BlockLearned)
def _block_learned(table: Table, event: e.BlockLearned) -> None:
    table.blocks = {**table.blocks, event.name.casefold(): event}


@_applies(e.SheetChanged)
def _sheet_changed(table: Table, event: e.SheetChanged) -> None:
    creature = table.creatures.get(event.who)
    if creature:
        creature.sheet = edited(creature.sheet, event.sheet)


@_applies(e.PhaseChanged)
def _phase_changed(table: Table, event: e.PhaseChanged) -> None:
    creature = table.creatures.get(event.who)
    if creature:
        creature.name, creature.sheet = event.name, event.sheet


@_applies(e.StatusChanged)
def _status_changed(table: Table, event: e.StatusChanged) -> None:
    creature = table.creatures.get(event.who)
    if creature:
        creature.status = Status(event.status)


@_applies(e.AttendanceChanged)
def _attendance_changed(table: Table, event: e.AttendanceChanged) -> None:
    creature = table.creatures.get(event.who)
    if creature:
        creature.away = event.away


@_applies(e.Renamed)
def _renamed(table: Table, event: e.Renamed) -> None:
    table.renamed = {**table.renamed, event.who: event.name}
    named = table.creatures.get(event.who) or table.countdowns.get(event.who)
    if named:
        named.name = event.name
    elif event.who in table.npcs:
        table.npcs = {**table.npcs, event.who: attrs.evolve(table.npcs[event.who], name=event.name)}


@_applies(e.Removed)
def _removed(table: Table, event: e.Removed) -> None:
    if event.who in table.hidden:
        gone = table.hidden[event.who]._replace(name=table.name_of(event.who) or "", left_in=table.session)
        table.hidden = {**table.hidden, event.who: gone}
    table.creatures.pop(event.who, None)
    table.countdowns.pop(event.who, None)
    if table.holder == event.who:
        table.holder, table.ready = None, False


@_applies(e.LevelGained)
def _level_gained(table: Table, event: e.LevelGained) -> None:
    table.resting = table.resting or RestKind.LEVEL


@_applies(e.SessionNamed)
def _session_named(table: Table, event: e.SessionStarted | e.SessionNamed) -> None:
    table.session, table.session_title, table.session_secret = event.number, event.title, event.secret
    _veil(table, event.title)
    table.session_open = True
    table.session_implicit = False


@_applies(e.SessionStarted)
def _session_started(table: Table, event: e.SessionStarted) -> None:
    _session_named(table, event)
    table.session_implicit = event.implicit


@_applies(e.SessionEnded)
def _session_ended(table: Table, event: e.SessionEnded) -> None:
    table.session_open = table.session_implicit = False


@_applies(e.SceneEnded)
def _scene_ended(table: Table, event: e.SceneEnded | e.SceneStarted) -> None:
    table.scene = table.holder = None
    table.scene_spent = 0
    table.downtime = table.downtime if table.resting else None
    table.last_bought = ""
    table.reactions = ()


@_applies(e.SceneStarted)
def _scene_started(table: Table, event: e.SceneStarted) -> None:
    _scene_ended(table, event)
    table.scene = event
    _veil(table, event.title)


@_applies(e.FightStarted)
def _fight_started(table: Table, event: e.FightStarted) -> None:
    table.fighting = True
    _rest_ended(table, event)


@_applies(e.FightEnded)
def _fight_ended(table: Table, event: e.FightEnded) -> None:
    table.fighting = False


@_applies(e.RestEnded)
def _rest_ended(table: Table, event: e.Event) -> None:
    table.resting = table.downtime = None


@_applies(e.RestTaken)
def _rest_taken(table: Table, event: e.RestTaken) -> None:
    if event.kind == RestKind.NONE:
        _rest_ended(table, event)
        return
    table.resting = table.downtime = RestKind(event.kind)
    table.short_rests = table.short_rests + 1 if event.kind == RestKind.SHORT else 0


@_applies(e.SpotlightSwung)
def _spotlight_swung(table: Table, event: e.SpotlightSwung) -> None:
    table.gm_turn = table.free_move = event.to == Holder.GM
    table.holder = event.who
    table.ready = False
    table.spotlighted = ()


@_applies(e.MoveMade)
def _move_made(table: Table, event: e.MoveMade) -> None:
    table.free_move = False
    table.holder = event.foes[0] if event.foes else None
    table.ready = event.ready
    table.may_attack = False
    if table.last_bought == Cause.COMPLICATION:
        table.last_bought = ""
    if not event.continued:
        table.spotlighted += event.foes


@_applies(e.FeatureUsed)
def _feature_used(table: Table, event: e.FeatureUsed) -> None:
    if table.gm_turn and table.holder == event.who:
        table.may_attack = True


@_applies(e.Attacked)
def _attacked(table: Table, event: e.Attacked) -> None:
    table.resting = table.downtime = None
    table.may_attack = False


@_applies(e.EntryLearned)
def _entry_learned(table: Table, event: e.EntryLearned) -> None:
    shelf = {**table.library.get(event.kind, {}), event.name.casefold(): event}
    table.library = {**table.library, event.kind: shelf}


@_applies(e.ItemMoved)
def _item_moved(table: Table, event: e.ItemMoved) -> None:
    items = {(item.who, item.name.casefold(), item.secret): item for item in table.items}
    key = (event.who, event.name.casefold(), event.secret)
    held = items.get(key)
    if not held:
        _veil(table, event.name)
    items[key] = attrs.evolve(held, amount=held.amount + event.amount) if held else event
    table.items = tuple(item for item in items.values() if item.amount > 0)


@_applies(e.RuleSwitched)
def _rule_switched(table: Table, event: e.RuleSwitched) -> None:
    table.switches = {**table.switches, event.switch: event.value}


@_applies(e.NpcMet)
def _npc_met(table: Table, event: e.NpcMet) -> None:
    # A secret about somebody whom the party has met does not make a secret of the person.
    is_known = event.who in table.npcs and event.who not in table.hidden
    table.npcs = {**table.npcs, event.who: attrs.evolve(event, secret=False) if is_known else event}
    if event.who in table.hidden and not event.secret:
        table.with_a_past += (event.who,)
    _set_hidden(table, event.who, secret=event.secret and not is_known)


@_applies(e.ThreadOpened)
def _thread_opened(table: Table, event: e.ThreadOpened) -> None:
    table.threads = {**table.threads, str(event.thread): event}
    _veil(table, event.text)


@_applies(e.LeftUnsorted)
def _left_unsorted(table: Table, event: e.LeftUnsorted) -> None:
    table.unsorted = {**table.unsorted, str(event.number): event}


@_applies(e.ThreadResolved)
def _thread_resolved(table: Table, event: e.ThreadResolved) -> None:
    key = str(event.thread)
    thread = table.threads.get(key) or table.answered_in_secret.get(key)
    table.threads = {other: one for other, one in table.threads.items() if other != key}
    table.answered_in_secret = {other: one for other, one in table.answered_in_secret.items() if other != key}
    if thread and event.secret and not thread.secret:
        table.answered_in_secret[key] = thread


def evolve(table: Table, event: e.Event) -> None:
    """Changes the table in place, as the event says."""
    APPLY[type(event)](table, event)


def fold(table: Table, events: Iterable[e.Event]) -> Table:
    """Changes the table in place by each event in turn, and answers with it."""
    for event in events:
        APPLY[type(event)](table, event)
    return table
