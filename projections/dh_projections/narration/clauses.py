"""What was understood of a feature, in words."""

from dh_events.events import Feature
from dh_events.events.effects import Clause, Does, Effect, Gate, Trigger, Whom
from dh_projections.narration.words import capital, modifier_in_words, titled, until_in_words

_TRIGGERS: dict[str, str] = {
    Trigger.USE: "when used",
    Trigger.ALWAYS: "always",
    Trigger.TOLD: "when you say so",
    Trigger.HITS: "on hitting",
    Trigger.MISSES: "on missing",
    Trigger.ATTACKED: "when attacked",
    Trigger.HURT: "when hurt",
    Trigger.ALLY_HURT: "when an ally is hurt",
    Trigger.PARTY_HURT: "when they or an ally are hurt",
    Trigger.ALLY_HITS: "when an ally hits",
    Trigger.ALLY_FALLS: "when an ally falls",
    Trigger.MARKS_ARMOR: "on marking armor",
    Trigger.FALLS: "on falling",
    Trigger.DEFEATS: "on defeating somebody",
    Trigger.ROLLS: "on rolling",
    Trigger.PC_ROLLS: "when a PC rolls",
    Trigger.SPOTLIGHT: "when spotlighted",
    Trigger.COUNTDOWN: "when its countdown fires",
    Trigger.SESSION: "as a session starts",
    Trigger.REST: "at a rest",
}
_GATES: dict[str, str] = {
    Gate.SUCCESS: "on a success",
    Gate.FAILURE: "on a failure",
    Gate.SUCCESS_WITH_HOPE: "on a success with Hope",
    Gate.SEVERAL: "if it hits several",
    Gate.FAILED: "if they fail",
    Gate.SAVED: "if they succeed",
    Gate.WOUNDED: "if they mark HP",
    Gate.LUCKY: "if so",
    Gate.UNABLE: "if there is none",
}
_WHOM: dict[str, str] = {
    Whom.OTHER: "target: ",
    Whom.CHOSEN: "those named: ",
    Whom.ALLIES: "allies: ",
    Whom.PARTY: "self and allies: ",
}
_EFFECTS: dict[str, str] = {
    Does.ATTACK: "{what} attack {amount}",
    Does.ROLL: "{what} roll {against}",
    Does.REACT: "{what} reaction {against}",
    Does.CHANCE: "roll {amount} for {what}",
    Does.DAMAGE: "{amount} {what} damage",
    Does.HALF: "half damage",
    Does.END: "no longer {what}",
    Does.SUMMON: "summon {amount} {what}",
    Does.PHASE: "become {what}",
    Does.SPOTLIGHT: "spotlight {what}",
    Does.COUNTDOWN: "start a {what} countdown at {amount}",
    Does.VAULT: "vault the {what} card",
    Does.NOTHING: "no number changes",
    Does.REDUCE: "reduce the damage by {amount}",
    Does.HALVE: "halve the damage",
    Does.RESIST: "resist it",
    Does.SOFTEN: "lower the severity by {amount}",
    Does.SHIELD: "take the hit instead",
    Does.ARMOR: "mark {amount} more armor against it",
    Does.BOOST: "add {amount} to the damage",
    Does.DOUBLE: "double the damage",
    Does.REPLACE: "roll {amount} for the damage instead",
    Does.DIRECT: "the damage is direct",
    Does.RETYPE: "the damage is {what}",
    Does.INFLICT: "the hit marks {amount} HP {what}",
    Does.BEST_DICE: "roll one more damage die and drop the lowest",
    Does.RAISE_FACE: "a damage die's {what} counts as {amount}",
    Does.REROLL: "reroll",
    Does.BONUS: "add {amount} to the roll",
    Does.EVADE: "add {amount} to Evasion against it",
    Does.FOIL: "the attack fails",
    Does.SPREAD: "the roll goes against more targets {what}",
}
_COUNTS = {
    "spent": "the number spent",
    "each": "their number",
    "wounds": "the HP marked",
    "last": "that number",
    "pcs": "the number of PCs",
    "marked": "its own marked HP",
    "stated": "the number given",
    "card": "the card's level",
    "tokens": "its tokens",
    "free armor": "unmarked Armor Slots",
    "score": "Armor Score",
}
_TRACKS = {"hp": "HP", "armor": "armor", "gold": "handfuls"}


def understood_of(feature: Feature) -> tuple[str, ...]:
    """A line for each clause."""
    return tuple(clause_in_words(clause) for clause in feature.clauses)


def clause_in_words(clause: Clause) -> str:
    """Such as `When used: pay 1 Stress, attack; on a success, target: 2d6 phy damage`."""
    bounds = [word.replace(":", " ") for word in clause.only if not word.startswith("feature:")]
    bounds += [f"{clause.least}+ HP"] if clause.least else []
    bounds += [f"at most {clause.most} HP"] if clause.most else []
    bounds += [f"{clause.uses} per {clause.per}"] if clause.uses else []
    bounds += (
        ["offered"]
        if clause.trigger not in (Trigger.USE, Trigger.ALWAYS, Trigger.TOLD) and not clause.is_certain
        else []
    )
    bounds += ["if it applies"] if clause.trigger == Trigger.ALWAYS and clause.needs else []
    opening = capital(_TRIGGERS[clause.trigger]) + (f" ({', '.join(bounds)})" if bounds else "")
    return f"{opening}: {effects_in_words(clause) or 'counted'}"


def effects_in_words(clause: Clause) -> str:
    """A clause's effects, each gate and each option named once."""
    text, gate, whom = "", "", ""
    for effect in clause.effects:
        joint = ", " if text else ""
        if effect.gate != gate:
            joint, whom = f"{'; ' if text else ''}{_GATES.get(effect.gate, 'and')}, ", ""
        subject = _WHOM.get(effect.whom, "self: " if whom not in ("", Whom.SELF) else "") if effect.whom != whom else ""
        option = f"[{effect.option}] " if effect.option else ""
        text += f"{joint}{option}{subject}{_effect(effect)}"
        gate, whom = effect.gate, effect.whom
    return text


def _effect(effect: Effect) -> str:
    amount = effect.amount
    if effect.times:
        count = _COUNTS.get(effect.times, effect.times.title())
        amount = f"({count})" if amount in ("", "1") else f"({amount} × {count})"
    if ("highest", 1) in effect.modifiers:
        amount = f"the highest of {amount}"
    if effect.does == Does.CONDITION:
        details = [modifier_in_words(*modifier) for modifier in effect.modifiers if modifier[0] != "least"]
        scaled = f" × {amount}" if details and amount else ""
        text = f"{titled(effect.what)} ({', '.join(details)}{scaled})" if details else titled(effect.what)
        return text + until_in_words(effect.until)
    if effect.does not in _EFFECTS:
        track = "tokens" if effect.what.startswith("token:") else _TRACKS.get(effect.what, effect.what.title())
        return f"{effect.does} {amount} {track}"
    if effect.does == Does.REPLACE and not amount:
        return "reroll the damage"
    if effect.does == Does.REROLL and effect.what:
        return f"the roll is with {effect.what.title()}"
    what = {"least": "at least", "half": "for half damage"}.get(effect.what, effect.what)
    words = _EFFECTS[effect.does].format(what=what, amount=amount, against=f"({amount})" if amount else "")
    edge = dict(effect.modifiers).get("advantage")
    if edge:
        words += " with advantage" if edge > 0 else " with disadvantage"
    return " ".join(words.split())
