"""Every frame, in the order that they are tried, with the words that make each worth trying."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from dh_events.language.speech.clause import Clause
from dh_events.language.speech.frames import (
    amending,
    attacks,
    between_fights,
    conditions,
    countdowns,
    features,
    harm,
    rolls,
    setup,
    spotlight,
    teamwork,
    tracks,
    undoing,
)
from dh_events.language.speech.parts import Part


class Frame(NamedTuple):
    """`read` gives a clause's exact lines, or raises `NoReading`. It is tried if the clause has any of its `cues`."""

    read: Callable[[Clause], Sequence[Part]]
    cues: frozenset[str]
    ends_at_a_join: bool = False


def _frame(read: Callable[[Clause], Sequence[Part]], cues: str, *, ends_at_a_join: bool = False) -> Frame:
    return Frame(read, frozenset(cues.split()), ends_at_a_join)


FRAMES = (
    _frame(undoing.undo, "undo redo sorry nevermind last back happen", ends_at_a_join=True),
    _frame(amending.amend, "sorry no that last should mean not was set fix makeit", ends_at_a_join=True),
    _frame(rolls.verdict, "succeed fail hit miss pass works worked enough work"),
    _frame(between_fights.death_move, "avoid risk blaze"),
    _frame(between_fights.rest, "rest sr lr"),
    _frame(between_fights.advance, "advance take picks chooses"),
    _frame(between_fights.downtime, "prepare work tend wounds stress armor"),
    _frame(features.performance, "FEATURE"),
    _frame(features.use_of_an_item, "ITEM"),
    _frame(features.handing_over, "ITEM"),
    _frame(features.looting, "find", ends_at_a_join=True),
    _frame(harm.redirect, "shield take redirect"),
    _frame(harm.armor, "armor"),
    _frame(rolls.bonus, "roll"),
    _frame(attacks.attack, "attack strike hit miss crit dodge vs damage N FACES"),
    _frame(rolls.roll, "roll reroll react check crit N FACES succeed fail pass TRAIT spellcast"),
    _frame(setup.reveal, "reveal reveals revealed"),
    _frame(tracks.level, "TRACK"),
    _frame(tracks.change, "TRACK TOKEN heal"),
    _frame(harm.reduce, "reduce soak off"),
    _frame(harm.damage, "N damage"),
    _frame(harm.fall, "fall"),
    _frame(
        conditions.condition_ended,
        "CONDITION free hide unrestrained unhide unhides unhidden revealed reveals spotted seen",
    ),
    _frame(conditions.condition, "CONDITION AILMENT hide restrain"),
    _frame(harm.defeat, "die kill down out over fall drop end"),
    _frame(harm.departure, "flee leave gone run remove undo off"),
    _frame(countdowns.tick, "COUNTDOWN countdown"),
    _frame(countdowns.countdown_ended, "countdown"),
    _frame(countdowns.new_countdown, "countdown"),
    _frame(spotlight.spotlight, "spot spotlight use back over turn up next acts seize activate"),
    _frame(spotlight.move, "move"),
    _frame(spotlight.use, "FEATURE"),
    _frame(teamwork.assist, "help"),
    _frame(teamwork.tag_team, "tagteam"),
    _frame(teamwork.group_roll, "group"),
    _frame(between_fights.level_up, "levelup"),
    _frame(between_fights.boundary, "scene session fight"),
    _frame(between_fights.attendance, "away back return out"),
    _frame(setup.more_foes, "BLOCK"),
    _frame(setup.sheet_changed, "evasion difficulty thresholds proficiency"),
    _frame(setup.newcomer, "add new pc foe create arrive"),
    _frame(setup.rename, "rename call"),
)
