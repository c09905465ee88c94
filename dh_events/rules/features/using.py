"""Features: their price and uses are counted, and the rest is left to the table."""

import re

from dh_events import events as e
from dh_events.language.names import quoted
from dh_events.rules import pools
from dh_events.rules.draft import Draft
from dh_events.rules.sheets import number_of
from dh_events.state import Creature

USED = "used:"
VAULT = "vault:"
LOADOUT = 5

# What a reaction's text says when it waits for each moment. A match is only ever a reminder.
_MOMENTS = {
    "hits": r"successful (standard )?attack|succeeds? on an attack|deals? (\w+ )?damage|target.{0,20} marks?",
    "misses": r"fails? (on )?an attack|\bmisses\b",
    "damaged": r"takes? (?!severe|major)(\w+ )?damage|marks? .{0,20}(HP|Hit Points?)|is (hit|attacked)",
    "major": r"takes? major",
    "severe": r"takes? severe",
    "falls": r"is defeated|\bdies\b|(last|final) (HP|Hit Point)",
}
# A passive has no trigger, but these bear on a hit unless the sheet already says so.
_STANDING = {"hits": ("direct", r"deals? direct damage"), "damaged": ("resist", r"resistan(t|ce) to")}
_WORKED_OUT = ("minion", "horde", "momentum", "relentless", "slow", "group attack")


def feature_of(creature: Creature, name: str) -> e.Feature | None:
    return next((found for found in creature.sheet.features or () if found.name.casefold() == name.casefold()), None)


def grants_attack(feature: e.Feature) -> bool:
    return bool(re.search(r"\bmakes? (\w+ ){1,3}attack", feature.text, re.IGNORECASE))


def uses_of(creature: Creature, feature: e.Feature) -> int | None:
    return max(number_of(creature, feature.uses_from) or 0, 0) if feature.uses_from else feature.uses


def use(draft: Draft, creature: Creature, name: str, priced: bool = True) -> None:
    feature = feature_of(creature, name)
    if feature is None:
        message = f"{creature.name} has no feature called {name}."
        draft.object("absent", f"{creature.id} {name}", message, forceable=False)
        return
    if creature.value(VAULT + feature.name):
        hint = f"First: recall {quoted(creature.name)} {quoted(feature.name)}"
        draft.object("in_vault", f"{creature.id} {name}", f"{feature.name} is in {creature.name}'s vault.", hint)
    draft.emit(e.FeatureUsed(creature.id, feature.name))
    if (uses := uses_of(creature, feature)) is not None:
        if creature.value(USED + feature.name) >= uses:
            message = f"{creature.name} has no uses of {feature.name} left this {feature.per}."
            draft.object("used_up", f"{creature.id} {name}", message)
        pools.change(draft, creature, USED + feature.name, 1, "feature")
    for track in ("hope", "stress", "fear"):
        if priced and (amount := getattr(feature, track)):
            pools.pay(draft, creature, pools.Cost(track, amount), "feature")
    if feature.text:
        draft.tell(f"{feature.name}: {feature.text}")


def refresh(draft: Draft, creature: Creature, *periods: str) -> None:
    for feature in creature.sheet.features or ():
        if feature.per in periods:
            pools.empty(draft, creature, USED + feature.name, "refreshed")


def remind(draft: Draft, creature: Creature, *moments: str) -> None:
    for feature in creature.sheet.features or ():
        if feature.kind == "action" or feature.name.lower().startswith(_WORKED_OUT):
            continue
        if not creature.value(VAULT + feature.name) and any(_bears_on(creature, feature, at) for at in moments):
            text = feature.text if len(feature.text) < 240 else feature.text[:230].rpartition(" ")[0] + "…"
            note = f"Left to you: {creature.name}'s {feature.name} may be set off. {text}"
            if all(notice.message != note for notice in draft.notices):
                draft.tell(note)


def _bears_on(creature: Creature, feature: e.Feature, moment: str) -> bool:
    field, words = _STANDING.get(moment, ("", ""))
    if field and not getattr(creature.sheet, field) and re.search(words, feature.text.partition(".")[0]):
        return True
    trigger = re.search(r"\b(when|whenever|if|after|on a)\b[^,.]*", feature.text, re.IGNORECASE)
    return bool(trigger and re.search(_MOMENTS[moment], trigger[0], re.IGNORECASE))
