"""Phrases that call for a roll, or change one."""

from dh_events.events.effects import Does, Effect, Whom
from dh_events.feature_text.grammar import (
    COUNT,
    RANGE,
    TRAIT,
    WHICH_ONES,
    WHO,
)
from dh_events.feature_text.phrases.base import MatchedPhrase, Unread, always, counted, phrase

_AGAINST = rf"(?: (?:against|on|at|targeting) (?:these targets|{WHO}){WHICH_ONES})?"


@phrase(
    r"(?:mak(?:e|es|ing)|perform) (?:an?|their) (?P<standard>standard |weapon )?(?:\w+ )?attack"
    rf"(?: roll)?(?P<adv> with advantage)?(?: {RANGE})?{_AGAINST}",
    rf"(?<=to )(?<!it to )attack {WHO}",
)
def _attack(said: MatchedPhrase) -> list[Effect]:
    if said.subject not in (None, Whom.SELF):
        raise Unread
    edge = (("advantage", 1),) if said["adv"] else ()
    return [Effect(Does.ATTACK, "standard" if said["standard"] else "", modifiers=edge)]


@phrase(
    rf"(?:(?P<or>succeeds? on)|makes?) an? (?:(?P<traits>(?:{TRAIT})"
    rf"(?: or (?:{TRAIT}))?) )?Reaction Roll(?: \((?P<vs>\d+)\))?"
    r"(?: with a Difficulty equal to the result of SELF's Spellcast Roll)?"
)
def _reaction(said: MatchedPhrase) -> list[Effect]:
    if said.subject in (None, Whom.SELF):
        trait = "spellcast" if "using SELF's Spellcast" in said.match.string else said["traits"].casefold()
        return [Effect(Does.ROLL, trait if " " not in trait else "", said["vs"], modifiers=(("reaction", 1),))]
    return [Effect(Does.REACT, said["traits"].casefold().replace(" or", ""), said["vs"], whom=said.touched)]


@phrase(rf"makes? an? (?P<trait>Spellcast|{TRAIT}) Roll(?: \((?P<vs>\d+)\))?{_AGAINST}")
def _action_roll(said: MatchedPhrase) -> list[Effect]:
    if said.subject not in (None, Whom.SELF):
        # Somebody else's action roll is a line of its own.
        return []
    return [Effect(Does.ROLL, said["trait"].casefold(), said["vs"])]


always(r"change the numerical result of that roll to a result of SELF's choice instead", Does.REROLL)
always(r"(?<=to )roll with Hope instead", Does.REROLL, what="hope")
always(r"make the roll be with Fear instead", Does.REROLL, what="fear")
always(
    r"reroll (?:either )?(?:SELF's|their|the|an) "
    r"(?:attack(?: or damage roll)?|Duality Dice|(?:Hope or )?Fear Die|dice)",
    Does.REROLL,
)
always(r"avoid the attack|cause an attack that succeeded against SELF to fail instead", Does.FOIL)
always(
    r"(?:target|use (?:that|the) (?:same roll|attack) against) "
    rf"(?:another|two additional|all other) \w+(?: {RANGE}(?: of the attack)?)?",
    Does.SPREAD,
)


@phrase(
    rf"roll (?:an? (?P<die>d\d+)|a number of (?P<die2>d\d+)s equal to (?P<count>{COUNT})(?! and place)"
    r"(?! trait)|(?P<spent>that many|that number of) (?P<die3>d\d+)s)"
)
def _chance(said: MatchedPhrase) -> list[Effect]:
    return [counted(Effect(Does.CHANCE, amount=f"1{said['die'] or said['die2'] or said['die3']}".lower()), said)]
