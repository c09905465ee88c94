"""Generates campaigns that look like real play: sessions of scenes, with fights, follow-ups and corrections."""

import random
from contextlib import suppress

from dh_events import NotUnderstood, Refused
from dh_events.application.entry import take
from dh_events.application.scribe import new_header
from dh_events.grammar.words import split
from dh_events.history.timeline import Timeline
from dh_events.rules.switches import DEFAULTS
from dh_events.state import Table
from dh_events.store import log

PCS = ("Isra", "Odo", "Wren", "Tam", "Hart")
STORIES = ("leaps the gap", "forces the gate", "talks the guard round", "reads the old map", "draws steel")
SESSION = 250


def _fight(rng, timeline):
    yield "foe add Knight x2 difficulty 13 hp 5 stress 2 thresholds 7/13 attack +2 damage 1d10+2"
    yield "foe add Eel x4 difficulty 8 minion 4 attack -1 damage 1"
    for _ in range(25):
        foes = [foe.name for foe in timeline.head.of_kind("foe") if not foe.gone]
        if not foes:
            return
        pc, foe = rng.choice(PCS), rng.choice(foes)
        attack = f"attack {pc} {foe} {rng.randint(8, 22)} {rng.choice(['hope', 'fear'])}"
        yield from [attack, f"damage {foe} {rng.randint(3, 14)}"] if rng.random() < 0.3 else [f"{attack} damage 8"]
        if timeline.head.gm_turn:
            yield f"attack {rng.choice(foes)} {pc} {rng.randint(6, 20)} damage {rng.randint(3, 12)}"
            yield from [f"armor {pc}"] * (rng.random() < 0.5)
    yield "remove " + " ".join(foe.name for foe in timeline.head.of_kind("foe"))


def _talk(rng):
    for _ in range(20):
        pc, story = rng.choice(PCS), f": {rng.choice(STORIES)}" * (rng.random() < 0.4)
        roll = f"roll {pc} {rng.randint(6, 22)} {rng.choice(['hope', 'fear'])} vs 13"
        yield rng.choice([roll, roll, f"{roll} exp +2", f"roll {pc} agility vs 12"]) + story
        yield rng.choice(["", "", "move: trouble", "spend 1 fear", f"mark {pc} 1 stress", "note: the bell rings"])


def lines(rng, timeline):
    yield from (f"pc add {pc} evasion 11 hp 7 thresholds 7/14 armor 3 agility +1 weapon agility d8+1" for pc in PCS)
    started = -SESSION
    while True:
        if timeline.last - started >= SESSION:
            started = timeline.last
            yield "session start: Onward"
        yield "scene standard: Somewhere new"
        for line in _fight(rng, timeline) if rng.random() < 0.5 else _talk(rng):
            yield line
            # About one line in thirty is corrected, and one correction in a hundred reaches sessions back.
            if (luck := rng.random()) < 0.035:
                back = max(timeline.last - rng.randint(1, 2_000 if luck < 0.00035 else 30), 8)
                yield rng.choice(
                    [
                        "undo",
                        f"amend {back} hope --keep all",
                        f"amend {back} fear --keep all",
                        f"undo {back} --keep all",
                    ]
                )
        yield from ("rest long", "clear party all hp", "clear party all stress", "clear party all armor")


def generate(path, records):
    random.seed(records)
    timeline = Timeline(Table(dict(DEFAULTS)))
    for line in filter(None, lines(random.Random(1), timeline)):
        with suppress(Refused, NotUnderstood):
            take(timeline, split(line))
        if timeline.last == records:
            break
    log.create(path, new_header("Bench", DEFAULTS), timeline.records)
    return timeline
