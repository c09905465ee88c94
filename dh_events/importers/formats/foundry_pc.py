"""Foundry VTT characters, from systems 1.x and 2.x."""

import re
from collections.abc import Iterator
from typing import Any

from dh_events.importers import stated_effects, values
from dh_events.importers.candidate import Raw, Report, Unreadable
from dh_events.importers.characters import MOST_GOLD
from dh_events.importers.formats import foundry, foundry_numbers
from dh_events.importers.formats.foundry_data import at, each, number_at, of_type
from dh_events.importers.stated_effects import Stated
from dh_events.rules.sheets import TRAITS

_SUBCLASS_CARDS = {"foundation": 1, "specialization": 2, "mastery": 3}
_ORIGINS = ("class", "subclass", "ancestry", "community")
_HANDFULS_IN = {"handfuls": 1, "bags": 10, "chests": 100}


def character(actor: Raw, report: Report) -> Raw:
    """The plain mapping for a PC."""
    items = each(actor.get("items"))
    not_multiclass = [item for item in items if not at(item, "system.isMulticlass")]
    pc_class = _first(of_type(not_multiclass, "class"))
    if pc_class is None:
        raise Unreadable("its class", "is missing, and Evasion and HP come from it")
    equipped = [item for item in items if at(item, "system.equipped")]
    armor = _first(of_type(equipped, "armor"))
    weapons = {
        "secondary" if at(item, "system.secondary") else "primary": item for item in of_type(equipped, "weapon")[::-1]
    }

    numbers = foundry_numbers.base_numbers(actor, pc_class, armor)
    foundry_numbers.add_level_ups(numbers, actor, report)
    in_play = [item for item in items if _is_in_play(item, items)]
    foundry_numbers.apply_effects(numbers, actor, in_play, armored=armor is not None, report=report)

    return {
        "name": actor.get("name"),
        "gold": _gold(actor),
        "hope": at(actor, "system.resources.hope.value"),
        "scars": _scars(actor),
        "spellcast": _spellcast_trait(not_multiclass),
        "coins": at(actor, "system.gold.coins"),
        **{kind: at(_first(of_type(not_multiclass, kind)), "name") for kind in _ORIGINS},
        **{
            slot: _weapon(item, numbers[foundry_numbers.WEAPON_DAMAGE[slot]], report)
            for slot, item in sorted(weapons.items())
        },
        **foundry.guards(numbers),
        **_sheet_numbers(actor, numbers),
        "marked": _marked(actor, armor),
        "features": [
            *_features(actor, items, numbers, report),
            *_weapon_bonuses(weapons, numbers),
            *foundry.own_numbers(numbers, foundry.type_of(at(weapons.get("primary"), "system.attack"))),
        ],
    }


def _weapon(item: Raw, more_damage: int, report: Report) -> Raw:
    raw = foundry.weapon(at(item, "system.attack"), report, is_pc=True)
    dice = re.fullmatch(r"(.*d\d+)([+-]\d{1,4})?", str(raw.get("damage")))
    if dice and more_damage:
        raw["damage"] = f"{dice[1]}{int(dice[2] or 0) + more_damage:+}"
    del raw["weapon"]
    return raw | {"name": item.get("name"), "trait": at(item, "system.attack.roll.trait")}


def _weapon_bonuses(weapons: dict[str, Raw], numbers: foundry_numbers.Numbers) -> Iterator[Raw]:
    """A feature for each weapon that adds to its own attacks. It goes when the weapon is taken off."""
    for slot, item in weapons.items():
        bonus = numbers[foundry_numbers.WEAPON_BONUSES[slot]]
        if bonus:
            name = values.name(item.get("name"), "a weapon's name")
            stated = Stated(standing=(("attack", bonus),), source=name)
            yield {"name": name, "kind": "passive", "text": f"{bonus:+} to attack rolls", stated_effects.KEY: stated}


def _first(items: list[Raw]) -> Raw | None:
    return items[0] if items else None


def _is_in_play(item: Raw, items: list[Raw]) -> bool:
    """Whether an item counts: it is not stowed, in the vault, or on a subclass card that is yet to be taken."""
    if at(item, "system.equipped") is False or at(item, "system.inVault"):
        return False
    card = _SUBCLASS_CARDS.get(str(at(item, "system.identifier")))
    if card is None:
        return True
    is_multiclass = bool(at(item, "system.multiclassOrigin"))
    return any(
        number_at(subclass, "system.featureState") >= card
        for subclass in of_type(items, "subclass")
        if bool(at(subclass, "system.isMulticlass")) == is_multiclass
    )


def _sheet_numbers(actor: Raw, numbers: foundry_numbers.Numbers) -> dict[str, Any]:
    experiences = [
        {**experience, "value": numbers[foundry_numbers.experience_path(key)]}
        for key, experience in foundry_numbers.experiences_of(actor).items()
    ]
    return {
        # The level as stored, whatever an effect has made of it.
        "level": at(actor, foundry_numbers.LEVEL),
        "evasion": numbers[foundry_numbers.EVASION],
        "hp": numbers[foundry_numbers.HP],
        "stress": numbers[foundry_numbers.STRESS],
        "armor": numbers[foundry_numbers.ARMOR],
        "thresholds": [numbers[foundry_numbers.MAJOR], numbers[foundry_numbers.SEVERE]],
        "proficiency": numbers[foundry_numbers.PROFICIENCY],
        "experiences": experiences,
        **{trait: numbers[foundry_numbers.trait_path(trait)] for trait in TRAITS},
    }


def _gold(actor: Raw) -> int:
    handfuls = sum(worth * number_at(actor, f"system.gold.{unit}") for unit, worth in _HANDFULS_IN.items())
    return min(handfuls, MOST_GOLD)


def _scars(actor: Raw) -> object:
    scars = at(actor, "system.scars")
    return len(scars) if isinstance(scars, dict) else scars


def _spellcast_trait(items: list[Raw]) -> object:
    for item in items:
        trait = at(item, "system.spellcastingTrait")
        if trait:
            return trait
    return None


def _marked(actor: Raw, armor: Raw | None) -> dict[str, int]:
    return {
        "hp": number_at(actor, "system.resources.hitPoints.value"),
        "stress": number_at(actor, "system.resources.stress.value"),
        "armor": number_at(armor, "system.marks.value") + number_at(armor, "system.armor.current"),
    }


def _features(actor: Raw, items: list[Raw], numbers: foundry_numbers.Numbers, report: Report) -> list[Raw]:
    """Every domain card, even in the vault, and the other features that are in play."""
    features: list[Raw] = []
    for item in items:
        if item.get("type") == "domainCard":
            card = {"recall": number_at(item, "system.recallCost"), "vault": at(item, "system.inVault")}
            features.append(foundry.feature(item, actor, numbers, report) | card)
        elif item.get("type") == "feature" and _is_in_play(item, items):
            features.append(foundry.feature(item, actor, numbers, report))
    return features
