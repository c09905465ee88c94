"""Phrases that give a condition, or change a creature's numbers for a time."""

import re

from attrs import evolve

from dh_events.events.effects import Does, Effect, Whom
from dh_events.events.vocabulary import DUALITY_DIE
from dh_events.feature_text.grammar import (
    CONDITION,
    COUNT,
    THEIR,
    TRACK,
    TRAIT,
    TYPES,
    WHO,
    track_of,
    types_of,
)
from dh_events.feature_text.phrases.base import FOR_EACH, MatchedPhrase, Unread, counted, modifier, phrase
from dh_events.rules.sheets import TRAITS

_STATS = {
    r"Evasion": "evasion",
    r"Difficulty": "difficulty",
    r"Armor Score": "score",
    r"Severe (?:damage )?threshold": "severe",
    r"(?:damage )?thresholds": "thresholds",
    r"attack rolls?": "attack",
    r"damage rolls?|primary weapon damage": "damage",
    r"Spellcast Rolls?": "spellcast roll",
    r"Proficiency(?: for damage rolls| on a damage roll)?": "proficiency",
    r"(?:action )?rolls?|result": "roll",
    r"all (?:of SELF's )?character traits": " ".join(TRAITS),
    **{trait: trait for trait in TRAITS},
}
_STAT = "|".join(_STATS)


@phrase(
    rf"(?:(?:gains?|ha(?:s|ve)|gets?|giv(?:e|es|ing) (?P<who>{WHO})) )?(?:an? )?(?:permanent )?"
    rf"(?P<amount>[+-]\d+) (?:bonus |penalty )?to {THEIR}(?P<stat>{_STAT})"
    rf"(?: and (?P<stat2>Evasion))?{FOR_EACH}",
    rf"gain(?:s|ing)? a bonus to {THEIR}(?P<stat>{_STAT}) equal to (?P<count>{COUNT})",
    rf"add (?P<count>{COUNT}) to {THEIR}(?P<stat>{_STAT})",
    rf"add (?P<count>its result) as a bonus to {THEIR}(?P<stat>Evasion) against an incoming attack",
    rf"increase {THEIR}(?P<stat>{_STAT}) by (?:(?P<amount>\+?\d+)|(?P<count>{COUNT}))",
    rf"(?P<less>reducing) (?P<who>the target)'s (?P<stat>{_STAT}) by "
    rf"(?:a value equal to )?(?:(?P<amount>\d+)|(?P<count>{COUNT}))",
)
def _bonus(said: MatchedPhrase) -> list[Effect]:
    names = [
        name
        for words, name in _STATS.items()
        for stat in (said["stat"], said["stat2"])
        if re.fullmatch(words, stat, re.IGNORECASE)
    ]
    numbers = [number for name in names for number in (name.split() if "agility " in name else [name])]
    amount = int(said["amount"] or 1) * (-1 if said["less"] else 1)
    effect = evolve(modifier("", 0, said), modifiers=tuple((number, amount) for number in numbers))
    if re.search(
        r"\b(?:the|that|an?) (?:\w+ )?(?:roll|result)\b(?!s)", said.match[0].partition(" equal")[0], re.IGNORECASE
    ):
        effect = evolve(effect, until=("attack" if numbers[0] in ("attack", "damage") else "roll",))
    return [counted(effect, said)]


@phrase(
    rf"(?:ha(?:s|ve)|gains?) (?P<way>(?:dis)?advantage) on (?P<rolls>{THEIR}next (?:action )?roll|"
    r"(?:an|the) attack|SELF's attack roll|a roll|(?:all )?attack(?: roll)?s"
    r"|action rolls)(?=$|,| until| and | to | against )",
    r"make (?P<rolls>attack rolls|the attack) with (?P<way>(?:dis)?advantage)",
    r"(?:SELF's|(?P<who>the target)'s) (?P<rolls>next action)(?: roll)? has (?P<way>(?:dis)?advantage)",
)
def _advantage(said: MatchedPhrase) -> list[Effect]:
    rolls = said["rolls"].casefold()
    number = "attack advantage" if "attack" in rolls else "advantage"
    until = (
        ("act",) if "next" in rolls else ("attack" if "attack" in rolls else "roll",) if not rolls.endswith("s") else ()
    )
    return [evolve(modifier(number, -1 if said["way"].casefold().startswith("dis") else 1, said), until=until)]


@phrase(rf"can't (?:be|become) (?P<name>{CONDITION})(?: or (?P<name2>{CONDITION}))?")
def _ward(said: MatchedPhrase) -> list[Effect]:
    wards = tuple((f"ward {name.casefold()}", 1) for name in (said["name"], said["name2"]) if name)
    return [evolve(modifier("", 0, said), modifiers=wards)]


@phrase(rf"can't (?:mark an Armor Slot to reduce (?P<types>{TYPES})damage|use Armor Slots)")
def _no_armor(said: MatchedPhrase) -> list[Effect]:
    kinds = types_of(said["types"]).split() or ["phy", "mag"]
    return [evolve(modifier("", 0, said), modifiers=tuple((f"no armor {kind}", 1) for kind in kinds))]


@phrase(r"(?:Attacks they make while spotlighted in this way|their attacks) deal half damage")
def _weakened(said: MatchedPhrase) -> list[Effect]:
    return [
        Effect(Does.CONDITION, "weakened", whom=Whom.CHOSEN, until=("attack", "scene"), modifiers=(("half damage", 1),))
    ]


@phrase(
    r"(?:replace|use|roll|reduce) (?:a d(?P<sides>\d+) as )?(?:their|SELF's|(?P<who>the PCs)') "
    r"(?P<die>Hope|Fear) Die(?: (?:with|to) a d(?P<sides2>\d+))?"
    r"(?: while in this environment)?"
)
def _other_die(said: MatchedPhrase) -> list[Effect]:
    sides = said["sides"] or said["sides2"]
    if not sides:
        raise Unread
    effect = modifier(f"{said['die'].casefold()} die", int(sides) - DUALITY_DIE, said)
    return [evolve(effect, until=("roll",)) if said.match[0].startswith("roll", 1) else effect]


@phrase(r"gain a (?P<amount>[+-]\d) (?:bonus|penalty)$")
def _bare_bonus(said: MatchedPhrase) -> list[Effect]:
    return [evolve(modifier("roll", int(said["amount"]), said), until=("roll",))]


@phrase(r"gains? (?:an additional|one) (?P<track>Hit Point|Stress) slot")
def _slot(said: MatchedPhrase) -> list[Effect]:
    return [modifier(f"{track_of(said['track'])} slots", 1, said)]


@phrase(r"(?:magically )?transform into (?:a Beastform|a creature)")
def _transformed(said: MatchedPhrase) -> list[Effect]:
    return [
        Effect(Does.CONDITION, "beastform" if "Beastform" in said.match.string else said.feature, until=("cleared",))
    ]


@phrase(r"add their Evasion bonus to SELF's Evasion")
def _stated_evasion(said: MatchedPhrase) -> list[Effect]:
    return [evolve(modifier("evasion", 1, said), times="stated")]


@phrase(r"choose one trait to raise by \+(?P<amount>\d)")
def _chosen_trait(said: MatchedPhrase) -> list[Effect]:
    return [evolve(modifier(trait, int(said["amount"]), said), option=trait) for trait in TRAITS]


@phrase(rf"(?:ha(?:s|ve)|gains?) (?P<way>(?:dis)?advantage) on (?:future )?(?P<trait>{TRAIT}) Rolls")
def _advantage_with_a_trait(said: MatchedPhrase) -> list[Effect]:
    return [modifier(f"{said['trait'].casefold()} advantage", -1 if said["way"].startswith("dis") else 1, said)]


@phrase(r"their Evasion is halved")
def _half_evasion(said: MatchedPhrase) -> list[Effect]:
    return [modifier("half evasion", 1, said)]


@phrase(
    r"attack rolls against them are made with (?P<dis>dis)?advantage",
    r"all attacks against (?P<who>that creature) have advantage",
)
def _exposed(said: MatchedPhrase) -> list[Effect]:
    return [modifier("exposed", -1 if said["dis"] else 1, said)]


@phrase(r"the next time [^,]*, they must target SELF with an attack, which they make with disadvantage")
def _goaded(said: MatchedPhrase) -> list[Effect]:
    return [Effect(Does.CONDITION, whom=Whom.OTHER, until=("attack",), modifiers=(("attack advantage", -1),))]


_HOW_LONG = r"(?:(?:also|temporarily|permanently|instead|lit) )*"


@phrase(
    rf"(?:mak(?:e|es|ing)|leav(?:e|es|ing)) (?P<who>{WHO}|the attack's target) {_HOW_LONG}(?:SELF's )?"
    rf"(?P<name>{CONDITION})(?: and (?P<name2>{CONDITION}))?",
    rf"(?:is|are|be|becom(?:e|es|ing)|(?<=and )) ?{_HOW_LONG}(?P<name>{CONDITION})"
    rf"(?: and (?P<name2>{CONDITION}))?(?! (?:target|by this))",
)
def _condition(said: MatchedPhrase) -> list[Effect]:
    return [
        Effect(Does.CONDITION, name.casefold(), whom=said.touched) for name in (said["name"], said["name2"]) if name
    ]


@phrase(
    r"(?P<verb>restrain|(?<=[a-z,] )(?<! a )(?<! an )(?<!the )(?<!all )(?<!each )"
    rf"(?-i:[A-Z][a-z]{{2,}}?))(?:s|ing)? (?P<who>{WHO})"
)
def _condition_as_a_verb(said: MatchedPhrase) -> list[Effect]:
    verb = said["verb"].casefold()
    if re.fullmatch(TRACK + r"|\w+ed|vulnerable|hidden|rolls?|fear|hope|slots?|points?", verb, re.IGNORECASE) or said[
        "who"
    ] in (
        "SELF",
        "GM",
        "they",
    ):
        return []
    name = {"stun": "stunned", "dizzy": "dizzied"}.get(verb, verb.removesuffix("e") + "ed")
    return [Effect(Does.CONDITION, name, whom=said.touched)]


@phrase(rf"(?:is|are) no longer (?P<name>{CONDITION})", rf"clear the (?P<name>{CONDITION}) condition")
def _condition_ended(said: MatchedPhrase) -> list[Effect]:
    return [Effect(Does.END, said["name"].casefold(), whom=said.touched)]
