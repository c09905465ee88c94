"""Pairs of random games that differ only in their secrets: every name, number and word that is the GM's alone."""

import random
from datetime import UTC, datetime

from dh_events import Campaign, CampaignError

SECRETS = (
    {"foe": "Lurker", "spawn": "Grub", "lair": "Warren", "spy": "Vell", "clock": "Doom", "power": "Brood",
     "song": "Dirge", "curse": "Bewitched", "mark": "taint", "words": "the mayor did it", "n": 13, "many": 2},
    {"foe": "Banshee", "spawn": "Wisp", "lair": "Crypt", "spy": "Quorra", "clock": "Eclipse", "power": "Spawning",
     "song": "Keening", "curse": "Haunted", "mark": "rot", "words": "the well is poisoned", "n": 17, "many": 3},
)  # fmt: skip
SET_UP = """
pc add Isra evasion 12 hp 12 stress 12 thresholds 7/14 armor 6
pc add Odo evasion 9 hp 12 stress 12 thresholds 8/16 armor 6
foe add Warden difficulty 13 hp 9{n} thresholds 7/1{n} attack +{n}
foe add Rat x2 difficulty 9 minion 3
foe prepare {spawn} difficulty {n} hp {n}
foe add {foe} secret difficulty {n} hp 9{n} stress 9 thresholds {n}/40 attack +{many} relentless 9
environment add {lair} secret difficulty {n}
feature {foe} {power}: Spend a Fear to summon {many} {spawn}s.
feature {lair} {song}: Spend a Fear to activate the countdown ({n}). It ticks down when a PC rolls with Fear.
feature {foe} {song}: Spend a Fear to make a target mark a Stress and become {curse}.
npc {spy} secret: {words}
countdown add {clock} {n} secret
session start
set fear 10
"""
OPEN = """
roll isra 14 fear vs 12: forces the gate|roll odo 15 hope|attack isra warden 20 hope damage 5
attack warden odo hit damage 9
armor odo|armor isra|note: a bell rings|npc Maud: a reeve|foe add Rat|attack odo rat1 15 hope damage 15|scene: The ford
thread: who rang it?|loot isra: a key|gain 3 fear|gain 3 fear|spotlight players|undo|rest short fear 2|fight start
fight end
"""
HIDDEN = """
note secret: {words}|note {words} secret|note: {words} (secret)|clue private: {words}|thread secret: {words}
scene secret: {words}|scene: The {lair}|thread: where is the {foe}?|loot: the tooth of a {foe}|loot odo secret: a {mark}
note prep: {words}|npc {spy} prep: {words}|ruling: {words}|set fear 9: {words}|quote {spy}: {words}|note: {spy} watches
use {foe} {power}|use {lair} {song}|use {foe} {song} target isra|move {foe}: {words}|move: the {foe} creeps closer
attack {foe} isra hit damage 8|attack {foe} odo miss: the {foe} lunges|react {foe} {n}|roll {foe} {n} vs 3|tick {clock}
damage {foe} {n}|mark {foe} 1 stress|condition {foe} vulnerable|condition isra {curse} evasion -{many} secret
token odo {mark} d6 secret|gain isra {many} token {mark} secret|feature odo {power} secret: {words}
foe add Rat x{many} secret
companion add {spawn}ling for odo secret|pc add {spy}a secret|roll isra 15 hope vs {many}: reads the wall|remove {foe}
roll odo 12 fear secret: {words}|plan {lair} {spawn} x{many}|deploy {lair} secret|foe edit warden hp 8{n}
retell 13 secret: {words}
"""


def _choices(text):
    return text.strip().replace("\n", "|").split("|")


def twins(folder, seed, steps=40):
    """Two campaigns. A line that either would refuse is played in neither."""
    noon = datetime(2026, 3, 14, 12, tzinfo=UTC)
    paths = [folder / f"{side}{seed}" / "game.dhlog" for side in "ab"]
    games = [Campaign.create(path, "Twins", clock=lambda: noon, dice=lambda sides: 2) for path in paths]
    for game, secrets in zip(games, SECRETS, strict=True):
        game.run(SET_UP.format(**secrets))
    chance = random.Random(seed)
    for _ in range(steps):
        line = chance.choice(_choices(chance.choice([OPEN, HIDDEN])))
        lines = [line.format(**secrets) for secrets in SECRETS]
        try:
            previews = [game.do(text, preview=True) for game, text in zip(games, lines, strict=True)]
        except CampaignError:
            continue
        if not any(preview.conflicts for preview in previews):
            for game, text in zip(games, lines, strict=True):
                game.do(text)
    return games
