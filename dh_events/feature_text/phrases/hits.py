"""Phrases that deal damage, or change a hit."""

import re

from attrs import evolve

from dh_events.events.effects import Does, Effect, Whom
from dh_events.feature_text.grammar import (
    COUNT,
    DICE,
    NUMBER,
    THEIR,
    TYPES,
    WHICH_ONES,
    WHO,
    amount_of,
    types_of,
)
from dh_events.feature_text.phrases.base import FOR_EACH, MatchedPhrase, always, counted, modifier, phrase


@phrase(
    rf"deals? (?P<dice>{DICE}) {TYPES}damage instead of (?:their|its|SELF's) standard damage",
    r"use a (?P<dice>d\d+) as SELF's damage die",
)
def _other_dice(said: MatchedPhrase) -> list[Effect]:
    return [Effect(Does.REPLACE, amount=amount_of(said["dice"]))]


@phrase(
    rf"add (?:an? )?(?P<dice>{DICE}){FOR_EACH} to {THEIR}damage rolls?",
    rf"add a number of (?P<dice>d\d+)s equal to (?P<count>{COUNT}) to {THEIR}damage rolls?",
    rf"(?:deals?|(?P<taken>takes?)) an (?:extra|additional) (?P<dice>{DICE}|\d+) (?P<types>{TYPES})damage",
)
def _boost(said: MatchedPhrase) -> list[Effect]:
    dice, whom = re.sub("^d", "1d", amount_of(said["dice"])), said.touched if said["taken"] else Whom.SELF
    return [counted(Effect(Does.BOOST, types_of(said["types"]), dice, whom=whom), said)]


@phrase(
    rf"(?P<verb>deal(?:s|ing)?|tak(?:e|es|ing)) (?P<dice>{DICE}|\d+) (?P<types>{TYPES})damage(?: to (?P<who>{WHO})"
    rf"(?: SELF succeeded against)?{WHICH_ONES})?(?: using SELF's (?P<using>Proficiency|Spellcast trait))?{FOR_EACH}",
    rf"roll a number of (?P<die>d\d+)s equal to (?P<count>{COUNT}) and "
    rf"(?P<verb>deal) that much (?P<types>{TYPES})damage"
    rf"(?: to (?P<who>{WHO}))?",
)
def _damage(said: MatchedPhrase) -> list[Effect]:
    dice = amount_of(said["dice"] or f"1{said['die']}")
    if said["using"]:
        dice = ("(spellcast)" if "spell" in said["using"].casefold() else "") + dice.removeprefix("1")
    elif dice.startswith("d"):
        dice = f"1{dice}"
    is_taken = said["verb"].casefold().startswith("tak")
    whom = said.whom(said["who"]) if said["who"] else said.subject if is_taken and said.subject else Whom.OTHER
    return [counted(Effect(Does.DAMAGE, types_of(said["types"]), dice, whom=whom), said)]


@phrase(
    r"deal (?:SELF's attack's normal|SELF's standard attack|(?:the |SELF's )?weapon) damage"
    rf"(?: of one of SELF's active weapons)?(?: to {WHO})?(?! using)",
    rf"deal damage(?= and )|deal damage to {WHO} equal to SELF's primary weapon's damage",
)
def _own_damage(said: MatchedPhrase) -> list[Effect]:
    return [Effect(Does.DAMAGE, amount="weapon", whom=Whom.OTHER)]


@phrase(r"takes? half damage(?: instead)?", r"halve (?:the|that|the incoming|incoming) damage")
def _half(said: MatchedPhrase) -> list[Effect]:
    return [Effect(Does.HALVE)] if said.subject in (None, Whom.SELF) else [Effect(Does.HALF, whom=said.touched)]


@phrase(
    rf"reduces? (?:it|(?:the )?(?:incoming )?(?P<types>{TYPES})damage) by (?:(?P<amount>{DICE}|\d+)|(?P<count>{COUNT}))"
    r"(?: before applying it to SELF's damage thresholds)?"
)
def _reduce(said: MatchedPhrase) -> list[Effect]:
    return [counted(Effect(Does.REDUCE, types_of(said["types"]), amount_of(said["amount"])), said)]


@phrase(
    rf"reduces? the severity(?: of (?:the |an )?(?P<types>{TYPES})"
    rf"(?:damage|attack))? by (?P<amount>{NUMBER}) (?:additional )?"
    r"thresholds?(?P<in_all> instead of one)?(?: \([^)]*\))?"
)
def _soften(said: MatchedPhrase) -> list[Effect]:
    if said["in_all"]:
        return [modifier("armor steps", int(amount_of(said["amount"])) - 1, said)]
    return [Effect(Does.SOFTEN, types_of(said["types"]), amount_of(said["amount"]))]


@phrase(
    rf"(?:(?:is|are|become) )?(?P<how>resistant|immune) to (?P<types>all |{TYPES})damage",
    rf"ha(?:s|ve) (?P<how>resistance|immunity) to (?P<types>all |{TYPES})damage",
)
def _resistance(said: MatchedPhrase) -> list[Effect]:
    how = "resist" if said["how"].casefold().startswith("res") else "immune"
    kinds = types_of(said["types"]).split() or ["phy", "mag"]
    return [evolve(modifier("", 0, said), modifiers=tuple((f"{how} {kind}", 1) for kind in kinds))]


always(rf"(?:{THEIR}(?:standard )?attacks? )?deals? direct damage", Does.DIRECT)
always(
    r"double the result of SELF's damage roll|deals? double damage|all damage SELF deals to that creature is doubled",
    Does.DOUBLE,
)
always(r"add SELF's standard attack damage to the damage roll", Does.BOOST, amount="weapon")
always(r"Damage dealt by SELF's standard attack is considered both physical and magic", Does.RETYPE, what="phy mag")
always(
    r"never deal damage beneath a target's Major damage threshold(?: \([^)]*\))?",
    Does.INFLICT,
    what="least",
    amount="2",
)
always(r"(?:don't|doesn't) take Minor damage", Does.SOFTEN, what="minor", amount="1")
always(
    r"negate the damage of an attack targeting SELF(?! or)|(?:don't|doesn't) take (?:any )?damage",
    Does.REDUCE,
    amount="all",
)
always(r"make SELF the target of the attack instead|take the (?:damage|hit) instead", Does.SHIELD)
always(r"mark an additional Armor Slot", Does.ARMOR, amount="1")
always(r"roll an additional damage die and discard the lowest result", Does.BEST_DICE)
always(r"reroll (?:any number of SELF's damage dice[\w ]*|any 1s or 2s)", Does.REPLACE)
always(r"mark any number of Armor Slots", Does.ARMOR, amount="1", times="spent")
# What these say, the engine does in any case.
phrase(
    r"without (?:receiving its benefits|marking (?:a Stress|an Armor Slot))"
    r"(?: \([^)]*\))?|\(with no marked HP or Stress\)"
    r"|takes? no damage but|as usual"
)(lambda said: [])


@phrase(
    r"deal (?P<severity>Minor|Major|Severe) damage instead of (?:their|SELF's) standard damage",
    rf"force the target to mark a number of Hit Points equal to (?P<count>{COUNT}) instead of rolling for damage",
)
def _inflict(said: MatchedPhrase) -> list[Effect]:
    hp = {"major": "2", "severe": "3"}.get(said["severity"].casefold(), "1")
    return [counted(Effect(Does.INFLICT, amount=hp), said)]
