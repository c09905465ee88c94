"""Sentences whose trigger and effect cannot be told apart, and which are so read whole."""

import re
from collections.abc import Callable

from dh_events.events.effects import Clause, Does, Effect, Gate, Trigger, Whom
from dh_events.feature_text.grammar import CONDITION, DICE, RANGE, TRAIT, amount_of, pattern


def _raised_face(match: re.Match[str]) -> list[Clause]:
    return [Clause((Effect(Does.RAISE_FACE, match[1], match[2]),), Trigger.HITS)]


def _other_grip(match: re.Match[str]) -> list[Clause]:
    damage = Effect(Does.DAMAGE, amount=amount_of(match[2]), whom=Whom.OTHER, gate=Gate.SUCCESS)
    return [Clause((Effect(Does.ATTACK, match[1].casefold()), damage))]


def _doubled_against(match: re.Match[str]) -> list[Clause]:
    return [Clause((Effect(Does.DOUBLE),), Trigger.HITS, needs=match[0])]


def _doubled_for_allies(match: re.Match[str]) -> list[Clause]:
    return [Clause((Effect(Does.DOUBLE),), Trigger.ALLY_HITS, (f"under:{match[1].casefold()}",), needs=match[0])]


def _negated(match: re.Match[str]) -> list[Clause]:
    effects = (Effect(Does.PAY, "hope", amount_of(match[2])), Effect(Does.REDUCE, amount="all"))
    return [Clause(effects, Trigger.PARTY_HURT, ("attack",), needs=match[0], optional=True, uses=1, per=match[1])]


def _toll(match: re.Match[str]) -> list[Clause]:
    effect = Effect(Does.LOSE if match[2] == "spend" else Does.MARK, match[3].casefold(), "1", whom=Whom.OTHER)
    return [Clause((effect,), Trigger.PC_ROLLS, (f"under:{match[1].casefold()}",), needs=match[0])]


def _costly_spotlight(match: re.Match[str]) -> list[Clause]:
    return [Clause((Effect(Does.PAY, "fear", amount_of(match[1])),), Trigger.SPOTLIGHT)]


_IDIOMS: dict[str, Callable[[re.Match[str]], list[Clause]]] = {
    r"When SELF roll a (\d+) on a damage die, it deals (\d+) damage instead": _raised_face,
    rf"This weapon can also be used with these statistics\W+({TRAIT}), [\w ]+, ({DICE})": _other_grip,
    r"GM must spend (an?|\d) Fear to spotlight SELF": _costly_spotlight,
    r"SELF deals double damage to [^,]*": _doubled_against,
    rf"Creatures ({CONDITION}) by SELF take double damage from attacks by other adversaries": _doubled_for_allies,
    (
        r"Once per (long rest|rest|session), spend (an?|\d) Hope to negate the damage of an "
        rf"attack targeting SELF or an ally(?: {RANGE})?"
    ): _negated,
    rf"A target ({CONDITION}) by this feature must (spend|mark) a (Hope|Stress) to make an action roll": _toll,
    (
        rf"While ({CONDITION})(?: and \w+)?(?: in this way)?, (?:a|the) target must "
        r"(spend|mark) a (Hope|Stress) when they make an action roll"
    ): _toll,
}
_PATTERNS = [(pattern(words), build) for words, build in _IDIOMS.items()]


def clauses_of(words: str) -> list[Clause]:
    """The clauses of a sentence that is one of these, or else none."""
    return next((build(match) for said, build in _PATTERNS if (match := said.fullmatch(words))), [])
