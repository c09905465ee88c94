"""Applies events. No rule runs here, so fixing a rule cannot change an old campaign."""

from collections.abc import Callable, Iterable
from typing import Any

import attrs

from dh_events import events as e
from dh_events.events.sheets import edited
from dh_events.state.table import Countdown, Creature, Table


def _told(table: Table, event: e.Event) -> None:
    """The event explains an action; others in it hold the changes."""


def _duality_rolled(table: Table, event: e.DualityRolled) -> None:
    if event.reaction:
        others = tuple(reaction for reaction in table.reactions if reaction[0] != event.who)
        table.reactions = (*others, (event.who, event.success, event.total, event.leader))
    else:
        table.reactions = ()
        table.holder = event.who
        table.resting = None
        table.last_bought = ""


def _fear_gained(table: Table, event: e.FearGained) -> None:
    table.fear += event.amount


def _fear_spent(table: Table, event: e.FearSpent) -> None:
    table.fear -= event.amount
    table.scene_spent += event.amount
    table.last_bought = event.cause if event.amount == 1 else ""


def _fear_set(table: Table, event: e.FearSet) -> None:
    table.fear += event.amount
    table.fear_started = True


def _track_changed(table: Table, event: e.TrackChanged) -> None:
    if creature := table.creatures.get(event.who):
        tracks = creature.tracks
        if value := tracks.get(event.track, 0) + event.amount:
            tracks[event.track] = value
        else:
            tracks.pop(event.track, None)


def _dice_held(table: Table, event: e.DiceHeld) -> None:
    if creature := table.creatures.get(event.who):
        held = [*creature.held, *((event.token, face) for face in event.gained)]
        for face in event.spent:
            if (event.token, face) in held:
                held.remove((event.token, face))
        creature.held = tuple(sorted(held))


def _others(creature: Creature, event: e.ConditionGained | e.ConditionEnded) -> tuple[e.ConditionGained, ...]:
    return tuple(found for found in creature.conditions if (found.name, found.source) != (event.name, event.source))


def _condition_gained(table: Table, event: e.ConditionGained) -> None:
    if creature := table.creatures.get(event.who):
        creature.conditions = (*_others(creature, event), event)


def _condition_ended(table: Table, event: e.ConditionEnded) -> None:
    if creature := table.creatures.get(event.who):
        creature.conditions = _others(creature, event)


def _countdown_started(table: Table, event: e.CountdownStarted) -> None:
    table.countdowns[event.countdown] = Countdown(
        event.countdown, event.name, event.kind, event.start, event.start,
        event.loop, event.each, event.secret, event.link, event.dice,
    )  # fmt: skip
    if partner := table.countdowns.get(event.link or ""):
        partner.link = event.countdown


def _countdown_ticked(table: Table, event: e.CountdownTicked) -> None:
    if countdown := table.countdowns.get(event.countdown):
        countdown.value += event.amount
        countdown.done = countdown.done and event.amount <= 0


def _countdown_fired(table: Table, event: e.CountdownFired) -> None:
    if countdown := table.countdowns.get(event.countdown):
        countdown.start += event.shift
        countdown.done = not event.loops


def _countdown_cancelled(table: Table, event: e.CountdownCancelled) -> None:
    if countdown := table.countdowns.get(event.countdown):
        countdown.done = True


def _creature_added(table: Table, event: e.CreatureAdded) -> None:
    table.creatures[event.who] = Creature(event.who, event.name, event.kind, event.sheet, event.block, event.owner)


def _block_learned(table: Table, event: e.BlockLearned) -> None:
    table.blocks = {**table.blocks, event.name.casefold(): event}


def _sheet_changed(table: Table, event: e.SheetChanged) -> None:
    if creature := table.creatures.get(event.who):
        creature.sheet = edited(creature.sheet, event.sheet)


def _phase_changed(table: Table, event: e.PhaseChanged) -> None:
    if creature := table.creatures.get(event.who):
        creature.name, creature.sheet = event.name, event.sheet


def _status_changed(table: Table, event: e.StatusChanged) -> None:
    if creature := table.creatures.get(event.who):
        creature.status = event.status


def _attendance_changed(table: Table, event: e.AttendanceChanged) -> None:
    if creature := table.creatures.get(event.who):
        creature.away = event.away


def _renamed(table: Table, event: e.Renamed) -> None:
    table.renamed = {**table.renamed, event.who: event.name}
    if named := table.creatures.get(event.who) or table.countdowns.get(event.who):
        named.name = event.name
    elif npc := table.npcs.get(event.who):
        table.npcs = {**table.npcs, event.who: attrs.evolve(npc, name=event.name)}


def _removed(table: Table, event: e.Removed) -> None:
    table.creatures.pop(event.who, None)
    table.countdowns.pop(event.who, None)
    if table.holder == event.who:
        table.holder, table.ready = None, False


def _level_gained(table: Table, event: e.LevelGained) -> None:
    table.resting = table.resting or "level"


def _session_named(table: Table, event: e.SessionStarted | e.SessionNamed) -> None:
    table.session, table.session_title, table.session_secret = event.number, event.title, event.secret
    table.session_open = True
    table.session_implicit = False


def _session_started(table: Table, event: e.SessionStarted) -> None:
    _session_named(table, event)
    table.session_implicit = event.implicit


def _session_ended(table: Table, event: e.SessionEnded) -> None:
    table.session_open = table.session_implicit = False


def _scene_ended(table: Table, event: e.SceneEnded | e.SceneStarted) -> None:
    table.scene = table.holder = None
    table.scene_spent = 0
    table.last_bought = ""
    table.reactions = ()


def _scene_started(table: Table, event: e.SceneStarted) -> None:
    _scene_ended(table, event)
    table.scene = event


def _rest_taken(table: Table, event: e.RestTaken) -> None:
    table.resting = None if event.kind == "none" else event.kind
    table.short_rests = {"short": table.short_rests + 1, "none": table.short_rests}.get(event.kind, 0)


def _spotlight_swung(table: Table, event: e.SpotlightSwung) -> None:
    table.gm_turn = table.free_move = event.to == "gm"
    table.holder = event.who
    table.ready = False
    table.spotlighted = ()


def _move_made(table: Table, event: e.MoveMade) -> None:
    table.free_move = False
    table.holder = event.foes[0] if event.foes else None
    table.ready = event.ready
    if table.last_bought == "complication":
        table.last_bought = ""
    if not event.continued:
        table.spotlighted += event.foes


def _rule_switched(table: Table, event: e.RuleSwitched) -> None:
    table.switches = {**table.switches, event.switch: event.value}


def _npc_met(table: Table, event: e.NpcMet) -> None:
    table.npcs = {**table.npcs, event.who: event}


def _thread_opened(table: Table, event: e.ThreadOpened) -> None:
    table.threads = {**table.threads, str(event.thread): event}


def _thread_resolved(table: Table, event: e.ThreadResolved) -> None:
    table.threads = {key: thread for key, thread in table.threads.items() if thread.thread != event.thread}


APPLY: dict[type[e.Event], Callable[[Table, Any], None]] = {
    e.Advanced: _told,
    e.Attacked: _told,
    e.AttendanceChanged: _attendance_changed,
    e.BlockLearned: _block_learned,
    e.ConditionEnded: _condition_ended,
    e.ConditionGained: _condition_gained,
    e.CountdownCancelled: _countdown_cancelled,
    e.CountdownFired: _countdown_fired,
    e.CountdownStarted: _countdown_started,
    e.CountdownTicked: _countdown_ticked,
    e.CreatureAdded: _creature_added,
    e.D20Rolled: _told,
    e.DamageTaken: _told,
    e.DeathMoveMade: _told,
    e.DiceHeld: _dice_held,
    e.DiceRolled: _told,
    e.DowntimeTaken: _told,
    e.DualityRolled: _duality_rolled,
    e.FearGained: _fear_gained,
    e.FearSet: _fear_set,
    e.FearSpent: _fear_spent,
    e.FeatureUsed: _told,
    e.FollowedUp: _told,
    e.HitLeftOpen: _told,
    e.LevelGained: _level_gained,
    e.MoveMade: _move_made,
    e.Noted: _told,
    e.NpcMet: _npc_met,
    e.Overruled: _told,
    e.PhaseChanged: _phase_changed,
    e.Removed: _removed,
    e.Renamed: _renamed,
    e.RestTaken: _rest_taken,
    e.RuleSwitched: _rule_switched,
    e.SceneEnded: _scene_ended,
    e.SceneStarted: _scene_started,
    e.SessionEnded: _session_ended,
    e.SessionNamed: _session_named,
    e.SessionStarted: _session_started,
    e.SheetChanged: _sheet_changed,
    e.SpotlightSwung: _spotlight_swung,
    e.StatusChanged: _status_changed,
    e.ThreadOpened: _thread_opened,
    e.ThreadResolved: _thread_resolved,
    e.TrackChanged: _track_changed,
}
TOLD = {kind for kind, apply in APPLY.items() if apply is _told}


def evolve(table: Table, event: e.Event) -> None:
    APPLY[type(event)](table, event)


def fold(table: Table, events: Iterable[e.Event]) -> Table:
    for event in events:
        APPLY[type(event)](table, event)
    return table
