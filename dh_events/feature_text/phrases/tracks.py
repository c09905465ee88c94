"""Phrases that move tracks and tokens."""

from attrs import evolve

from dh_events.events.effects import Does, Effect, Gate, Whom
from dh_events.feature_text.grammar import (
    COUNT,
    NUMBER,
    TRACK,
    WHO,
    amount_of,
    track_of,
)
from dh_events.feature_text.phrases.base import FOR_EACH, MatchedPhrase, Unread, always, counted, phrase

always(r"place this card in SELF's vault", Does.VAULT)
always(r"place a domain card from SELF's loadout into SELF's vault", Does.VAULT, what="chosen")


_AMOUNT = (
    rf"(?:(?P<amount>{NUMBER})(?P<more> or more)?|(?P<any>any number of|up to \d)|(?P<all>all)"
    r"(?: unspent| marked)?|(?P<same>that many|the same number of)|a number of|(?=\w+ equal))"
    rf"(?: additional| extra)? ?(?P<track>{TRACK})(?: (?:on|from) this card)?(?: equal to (?P<count>{COUNT}))?"
)
_SECOND = rf"(?:,? (?P<join>and|or) (?P<amount2>{NUMBER}) (?P<track2>{TRACK}))?"


@phrase(
    rf"(?P<verb>spend|mark|clear|gain|los|place|remov|earn)(?:s|e|es|ing)? {_AMOUNT}{_SECOND}"
    r"(?: (?:on|from) this card| from GM's Fear Pool)?"
    rf"(?: on (?P<who>{WHO}))?(?P<per_pc> per PC(?: in the party)?)?"
    rf"(?P<wished> for each (?:creature|one SELF wish))?{FOR_EACH}"
    r"(?P<each> for each(?: target (?:who|that) (?P<which>fail|mark)\w*(?: HP)?(?: from this attack)?)?(?=$|[,.]))?"
)
def _track(said: MatchedPhrase) -> list[Effect]:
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
        said.match[0].count("number of") and not (said["count"] or said["any"] or said["same"])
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
    effect = counted(effect, said)
    token = f"token:{said.feature}"
    effects = [evolve(effect, what=token if track == "token" else track)]
    if said["join"]:
        effects.append(evolve(effect, what=track_of(said["track2"]), amount=amount_of(said["amount2"])))
    return [evolve(one, option=one.what) for one in effects] if said["join"] == "or" else effects


@phrase(r"give (?P<who>SELF and each of SELF's allies) an? (?P<name>\w+) Die", r"gain an? (?P<name>\w+) Die")
def _class_die(said: MatchedPhrase) -> list[Effect]:
    return [Effect(Does.GAIN, f"token:{said['name'].casefold()}", "1", whom=said.touched, modifiers=(("refilled", 1),))]


@phrase(rf"roll a number of d(?P<sides>\d+)s equal to (?P<count>{COUNT}) and place them on SELF's character sheet")
def _held_dice(said: MatchedPhrase) -> list[Effect]:
    name = said.feature.removesuffix(" dice")
    return [
        counted(Effect(Does.GAIN, f"token:{name}", "1", modifiers=(("die", int(said["sides"])), ("held", 1))), said)
    ]


@phrase(rf"replenish this card with tokens \(up to (?P<count>{COUNT})\)")
def _replenish(said: MatchedPhrase) -> list[Effect]:
    return [counted(Effect(Does.GAIN, f"token:{said.feature}", "1", modifiers=(("refilled", 1),)), said)]
