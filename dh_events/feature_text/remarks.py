"""Sentences that only say more of an earlier effect: how long it lasts, what ticks it, or how its die behaves."""

import re
from collections.abc import Callable, Sequence

from attrs import evolve

from dh_events.events.effects import Does, Effect
from dh_events.feature_text.grammar import CONDITION, ends_of, pattern

_Change = Callable[[Effect, re.Match[str]], Effect]


def _is_token(effect: Effect) -> bool:
    return effect.does == Does.GAIN and effect.what.startswith("token:")


def _is_condition(effect: Effect) -> bool:
    return effect.does == Does.CONDITION


def _is_countdown(effect: Effect) -> bool:
    return effect.does == Does.COUNTDOWN


def _is_spread(effect: Effect) -> bool:
    return effect.does == Does.SPREAD


def _halved(effect: Effect, match: re.Match[str]) -> Effect:
    return evolve(effect, what="half")


def _lasts(effect: Effect, match: re.Match[str]) -> Effect:
    ends = [end for end in (*effect.until, *ends_of(match[0])) if end != "cleared"]
    return evolve(effect, until=tuple(dict.fromkeys(ends)) or ("cleared",))


def _lapses(effect: Effect, match: re.Match[str]) -> Effect:
    period = re.search(r"session|long rest|rest|scene", match[0])
    return evolve(effect, until=(period[0],)) if period else effect


def _ticks(effect: Effect, match: re.Match[str]) -> Effect:
    words = match[0].casefold()
    each = "fear" if "with fear" in words else "attack" if "makes an attack" in words else "roll"
    return evolve(effect, until=(each if each != "roll" or "action roll" in words else "tagged",))


def _with(*modifiers: Callable[[re.Match[str]], tuple[str, int]]) -> _Change:
    return lambda effect, match: evolve(effect, modifiers=(*effect.modifiers, *(one(match) for one in modifiers)))


def _as_it_is(effect: Effect, match: re.Match[str]) -> Effect:
    return effect


_REMARKS: list[tuple[str, Callable[[Effect], bool], _Change]] = [
    (
        r"(?:At the end of \w+ session|When SELF [\w ]*take a (?:long )?rest), clear all unspent [\w ]+",
        _is_token,
        _lapses,
    ),
    (r"At level 1, SELF's \w+ Die is a d(\d+)", _is_token, _with(lambda match: ("die", int(match[1])))),
    (
        r"At level (\d+), SELF's \w+ Die increases to a d(\d+)",
        _is_token,
        _with(lambda match: ("grows at", int(match[1])), lambda match: ("grown die", int(match[2]))),
    ),
    (
        r"After SELF make a damage roll that deals .*, increase the \w+ Die value by one",
        _is_token,
        _with(lambda match: ("rising", 1)),
    ),
    (r"When the die's value would exceed its maximum value or when the scene ends, .*", _is_token, _lapses),
    (r"When the die's value would exceed its maximum value or when the scene ends, .*", _is_condition, _lasts),
    # A line spends these with `plus`, `extra` or `cost`, and a rising one adds itself.
    (
        r"(?:A PC|SELF) can (?:spend|use) (?:their|any number of|a spent) (?:\w+ Di(?:c?e)|die's)\b.*",
        _is_token,
        _as_it_is,
    ),
    (r"SELF add the current value of the \w+ Die to SELF's damage roll", _is_token, _as_it_is),
    (
        r"SELF can (?:store|hold) a number of tokens equal to SELF's (\w+)(?: trait)?",
        _is_token,
        _with(lambda match: (f"most {match[1].casefold()}", 1)),
    ),
    (r"All additional adversaries SELF succeed against with this ability take half damage", _is_spread, _halved),
    (
        rf"Attacks made while {CONDITION} from this feature have advantage",
        _is_condition,
        _with(lambda match: ("attack advantage", 1)),
    ),
    (
        rf"An? {CONDITION} creature [^,]* and attack rolls against them are made with disadvantage",
        _is_condition,
        _with(lambda match: ("exposed", -1)),
    ),
    (r"(?:It|The countdown|This countdown) ticks down when .*", _is_countdown, _ticks),
    (
        rf"(?:(?:Otherwise, )?(?:This (?:bonus|effect|condition|spell)|{CONDITION}) "
        rf"(?:lasts|ends)|SELF remain {CONDITION}) (?:until|when) .*",
        _is_condition,
        _lasts,
    ),
    (r"(?:The|A) target can break free\b(?:(?! they (?:take|lose|must)).)*", _is_condition, _lasts),
    (r"(?:If|When) SELF takes \w+ damage, (?:the target is|all \w+ targets are) freed.*", _is_condition, _lasts),
]
_PATTERNS = [(pattern(words), concerns, change) for words, concerns, change in _REMARKS]


def apply(words: str, clauses: Sequence[list[Effect]]) -> bool:
    """Changes the effects that a remark is about. Answers whether the sentence was one."""
    is_a_remark = False
    for said, concerns, change in _PATTERNS:
        match = said.fullmatch(words)
        for effects in clauses if match else ():
            for at, effect in enumerate(effects):
                if match and concerns(effect):
                    effects[at], is_a_remark = change(effect, match), True
    return is_a_remark
