"""The phrases that say what happens, and the effects that each stands for. A new phrasing is one entry here."""

import re
from collections.abc import Callable, Sequence

from attrs import evolve, frozen

from dh_events.events.effects import Does, Effect, Gate, Whom
from dh_events.events.vocabulary import DUALITY_DIE
from dh_events.language.prose import grammar
from dh_events.language.prose.grammar import (
    CONDITION,
    COUNT,
    DICE,
    NUMBER,
    RANGE,
    THEIR,
    TRACK,
    TRAIT,
    TYPES,
    WHICH_ONES,
    WHO,
    amount_of,
    count_of,
    track_of,
    types_of,
)
from dh_events.rules.sheets import TRAITS


class Unread(Exception):
    """The words fit a phrase, but not in a way that has one sure meaning."""


@frozen
class Said:
    """A phrase's match, and what the sentence around it says.

    `subject` is who does it, or None for an order to the owner. `whom` gives who some other words stand for.
    """

    match: re.Match[str]
    subject: Whom | None
    is_choice: bool
    whom: Callable[[str], Whom]
    feature: str

    def __getitem__(self, group: str) -> str:
        return self.match.groupdict().get(group) or ""

    @property
    def touched(self) -> Whom:
        """The phrase's own object, or else its subject."""
        return self.whom(self["who"]) if self["who"] else self.subject or Whom.SELF


Build = Callable[[Said], Sequence[Effect]]
PHRASES: list[tuple[re.Pattern[str], Build]] = []


def _phrase(*patterns: str) -> Callable[[Build], Build]:
    def declare(build: Build) -> Build:
        PHRASES.extend((grammar.pattern(rf"(?<![\w'])(?:{words})(?![\w'])"), build) for words in patterns)
        return build

    return declare


def _always(words: str, does: Does, **fields: str) -> None:
    _phrase(words)(lambda said: [Effect(does, **fields)])  # type: ignore[arg-type]


def _counted(effect: Effect, said: Said) -> Effect:
    """An effect, multiplied by whatever count its phrase names."""
    if said["spent"]:
        return evolve(effect, times="spent")
    if said["held"]:
        return evolve(effect, times="tokens")
    if not said["count"]:
        return effect
    factor, times = count_of(said["count"])
    least: tuple[tuple[str, int], ...] = (("least", 1),) if "minimum" in said["count"] else ()
    least += (("highest", 1),) if "highest" in said["count"] else ()
    amount = effect.amount if factor == 1 else str(factor)
    return evolve(effect, amount=amount, times=times, modifiers=effect.modifiers + least)


_FOR_EACH = (
    r"(?:(?P<spent> for (?:each|every) (?:token|Stress|Hope) (?:spent|marked))|(?P<held> for each token on this card))?"
)
_AGAINST = rf"(?: (?:against|on|at|targeting) (?:these targets|{WHO}){WHICH_ONES})?"


@_phrase(
    rf"(?:mak(?:e|es|ing)|perform) (?:an?|their) (?P<standard>standard |weapon )?(?:\w+ )?attack(?: roll)?(?P<adv> with advantage)?(?: {RANGE})?{_AGAINST}",
    rf"(?<=to )(?<!it to )attack {WHO}",
)
def _attack(said: Said) -> list[Effect]:
    if said.subject not in (None, Whom.SELF):
        raise Unread
    edge = (("advantage", 1),) if said["adv"] else ()
    return [Effect(Does.ATTACK, "standard" if said["standard"] else "", modifiers=edge)]


@_phrase(
    rf"(?:(?P<or>succeeds? on)|makes?) an? (?:(?P<traits>(?:{TRAIT})(?: or (?:{TRAIT}))?) )?Reaction Roll(?: \((?P<vs>\d+)\))?"
    r"(?: with a Difficulty equal to the result of SELF's Spellcast Roll)?"
)
def _reaction(said: Said) -> list[Effect]:
    if said.subject in (None, Whom.SELF):
        raise Unread
    return [Effect(Does.REACT, said["traits"].casefold().replace(" or", ""), said["vs"], whom=said.touched)]


@_phrase(rf"makes? an? (?P<trait>Spellcast|{TRAIT}) Roll(?: \((?P<vs>\d+)\))?{_AGAINST}")
def _action_roll(said: Said) -> list[Effect]:
    if said.subject not in (None, Whom.SELF):
        # Somebody else's action roll is a line of its own.
        return []
    return [Effect(Does.ROLL, said["trait"].casefold(), said["vs"])]


@_phrase(
    rf"deals? (?P<dice>{DICE}) {TYPES}damage instead of (?:their|its|SELF's) standard damage",
    r"use a (?P<dice>d\d+) as SELF's damage die",
)
def _other_dice(said: Said) -> list[Effect]:
    return [Effect(Does.REPLACE, amount=amount_of(said["dice"]))]


@_phrase(
    rf"add (?:an? )?(?P<dice>{DICE}){_FOR_EACH} to {THEIR}damage rolls?",
    rf"add a number of (?P<dice>d\d+)s equal to (?P<count>{COUNT}) to {THEIR}damage rolls?",
    rf"(?:deals?|(?P<taken>takes?)) an (?:extra|additional) (?P<dice>{DICE}|\d+) (?P<types>{TYPES})damage",
)
def _boost(said: Said) -> list[Effect]:
    dice, whom = re.sub("^d", "1d", amount_of(said["dice"])), said.touched if said["taken"] else Whom.SELF
    return [_counted(Effect(Does.BOOST, types_of(said["types"]), dice, whom=whom), said)]


@_phrase(
    rf"(?P<verb>deal(?:s|ing)?|tak(?:e|es|ing)) (?P<dice>{DICE}|\d+) (?P<types>{TYPES})damage(?: to (?P<who>{WHO})"
    rf"(?: SELF succeeded against)?{WHICH_ONES})?(?: using SELF's (?P<using>Proficiency|Spellcast trait))?{_FOR_EACH}",
    rf"roll a number of (?P<die>d\d+)s equal to (?P<count>{COUNT}) and (?P<verb>deal) that much (?P<types>{TYPES})damage"
    rf"(?: to (?P<who>{WHO}))?",
)
def _damage(said: Said) -> list[Effect]:
    dice = amount_of(said["dice"] or f"1{said['die']}")
    if said["using"]:
        dice = ("(spellcast)" if "spell" in said["using"].casefold() else "") + dice.removeprefix("1")
    elif dice.startswith("d"):
        dice = f"1{dice}"
    is_taken = said["verb"].casefold().startswith("tak")
    whom = said.whom(said["who"]) if said["who"] else said.subject if is_taken and said.subject else Whom.OTHER
    return [_counted(Effect(Does.DAMAGE, types_of(said["types"]), dice, whom=whom), said)]


@_phrase(
    rf"deal (?:SELF's attack's normal|SELF's standard attack|(?:the |SELF's )?weapon) damage(?: of one of SELF's active weapons)?(?: to {WHO})?(?! using)",
    rf"deal damage(?= and )|deal damage to {WHO} equal to SELF's primary weapon's damage",
)
def _own_damage(said: Said) -> list[Effect]:
    return [Effect(Does.DAMAGE, amount="weapon", whom=Whom.OTHER)]


@_phrase(r"takes? half damage(?: instead)?")
def _half(said: Said) -> list[Effect]:
    return [Effect(Does.HALVE)] if said.subject in (None, Whom.SELF) else [Effect(Does.HALF, whom=said.touched)]


@_phrase(
    rf"reduces? (?:it|(?:the )?(?:incoming )?(?P<types>{TYPES})damage) by (?:(?P<amount>{DICE}|\d+)|(?P<count>{COUNT}))"
    r"(?: before applying it to SELF's damage thresholds)?"
)
def _reduce(said: Said) -> list[Effect]:
    return [_counted(Effect(Does.REDUCE, types_of(said["types"]), amount_of(said["amount"])), said)]


@_phrase(
    rf"reduces? the severity(?: of (?:the |an )?(?P<types>{TYPES})(?:damage|attack))? by (?P<amount>{NUMBER}) (?:additional )?"
    r"thresholds?(?P<in_all> instead of one)?(?: \([^)]*\))?"
)
def _soften(said: Said) -> list[Effect]:
    if said["in_all"]:
        return [_modifier("armor steps", int(amount_of(said["amount"])) - 1, said)]
    return [Effect(Does.SOFTEN, types_of(said["types"]), amount_of(said["amount"]))]


@_phrase(
    rf"(?:(?:is|are|become) )?(?P<how>resistant|immune) to (?P<types>all |{TYPES})damage",
    rf"ha(?:s|ve) (?P<how>resistance|immunity) to (?P<types>all |{TYPES})damage",
)
def _resistance(said: Said) -> list[Effect]:
    how = "resist" if said["how"].casefold().startswith("res") else "immune"
    kinds = types_of(said["types"]).split() or ["phy", "mag"]
    return [evolve(_modifier("", 0, said), modifiers=tuple((f"{how} {kind}", 1) for kind in kinds))]


_always(rf"(?:{THEIR}(?:standard )?attacks? )?deals? direct damage", Does.DIRECT)
_always(
    r"double the result of SELF's damage roll|deals? double damage|all damage SELF deals to that creature is doubled",
    Does.DOUBLE,
)
_always(r"add SELF's standard attack damage to the damage roll", Does.BOOST, amount="weapon")
_always(r"change the numerical result of that roll to a result of SELF's choice instead", Does.REROLL)
_always(r"(?<=to )roll with Hope instead", Does.REROLL, what="hope")
_always(
    r"never deal damage beneath a target's Major damage threshold(?: \([^)]*\))?",
    Does.INFLICT,
    what="least",
    amount="2",
)
_always(r"(?:don't|doesn't) take Minor damage", Does.SOFTEN, what="minor", amount="1")
_always(
    r"negate the damage of an attack targeting SELF(?! or)|(?:don't|doesn't) take (?:any )?damage",
    Does.REDUCE,
    amount="all",
)
_always(r"make SELF the target of the attack instead|take the (?:damage|hit) instead", Does.SHIELD)
_always(r"mark an additional Armor Slot", Does.ARMOR, amount="1")
_always(r"roll an additional damage die and discard the lowest result", Does.BEST_DICE)
_always(r"reroll (?:any number of SELF's damage dice[\w ]*|any 1s or 2s)", Does.REPLACE)
_always(
    r"reroll (?:either )?(?:SELF's|their|the|an) (?:attack(?: or damage roll)?|Duality Dice|(?:Hope or )?Fear Die|dice)",
    Does.REROLL,
)
_always(r"avoid the attack|cause an attack that succeeded against SELF to fail instead", Does.FOIL)
_always(r"place this card in SELF's vault", Does.VAULT)
_always(
    rf"(?:target|use (?:that|the) (?:same roll|attack) against) (?:another|two additional|all other) \w+(?: {RANGE}(?: of the attack)?)?",
    Does.SPREAD,
)
# What these say, the engine does in any case.
_phrase(
    r"without (?:receiving its benefits|marking (?:a Stress|an Armor Slot))(?: \([^)]*\))?|\(with no marked HP or Stress\)"
    r"|takes? no damage but|as usual"
)(lambda said: [])


@_phrase(
    rf"roll (?:an? (?P<die>d\d+)|a number of (?P<die2>d\d+)s equal to (?P<count>{COUNT})(?! and place)(?! trait)|(?P<spent>that many|that number of) (?P<die3>d\d+)s)"
)
def _chance(said: Said) -> list[Effect]:
    return [_counted(Effect(Does.CHANCE, amount=f"1{said['die'] or said['die2'] or said['die3']}".lower()), said)]


_AMOUNT = (
    rf"(?:(?P<amount>{NUMBER})(?P<more> or more)?|(?P<any>any number of|up to \d)|(?P<all>all)(?: unspent| marked)?|(?P<same>that many|the same number of)|a number of|(?=\w+ equal))"
    rf"(?: additional| extra)? ?(?P<track>{TRACK})(?: (?:on|from) this card)?(?: equal to (?P<count>{COUNT}))?"
)
_SECOND = rf"(?:,? (?P<join>and|or) (?P<amount2>{NUMBER}) (?P<track2>{TRACK}))?"


@_phrase(
    rf"(?P<verb>spend|mark|clear|gain|los|place|remov|earn)(?:s|e|es|ing)? {_AMOUNT}{_SECOND}(?: (?:on|from) this card| from GM's Fear Pool)?"
    rf"(?: on (?P<who>{WHO}))?(?P<per_pc> per PC(?: in the party)?)?(?P<wished> for each (?:creature|one SELF wish))?{_FOR_EACH}(?P<each> for each(?: target (?:who|that) (?P<which>fail|mark)\w*(?: HP)?(?: from this attack)?)?(?=$|[,.]))?"
)
def _track(said: Said) -> list[Effect]:
    verb, track = said["verb"].casefold(), track_of(said["track"])
    does = {"los": Does.LOSE, "remov": Does.LOSE, "place": Does.GAIN, "earn": Does.GAIN, "spend": Does.PAY}.get(
        verb
    ) or Does(verb)
    is_the_owners = said.subject in (None, Whom.SELF) and not said["who"]
    if does == Does.MARK and is_the_owners and (said.is_choice or said.subject is None):
        does = Does.PAY
    if does == Does.PAY and not is_the_owners:
        does = Does.LOSE
    if does == Does.CLEAR and track == "token":
        does = Does.LOSE
    if (does == Does.GAIN and track in ("hp", "stress", "armor")) or (
        said.match[0].count("number of") and not (said["count"] or said["any"])
    ):
        raise Unread
    effect = Effect(does, amount="all" if said["all"] else amount_of(said["amount"]), whom=said.touched)
    if said["per_pc"]:
        effect = evolve(effect, times="pcs")
    elif said["any"] or said["more"] or said["wished"]:
        if does != Does.PAY:
            raise Unread
        effect = evolve(effect, amount="1", times="spent")
    elif said["same"]:
        effect = evolve(effect, times="last")
    elif said["each"]:
        gate = {"fail": Gate.FAILED, "mark": Gate.WOUNDED}.get(said["which"].casefold(), Gate.ALWAYS)
        effect = evolve(effect, times="each", gate=gate)
    effect = _counted(effect, said)
    token = f"token:{said.feature}"
    effects = [evolve(effect, what=token if track == "token" else track)]
    if said["join"]:
        effects.append(evolve(effect, what=track_of(said["track2"]), amount=amount_of(said["amount2"])))
    return [evolve(one, option=one.what) for one in effects] if said["join"] == "or" else effects


@_phrase(r"give (?P<who>SELF and each of SELF's allies) an? (?P<name>\w+) Die", r"gain an? (?P<name>\w+) Die")
def _class_die(said: Said) -> list[Effect]:
    return [Effect(Does.GAIN, f"token:{said['name'].casefold()}", "1", whom=said.touched, modifiers=(("refilled", 1),))]


@_phrase(rf"roll a number of d(?P<sides>\d+)s equal to (?P<count>{COUNT}) and place them on SELF's character sheet")
def _held_dice(said: Said) -> list[Effect]:
    name = said.feature.removesuffix(" dice")
    return [
        _counted(Effect(Does.GAIN, f"token:{name}", "1", modifiers=(("die", int(said["sides"])), ("held", 1))), said)
    ]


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


def _modifier(number: str, amount: int, said: Said) -> Effect:
    """A condition that has yet to get its name."""
    return Effect(Does.CONDITION, whom=said.touched, modifiers=((number, amount),))


@_phrase(
    rf"(?:(?:gains?|ha(?:s|ve)|gets?|giv(?:e|es|ing) (?P<who>{WHO})) )?(?:an? )?(?:permanent )?(?P<amount>[+-]\d+) (?:bonus |penalty )?to {THEIR}(?P<stat>{_STAT})"
    rf"(?: and (?P<stat2>Evasion))?{_FOR_EACH}",
    rf"gains? a bonus to {THEIR}(?P<stat>{_STAT}) equal to (?P<count>{COUNT})",
    rf"add (?P<count>{COUNT}) to {THEIR}(?P<stat>{_STAT})",
    rf"add (?P<count>its result) as a bonus to {THEIR}(?P<stat>Evasion) against an incoming attack",
    rf"increase {THEIR}(?P<stat>{_STAT}) by (?:(?P<amount>\+?\d+)|(?P<count>{COUNT}))",
    rf"(?P<less>reducing) (?P<who>the target)'s (?P<stat>{_STAT}) by (?:a value equal to )?(?:(?P<amount>\d+)|(?P<count>{COUNT}))",
)
def _bonus(said: Said) -> list[Effect]:
    names = [
        name
        for words, name in _STATS.items()
        for stat in (said["stat"], said["stat2"])
        if re.fullmatch(words, stat, re.IGNORECASE)
    ]
    numbers = [number for name in names for number in (name.split() if "agility " in name else [name])]
    amount = int(said["amount"] or 1) * (-1 if said["less"] else 1)
    effect = evolve(_modifier("", 0, said), modifiers=tuple((number, amount) for number in numbers))
    if re.search(
        r"\b(?:the|that|an?) (?:\w+ )?(?:roll|result)\b(?!s)", said.match[0].partition(" equal")[0], re.IGNORECASE
    ):
        effect = evolve(effect, until=("attack" if numbers[0] in ("attack", "damage") else "roll",))
    return [_counted(effect, said)]


@_phrase(
    rf"(?:ha(?:s|ve)|gains?) (?P<way>(?:dis)?advantage) on (?P<rolls>{THEIR}next (?:action )?roll|an attack|(?:all )?attack(?: roll)?s|action rolls)(?=$|,| until| and | to )",
    r"(?:SELF's|(?P<who>the target)'s) (?P<rolls>next action)(?: roll)? has (?P<way>(?:dis)?advantage)",
)
def _advantage(said: Said) -> list[Effect]:
    rolls = said["rolls"].casefold()
    number = "attack advantage" if "attack" in rolls else "advantage"
    until = ("act",) if "next" in rolls else ("attack",) if rolls == "an attack" else ()
    return [evolve(_modifier(number, -1 if said["way"].casefold().startswith("dis") else 1, said), until=until)]


@_phrase(rf"can't (?:be|become) (?P<name>{CONDITION})(?: or (?P<name2>{CONDITION}))?")
def _ward(said: Said) -> list[Effect]:
    wards = tuple((f"ward {name.casefold()}", 1) for name in (said["name"], said["name2"]) if name)
    return [evolve(_modifier("", 0, said), modifiers=wards)]


@_phrase(rf"can't (?:mark an Armor Slot to reduce (?P<types>{TYPES})damage|use Armor Slots)")
def _no_armor(said: Said) -> list[Effect]:
    kinds = types_of(said["types"]).split() or ["phy", "mag"]
    return [evolve(_modifier("", 0, said), modifiers=tuple((f"no armor {kind}", 1) for kind in kinds))]


@_phrase(r"(?:Attacks they make while spotlighted in this way|their attacks) deal half damage")
def _weakened(said: Said) -> list[Effect]:
    return [
        Effect(Does.CONDITION, "weakened", whom=Whom.CHOSEN, until=("attack", "scene"), modifiers=(("half damage", 1),))
    ]


@_phrase(
    r"(?:replace|use|roll|reduce) (?:a d(?P<sides>\d+) as )?(?:their|SELF's|(?P<who>the PCs)') (?P<die>Hope|Fear) Die(?: (?:with|to) a d(?P<sides2>\d+))?"
    r"(?: while in this environment)?"
)
def _other_die(said: Said) -> list[Effect]:
    sides = said["sides"] or said["sides2"]
    if not sides:
        raise Unread
    effect = _modifier(f"{said['die'].casefold()} die", int(sides) - DUALITY_DIE, said)
    return [evolve(effect, until=("roll",)) if said.match[0].startswith("roll") else effect]


@_phrase(r"gain a (?P<amount>[+-]\d) (?:bonus|penalty)$")
def _bare_bonus(said: Said) -> list[Effect]:
    return [evolve(_modifier("roll", int(said["amount"]), said), until=("roll",))]


@_phrase(r"gains? (?:an additional|one) (?P<track>Hit Point|Stress) slot")
def _slot(said: Said) -> list[Effect]:
    return [_modifier(f"{track_of(said['track'])} slots", 1, said)]


@_phrase(r"their Evasion is halved")
def _half_evasion(said: Said) -> list[Effect]:
    return [_modifier("half evasion", 1, said)]


@_phrase(r"attack rolls against them are made with (?P<dis>dis)?advantage")
def _exposed(said: Said) -> list[Effect]:
    return [_modifier("exposed", -1 if said["dis"] else 1, said)]


@_phrase(r"the next time [^,]*, they must target SELF with an attack, which they make with disadvantage")
def _goaded(said: Said) -> list[Effect]:
    return [Effect(Does.CONDITION, whom=Whom.OTHER, until=("attack",), modifiers=(("attack advantage", -1),))]


@_phrase(
    r"deal (?P<severity>Minor|Major|Severe) damage instead of (?:their|SELF's) standard damage",
    rf"force the target to mark a number of Hit Points equal to (?P<count>{COUNT}) instead of rolling for damage",
)
def _inflict(said: Said) -> list[Effect]:
    hp = {"major": "2", "severe": "3"}.get(said["severity"].casefold(), "1")
    return [_counted(Effect(Does.INFLICT, amount=hp), said)]


@_phrase(rf"replenish this card with tokens \(up to (?P<count>{COUNT})\)")
def _replenish(said: Said) -> list[Effect]:
    return [_counted(Effect(Does.GAIN, f"token:{said.feature}", "1", modifiers=(("refilled", 1),)), said)]


_HOW_LONG = r"(?:(?:also|temporarily|permanently|instead|lit) )*"


@_phrase(
    rf"(?:mak(?:e|es|ing)|leav(?:e|es|ing)) (?P<who>{WHO}|the attack's target) {_HOW_LONG}(?:SELF's )?(?P<name>{CONDITION})(?: and (?P<name2>{CONDITION}))?",
    rf"(?:is|are|be|becom(?:e|es|ing)|(?<=and )) ?{_HOW_LONG}(?P<name>{CONDITION})(?: and (?P<name2>{CONDITION}))?(?! (?:target|by this))",
)
def _condition(said: Said) -> list[Effect]:
    return [
        Effect(Does.CONDITION, name.casefold(), whom=said.touched) for name in (said["name"], said["name2"]) if name
    ]


@_phrase(
    rf"(?P<verb>restrain|(?<=[a-z,] )(?<! a )(?<! an )(?<!the )(?<!all )(?<!each )(?-i:[A-Z][a-z]{{2,}}?))(?:s|ing)? (?P<who>{WHO})"
)
def _condition_as_a_verb(said: Said) -> list[Effect]:
    verb = said["verb"].casefold()
    if re.fullmatch(TRACK + "|rolls?|fear|hope|slots?|points?", verb, re.IGNORECASE) or said["who"] in (
        "SELF",
        "GM",
        "they",
    ):
        return []
    name = {"stun": "stunned", "dizzy": "dizzied"}.get(verb, verb.removesuffix("e") + "ed")
    return [Effect(Does.CONDITION, name, whom=said.touched)]


@_phrase(rf"(?:is|are) no longer (?P<name>{CONDITION})", rf"clear the (?P<name>{CONDITION}) condition")
def _condition_ended(said: Said) -> list[Effect]:
    return [Effect(Does.END, said["name"].casefold(), whom=said.touched)]


_BLOCK = r"(?P<block>(?-i:(?!Tier)[A-Z][\w-]+(?: (?:of |the )*[A-Z][\w-]+)*))"


@_phrase(
    rf"(?:summons?|grow|(?P<replaces>split them into)) (?:(?P<amount>{NUMBER})|a number of) {_BLOCK}(?: equal to (?P<count>{COUNT}))?"
    rf"(?![\w']| (?-i:[A-Z])|,? (?:and |or )?(?:{NUMBER}) (?-i:[A-Z]))"
)
def _summon(said: Said) -> list[Effect]:
    replaces = (("replaces", 1),) if said["replaces"] else ()
    return [_counted(Effect(Does.SUMMON, said["block"], amount_of(said["amount"]), modifiers=replaces), said)]


@_phrase(
    rf"(?:summons?|introduce) (?P<amount>{NUMBER}) (?:Tier \d(?: or below)? (?:Minions|adversaries)|[\w ,]+ or similar Tier \d \w+ adversary)"
)
def _summon_any(said: Said) -> list[Effect]:
    """The line chooses the stat block."""
    return [Effect(Does.SUMMON, "", amount_of(said["amount"]))]


@_phrase(
    rf"summons? (?P<list>(?:{NUMBER} {_BLOCK.replace('?P<block>', '?:')}(?:,? (?P<join>and|or) |, )?){{2,4}})(?! of)"
)
def _summon_several(said: Said) -> list[Effect]:
    found = re.findall(rf"({NUMBER}) {_BLOCK}", said["list"])
    is_a_choice = " or " in said["list"]
    return [
        Effect(Does.SUMMON, block, amount_of(amount), option=block.casefold() if is_a_choice else "")
        for amount, block in found
    ]


@_phrase(rf"replace them with the {_BLOCK}(?: and immediately spotlight them)?")
def _phase(said: Said) -> list[Effect]:
    return [Effect(Does.PHASE, said["block"])]


@_phrase(
    r"(?:takes? the spotlight|(?:is|be) (?:immediately )?spotlighted)(?: again| a second time)?",
    r"(?:instead of spending a Fear to )?spotlight (?:SELF|(?P<new>both of them))(?! and)(?: as an additional GM move instead of spending Fear)?",
    r"spotlight (?P<new>the (?-i:[A-Z]\w+(?: [A-Z]\w+)?s))",
)
def _own_spotlight(said: Said) -> list[Effect]:
    return [Effect(Does.SPOTLIGHT, "summoned" if said["new"] else "")]


@_phrase(
    rf"spotlight (?:SELF and )?(?:up to )?(?:(?P<amount>{NUMBER})|all) (?:other )?(?:allies|adversaries|Tier \d \w+ adversary|(?-i:[A-Z]\w+s))",
    rf"spotlight a number of other (?-i:[A-Z]\w+s) equal to {COUNT}|the spotlight immediately shifts to one of the \w+ adversaries",
)
def _others_spotlight(said: Said) -> list[Effect]:
    others = Effect(Does.SPOTLIGHT, amount=amount_of(said["amount"]) if said["amount"] else "all", whom=Whom.CHOSEN)
    return [Effect(Does.SPOTLIGHT), others] if "SELF" in said.match[0] else [others]


@_phrase(
    rf"(?:activate an? |starting an? )?(?:(?P<kind>Progress|Consequence|Long-Term) )?Countdown \((?:(?P<loop>Loop|Decreasing|Increasing) )?(?P<amount>{DICE}|\d+)\)"
)
def _countdown(said: Said) -> list[Effect]:
    shift = {"loop": 0, "decreasing": -1, "increasing": 1}.get(said["loop"].casefold())
    loop = () if shift is None else (("loop", shift),)
    return [Effect(Does.COUNTDOWN, said["kind"].casefold(), amount_of(said["amount"]), modifiers=loop)]
