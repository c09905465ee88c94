"""Foundry VTT adversaries and environments, whose stored numbers are final, and the parts that PCs have too."""

from typing import Any

from dh_events.events.vocabulary import FeatureKind
from dh_events.importers import markup, values
from dh_events.importers.candidate import Raw, Unreadable
from dh_events.importers.features import PRICED_IN
from dh_events.importers.formats.foundry_data import at, each

_DAMAGE_TYPES = ("physical", "magical")


def block(actor: Raw, warnings: list[str]) -> Raw:
    """The plain mapping for an adversary or an environment."""
    system = actor["system"]
    if actor["type"] == "companion":
        raise Unreadable("it", "is a companion; add it with `companion add NAME for PC`")
    raw = {
        "name": actor.get("name"),
        "tier": system.get("tier"),
        "type": system.get("type"),
        "description": markup.text_of(system.get("description")),
        "motives": system.get("motivesAndTactics") or system.get("impulses"),
        "difficulty": system.get("difficulty") or None,
        "features": [feature(item) for item in each(actor.get("items"))],
    }
    if actor["type"] == "environment":
        return raw | {"type": f"environment {system.get('type')}"}

    stress = values.number(at(system, "resources.stress.max"), "stress", least=-1)
    if stress == -1:
        warnings.append("its Stress is -1, and was left out")
        stress = None
    return {
        **raw,
        **weapon(system.get("attack")),
        **guards(system),
        "hp": at(system, "resources.hitPoints.max"),
        "stress": stress,
        "thresholds": _thresholds(system),
        "atk": at(system, "attack.roll.bonus"),
        "experiences": system.get("experiences"),
        "hordeUnitsPerHp": system.get("hordeHp"),
    }


def _thresholds(system: Raw) -> list[object]:
    # Foundry writes 0 for a threshold that does not exist, and repeats Major for a missing Severe.
    major = at(system, "damageThresholds.major") or None
    severe = at(system, "damageThresholds.severe") or None
    if severe == major:
        return [major, None]
    return [major, severe]


def weapon(attack: object, *, is_pc: bool = False) -> dict[str, Any]:
    """The name, range and damage of an attack."""
    damage = _main_damage(attack)
    raw = {"weapon": at(attack, "name"), "range": at(attack, "range"), "damageType": at(damage, "type")}
    if at(damage, "value.custom.enabled"):
        raw["damage"] = at(damage, "value.custom.formula")
    elif at(damage, "value.dice"):
        raw["damage"] = _formula(at(damage, "value"), is_pc=is_pc)
    return raw


def _main_damage(attack: object) -> object:
    """The damage that marks Hit Points, which each version of the system keeps in another place."""
    parts = at(attack, "damage.parts")
    return at(attack, "damage.main") or at(parts, "hitPoints") or next(iter(each(parts)), None)


def _formula(roll: Raw, *, is_pc: bool) -> str:
    formula = str(roll["dice"])
    by_proficiency = is_pc and roll.get("multiplier") == "prof"
    if not by_proficiency:
        count = values.number(roll.get("flatMultiplier"), "damage dice")
        if count:
            formula = f"{count}{formula}"
    bonus = values.number(roll.get("bonus"), "damage bonus", least=-99)
    if bonus:
        formula += f"{bonus:+}"
    return formula


def guards(system: object) -> dict[str, list[str]]:
    """The types of damage that an actor resists, and those to which it is immune."""
    return {
        "resist": [kind for kind in _DAMAGE_TYPES if at(system, f"resistance.{kind}.resistance")],
        "immune": [kind for kind in _DAMAGE_TYPES if at(system, f"resistance.{kind}.immunity")],
    }


def feature(item: Raw) -> dict[str, Any]:
    """The plain mapping for a feature or a domain card. Its price is that of its first action."""
    actions = each(at(item, "system.actions"))
    text = markup.text_of(at(item, "system.description")).strip()
    prices = each(actions[0].get("cost")) if actions else []
    return {
        "name": item.get("name"),
        "kind": at(item, "system.featureForm") or _implied_kind(text, actions),
        "text": text,
        "cost": {price["key"]: price.get("value") for price in prices if price.get("key") in PRICED_IN},
    }


def _implied_kind(text: str, actions: list[Raw]) -> FeatureKind:
    # Older exports do not say the kind, but only a reaction opens with its trigger.
    if text.startswith("When "):
        return FeatureKind.REACTION
    if actions:
        return FeatureKind.ACTION
    return FeatureKind.PASSIVE
