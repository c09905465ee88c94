"""Phrases that summon, spotlight, change phase or start a countdown."""

import re

from dh_events.events.effects import Does, Effect, Whom
from dh_events.feature_text.grammar import (
    COUNT,
    DICE,
    NUMBER,
    amount_of,
)
from dh_events.feature_text.phrases.base import MatchedPhrase, counted, phrase

_BLOCK = r"(?P<block>(?-i:(?!Tier)[A-Z][\w-]+(?: (?:of |the )*[A-Z][\w-]+)*))"


@phrase(
    r"(?:summons?|grow|(?P<replaces>split them into)) "
    rf"(?:(?P<amount>{NUMBER})|a number of) {_BLOCK}(?: equal to (?P<count>{COUNT}))?"
    rf"(?![\w']| (?-i:[A-Z])|,? (?:and |or )?(?:{NUMBER}) (?-i:[A-Z])|, (?-i:[A-Z]))"
)
def _summon(said: MatchedPhrase) -> list[Effect]:
    replaces = (("replaces", 1),) if said["replaces"] else ()
    return [counted(Effect(Does.SUMMON, said["block"], amount_of(said["amount"]), modifiers=replaces), said)]


@phrase(
    rf"(?:summons?|introduce) (?P<amount>{NUMBER}) (?:Tier \d(?: or below)? "
    r"(?:Minions|adversaries)|[\w ,]+ or similar Tier \d \w+ adversary)"
)
def _summon_any(said: MatchedPhrase) -> list[Effect]:
    """The line chooses the stat block."""
    return [Effect(Does.SUMMON, "", amount_of(said["amount"]))]


@phrase(
    rf"summons? (?P<list>(?:{NUMBER} {_BLOCK.replace('?P<block>', '?:')}(?:,? (?P<join>and|or) |, )?){{2,4}})(?! of)"
)
def _summon_several(said: MatchedPhrase) -> list[Effect]:
    found = re.findall(rf"({NUMBER}) {_BLOCK}", said["list"])
    is_a_choice = " or " in said["list"]
    return [
        Effect(Does.SUMMON, block, amount_of(amount), option=block.casefold() if is_a_choice else "")
        for amount, block in found
    ]


@phrase(rf"replace them with the {_BLOCK}(?: and immediately spotlight them)?")
def _phase(said: MatchedPhrase) -> list[Effect]:
    return [Effect(Does.PHASE, said["block"])]


@phrase(
    r"(?:takes? the spotlight|(?:is|be) (?:immediately )?spotlighted)(?: again| a second time)?",
    r"(?:instead of spending a Fear to )?spotlight (?:SELF|(?P<new>both of them))(?! and)"
    r"(?: as an additional GM move instead of spending Fear)?",
    r"spotlight (?P<new>the (?-i:[A-Z]\w+(?: [A-Z]\w+)?s))",
)
def _own_spotlight(said: MatchedPhrase) -> list[Effect]:
    return [Effect(Does.SPOTLIGHT, "summoned" if said["new"] else "")]


@phrase(
    rf"spotlight (?:SELF and )?(?:up to )?(?:(?P<amount>{NUMBER})|all) (?:other )?"
    r"(?:allies|adversaries|Tier \d \w+ adversary|(?-i:[A-Z]\w+s))",
    rf"spotlight a number of other (?-i:[A-Z]\w+s) equal to {COUNT}"
    r"|the spotlight immediately shifts to one of the \w+ adversaries",
)
def _others_spotlight(said: MatchedPhrase) -> list[Effect]:
    others = Effect(Does.SPOTLIGHT, amount=amount_of(said["amount"]) if said["amount"] else "all", whom=Whom.CHOSEN)
    return [Effect(Does.SPOTLIGHT), others] if "SELF" in said.match[0] else [others]


@phrase(
    r"(?:activate an? |starting an? )?(?:(?P<kind>Progress|Consequence|Long-Term) )?Countdown \("
    rf"(?:(?P<loop>Loop|Decreasing|Increasing) )?(?P<amount>{DICE}|\d+)\)"
)
def _countdown(said: MatchedPhrase) -> list[Effect]:
    shift = {"loop": 0, "decreasing": -1, "increasing": 1}.get(said["loop"].casefold())
    loop = () if shift is None else (("loop", shift),)
    return [Effect(Does.COUNTDOWN, said["kind"].casefold(), amount_of(said["amount"]), modifiers=loop)]
