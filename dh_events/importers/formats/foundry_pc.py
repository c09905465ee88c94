"""Foundry VTT characters, systems 1.x and 2.x. An export leaves out Evasion, HP and thresholds, so they are derived."""

from collections.abc import Iterator
from typing import Any

from dh_events.importers import fields
from dh_events.importers.fields import Raw, Unreadable
from dh_events.importers.formats import foundry
from dh_events.importers.formats.foundry import at, each
from dh_events.importers.formats.foundry_formulas import evaluate
from dh_events.rules.sheets import TRAITS, tier_of

_EVASION, _PROFICIENCY, _ARMOR = "system.evasion", "system.proficiency", "system.armorScore"
_HP, _STRESS = "system.resources.hitPoints.max", "system.resources.stress.max"
_MAJOR, _SEVERE = "system.damageThresholds.major", "system.damageThresholds.severe"
_SELECTIONS = {"evasion": _EVASION, "hitPoint": _HP, "stress": _STRESS, "proficiency": _PROFICIENCY}
_SUBCLASS_TIERS = {"foundation": 1, "specialization": 2, "mastery": 3}


def _stored(data: object, path: str) -> int:
    """Foundry's own zero and null both mean that nothing is added here."""
    return fields.number(at(data, path), path.removeprefix("system."), -99, 99_999) or 0


def _needed(data: object, path: str, what: str) -> int:
    if (value := fields.number(at(data, path), what, -99)) is None:
        raise Unreadable(what, "is missing")
    return value


def character(data: Raw, warn: list[str]) -> Raw:
    items = each(data.get("items"))
    main = [item for item in items if not at(item, "system.isMulticlass")]
    pc_class = next((item for item in main if item.get("type") == "class"), None)
    if pc_class is None:
        raise Unreadable("its class", "is missing, and Evasion and HP come from it")
    worn = [item for item in items if at(item, "system.equipped")]
    armor = next((item for item in worn if item.get("type") == "armor"), None)
    level = _needed(data, "system.levelData.level.current", "level")
    numbers = {f"system.traits.{trait}.value": _needed(data, f"system.traits.{trait}.value", trait) for trait in TRAITS}
    numbers |= {
        "system.levelData.level.current": level, "tier": tier_of(level), _PROFICIENCY: _stored(data, _PROFICIENCY) or 1,
        _EVASION: _stored(data, _EVASION) + _needed(pc_class, "system.evasion", "the class's Evasion"),
        _HP: _stored(data, _HP) + _needed(pc_class, "system.hitPoints", "the class's HP"),
        _STRESS: _stored(data, _STRESS) or 6,
        _ARMOR: _stored(armor, "system.baseScore") + _stored(armor, "system.armor.max"),
        _MAJOR: level + (_needed(armor, "system.baseThresholds.major", "the armor's Major") if armor else 0),
        _SEVERE: level + (_needed(armor, "system.baseThresholds.severe", "the armor's Severe") if armor else level),
    }  # fmt: skip
    stored = at(data, "system.experiences")
    known = {id: one for id, one in stored.items() if isinstance(one, dict)} if isinstance(stored, dict) else {}
    numbers |= {f"system.experiences.{id}.value": _stored(one, "value") for id, one in known.items()}
    _level_ups(data, numbers, warn)
    active = [item for item in items if _counts(item, items)]
    _effects([data, *active], numbers, armor is not None, warn)

    primary = next((item for item in worn if item.get("type") == "weapon" and not at(item, "system.secondary")), None)
    gold = sum(
        worth * _stored(data, f"system.gold.{unit}") for unit, worth in (("handfuls", 1), ("bags", 10), ("chests", 100))
    )
    scars = at(data, "system.scars")
    return foundry.weapon(at(primary, "system.attack"), proficient=True) | foundry.guards(data["system"]) | {
        "name": data.get("name"), "level": level, "evasion": numbers[_EVASION], "hp": numbers[_HP],
        "stress": numbers[_STRESS], "armor": numbers[_ARMOR], "thresholds": [numbers[_MAJOR], numbers[_SEVERE]],
        "proficiency": numbers[_PROFICIENCY], "hope": at(data, "system.resources.hope.value"), "gold": min(gold, 199),
        "scars": len(scars) if isinstance(scars, dict) else scars,
        "weapon": at(primary, "name"), "weapon_trait": at(primary, "system.attack.roll.trait"),
        "spellcast": next(filter(None, (at(item, "system.spellcastingTrait") for item in main)), None),
        "experiences": [one | {"value": numbers[f"system.experiences.{id}.value"]} for id, one in known.items()],
        "marked": {
            "hp": _stored(data, "system.resources.hitPoints.value"),
            "stress": _stored(data, "system.resources.stress.value"),
            "armor": _stored(armor, "system.marks.value") + _stored(armor, "system.armor.current"),
        },
        "features": list(_features(items, active)),
        **{trait: numbers[f"system.traits.{trait}.value"] for trait in TRAITS},
    }  # fmt: skip


def _features(items: list[Raw], active: list[Raw]) -> Iterator[dict[str, Any]]:
    for item in items:
        if item.get("type") == "domainCard":
            yield foundry.feature(item) | {
                "recall": _stored(item, "system.recallCost"),
                "vault": at(item, "system.inVault"),
            }
        elif item.get("type") == "feature" and any(item is other for other in active):
            yield foundry.feature(item)


def _level_ups(data: Raw, numbers: dict[str, int], warn: list[str]) -> None:
    level_ups = each(at(data, "system.levelData.levelups"))
    for level_up in level_ups:
        numbers[_PROFICIENCY] += _stored(level_up, "achievements.proficiency")
        for choice in each(level_up.get("selections")):
            kind, chosen = str(choice.get("type")), choice.get("data")
            if kind in _SELECTIONS:
                numbers[_SELECTIONS[kind]] += _stored(choice, "value") or 1
            for name in chosen if isinstance(chosen, list) else ():
                if (key := f"system.{kind}s.{name}.value") in numbers:
                    numbers[key] += 1
    if level_ups:
        warn.append("its level-ups were added, as Foundry does unless automatic levelling is off; check the numbers")


def _counts(item: Raw, items: list[Raw]) -> bool:
    if at(item, "system.equipped") is False or at(item, "system.inVault"):
        return False
    needed = _SUBCLASS_TIERS.get(str(at(item, "system.identifier")))
    second = bool(at(item, "system.multiclassOrigin"))
    subclasses = [
        one for one in items if one.get("type") == "subclass" and bool(at(one, "system.isMulticlass")) == second
    ]
    return not needed or any(_stored(subclass, "system.featureState") >= needed for subclass in subclasses)


def _effects(owners: list[Raw], numbers: dict[str, int], armored: bool, warn: list[str]) -> None:
    changes = [
        (owner, change)
        for owner in owners
        for effect in each(owner.get("effects"))
        if (effect.get("transfer") or owner is owners[0]) and not effect.get("disabled")
        for change in each(effect.get("changes") or at(effect, "system.changes"))
    ]
    # Traits come first since formulas read them, and new base thresholds before what adds to them.
    changes.sort(key=lambda pair: ("traits" not in str(pair[1].get("key")), pair[1].get("type") != "armor"))
    for owner, change in changes:
        try:
            _apply(change, numbers, owner, armored)
        except Unreadable as error:
            warn.append(f"an effect of {fields.text(owner.get('name'))[:80]} was left out, since {error}")


def _apply(change: Raw, numbers: dict[str, int], item: Raw, armored: bool) -> None:
    key, value = str(change.get("key")), change.get("value")
    how = change.get("type") or change.get("mode")
    if how == "armor":
        # "inactive" is how Bare Bones says that it needs no armor to be worn.
        if at(value, "interaction") != ("inactive" if armored else "active"):
            numbers[_ARMOR] += evaluate(at(value, "max"), numbers, item)
            for threshold, name in ((_MAJOR, "major"), (_SEVERE, "severe")):
                if (base := at(value, f"damageThresholds.{name}")) is not None:
                    numbers[threshold] = evaluate(base, numbers, item) + numbers["system.levelData.level.current"]
    elif key in numbers:
        amount, old = evaluate(value, numbers, item), numbers[key]
        results = {"add": old + amount, "override": amount, "upgrade": max(old, amount), "subtract": old - amount}
        results |= {"2": old + amount, "5": amount, "4": max(old, amount)}
        if str(how) not in results:
            raise Unreadable("its mode", f"{fields.shown(how)} is unknown")
        numbers[key] = results[str(how)]
