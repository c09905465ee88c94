"""Foundry VTT adversaries and environments, whose stored numbers are final."""

from collections.abc import Mapping
from typing import Any

from dh_events.importers import fields
from dh_events.importers.fields import Raw, Unreadable


def at(data: object, path: str) -> Any:
    for key in path.split("."):
        data = data.get(key) if isinstance(data, Mapping) else None
    return data


def each(data: object) -> list[Raw]:
    """Foundry keeps some collections as lists and some by id."""
    items = data.values() if isinstance(data, Mapping) else data if isinstance(data, list) else ()
    return [item for item in items if isinstance(item, Mapping)]


def weapon(attack: object, proficient: bool = False) -> dict[str, Any]:
    part = (
        at(attack, "damage.main")
        or at(attack, "damage.parts.hitPoints")
        or next(iter(each(at(attack, "damage.parts"))), None)
    )
    said = {"weapon": at(attack, "name"), "range": at(attack, "range"), "damageType": at(part, "type")}
    if at(part, "value.custom.enabled"):
        return said | {"damage": at(part, "value.custom.formula")}
    if not at(part, "value.dice"):
        return said
    by_proficiency = proficient and at(part, "value.multiplier") == "prof"
    count = "" if by_proficiency else fields.number(at(part, "value.flatMultiplier"), "damage dice")
    bonus = fields.number(at(part, "value.bonus"), "damage bonus", -99)
    return said | {"damage": f"{count or ''}{at(part, 'value.dice')}{f'{bonus:+}' if bonus else ''}"}


def feature(item: Raw) -> dict[str, Any]:
    actions = each(at(item, "system.actions"))
    text = fields.from_html(at(item, "system.description")).strip()
    # Older exports do not say the kind, but only a reaction opens with its trigger.
    implied = "reaction" if text.startswith("When ") else "action" if actions else "passive"
    prices = [(cost.get("key"), cost.get("value")) for action in actions[:1] for cost in each(action.get("cost"))]
    cost = {key: value for key, value in prices if key in ("fear", "stress", "hope")}
    return {"name": item.get("name"), "kind": at(item, "system.featureForm") or implied, "text": text, "cost": cost}


def guards(system: object) -> dict[str, list[str]]:
    return {
        guard: [kind for kind in ("physical", "magical") if at(system, f"resistance.{kind}.{key}")]
        for guard, key in (("resist", "resistance"), ("immune", "immunity"))
    }


def actor(data: Raw, warn: list[str]) -> Raw:
    system = data["system"]
    if data["type"] == "companion":
        raise Unreadable("it", "is a companion; add it with `companion add NAME for PC`")
    raw = {
        "name": data.get("name"),
        "tier": system.get("tier"),
        "type": system.get("type"),
        "description": fields.from_html(system.get("description")),
        "motives": system.get("motivesAndTactics") or system.get("impulses"),
        "difficulty": system.get("difficulty") or None,
        "features": [feature(item) for item in each(data.get("items"))],
    }
    if data["type"] == "environment":
        return raw | {"type": f"environment {system.get('type')}"}
    stress = fields.number(at(system, "resources.stress.max"), "stress", -1)
    if stress == -1:
        warn.append("its Stress is -1, and was left out")
    # Foundry writes 0 for a threshold that does not exist, and repeats Major for a missing Severe.
    major, severe = (at(system, f"damageThresholds.{key}") or None for key in ("major", "severe"))
    return raw | weapon(system.get("attack")) | guards(system) | {
        "hp": at(system, "resources.hitPoints.max"),
        "stress": None if stress == -1 else stress,
        "thresholds": [major, None if severe == major else severe],
        "atk": at(system, "attack.roll.bonus"),
        "experiences": system.get("experiences"),
        "hordeUnitsPerHp": system.get("hordeHp"),
    }  # fmt: skip
