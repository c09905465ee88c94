"""What begins and ends with sessions, scenes and rests."""

from collections.abc import Iterable

from dh_events import events as e
from dh_events.rules import pools, spotlight
from dh_events.rules.conditions import expire
from dh_events.rules.draft import Draft
from dh_events.rules.features import using as features
from dh_events.state import FEAR_CAP

WITHER = "token:wither"
TAG_TEAM = "tag team"
TENSIONS = {"incidental": (0, 1), "minor": (1, 3), "standard": (2, 4), "major": (4, 8), "climactic": (6, 12)}


def start_session(draft: Draft, started: e.SessionStarted) -> None:
    draft.emit(started)
    if not draft.table.fear_started:
        draft.emit(e.FearSet(min(len(draft.table.party), FEAR_CAP) - draft.table.fear, "start"))
    pools.refill_spotlight_tokens(draft)


def ensure_session(draft: Draft) -> None:
    if not draft.table.session_open:
        start_session(draft, e.SessionStarted(draft.table.session + 1, implicit=True))


def end_scene(draft: Draft, clears: Iterable[str]) -> None:
    """`clears` is fixed when the line is entered: worked out afresh, a correction would bring old foes back."""
    spotlight.end_gm_turn(draft, "scene")
    for id in clears:
        if id in draft.table.creatures or id in draft.table.countdowns:
            draft.emit(e.Removed(id, "scene"))
    for pc in draft.table.of_kind("pc"):
        if pc.status == "blazing":
            pools.set_status(draft, pc, "dead")
    lapse(draft, "scene")
    if draft.table.scene:
        draft.emit(e.SceneEnded())


def end_session(draft: Draft, clears: Iterable[str]) -> None:
    end_scene(draft, clears)
    lapse(draft, "session")
    for pc in draft.table.of_kind("pc"):
        pools.empty(draft, pc, TAG_TEAM, "refreshed")
        if withered := pc.value(WITHER):
            pools.empty(draft, pc, WITHER, "session end")
            pools.gain_fear(draft, withered, "Wither tokens", pc.id)
    draft.emit(e.SessionEnded())


def lapse(draft: Draft, *periods: str) -> None:
    for creature in draft.table.creatures.values():
        expire(draft, creature, *periods)
        features.refresh(draft, creature, *periods)
        for token in creature.sheet.tokens or ():
            if token.lapse in periods and (held := creature.value(pools.TOKEN + token.name)):
                pools.empty(draft, creature, pools.TOKEN + token.name, "lapsed")
                if token.into == "fear":
                    pools.gain_fear(draft, held, f"{token.name} tokens", creature.id)
                elif token.into:
                    pools.change(draft, creature, token.into, held, f"{token.name} tokens")
