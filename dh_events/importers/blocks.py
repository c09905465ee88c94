"""The one validator: a plain mapping becomes a stat block or a character, or says which field it cannot read."""

import re
from collections.abc import Mapping
from typing import Any

from dh_events.events import BlockLearned, Sheet
from dh_events.importers import features, fields
from dh_events.importers.fields import Raw, Unreadable, number
from dh_events.language.names import listed
from dh_events.rules.encounter import FOE_TYPES, RANGES
from dh_events.rules.sheets import TRAITS
from dh_events.verbs.setup.creatures import AddPc
from dh_events.verbs.setup.imports import Character

PLACES = ("exploration", "social", "traversal", "event")
_LABELS = {"hp": "HP", "stress": "Stress", "difficulty": "Difficulty", "evasion": "Evasion", "attack": "attack bonus"}


def looks_like_a_block(raw: object) -> bool:
    keys = {fields.FIELDS.get(fields.bare_key(key)) for key in raw} if isinstance(raw, Mapping) else set()
    return "evasion" not in keys and (
        "difficulty" in keys or ("hp" in keys and bool(keys & {"thresholds", "major", "stress"}))
    )


def _common(found: Mapping[str, Any], warn: list[str]) -> dict[str, Any]:
    known, bare = fields.experiences(found.get("experiences", []))
    warn += [f"its Experience `{name}` has no bonus, and was left out" for name in bare]
    reach = re.sub(r"very\W?", "very ", fields.text(found.get("range")).casefold())
    return {
        "hp": number(found.get("hp"), "hp", 1),
        "stress": number(found.get("stress"), "stress"),
        "thresholds": fields.thresholds(found),
        "experiences": tuple(known) or None,
        "weapon": fields.text(found.get("weapon"))[:80] or None,
        "range": reach if reach in RANGES else None,
        "features": features.read(found.get("features", [])) or None,
        **{
            guard: tuple(k for k in ("phy", "mag") if k in fields.text(found.get(guard))) or None
            for guard in ("resist", "immune")
        },
        **fields.damage(found, warn),
    }


def _lacking(sheet: Sheet, needed: tuple[str, ...], warn: list[str]) -> None:
    if missing := [_LABELS.get(field, field) for field in needed if getattr(sheet, field) is None]:
        warn.append(f"it gives no {listed(missing, 'or')}")


def block(raw: Raw, warn: list[str]) -> BlockLearned:
    found = fields.named(raw)
    name, role = fields.name(found.get("name")), fields.compact(found.get("type"))
    type = next((word for word in (*FOE_TYPES, *PLACES) if word in role), None)
    if role and not type and role != "environment":
        warn.append(f"its type {fields.shown(found['type'])} is unknown, and was left out")
    fights = bool(found.keys() & {"hp", "bonus", "damage", "thresholds", "major"})
    place = "environment" in role or (not fights and (type in PLACES or "impulses" in map(fields.bare_key, raw)))
    said: dict[str, Any] = _common(found, warn) | {
        "tier": number(found.get("tier"), "tier", 1, 4),
        "type": type,
        "description": fields.text(found.get("description"))[:2_000] or None,
        "motives": fields.text(found.get("motives"))[:2_000] or None,
    }
    # An environment's Difficulty may be words, such as "that of the strongest adversary", or 0 in their place.
    if not place or re.match(r"[+-]?[1-9]", fields.compact(found.get("difficulty"))):
        said["difficulty"] = number(found.get("difficulty"), "difficulty", 1)
    if place:
        return BlockLearned(name, "environment", Sheet(**said))

    if "bonus" in found:
        bonus = re.sub(r"\.0$", "", fields.compact(found["bonus"]))
        said["attack"] = ("+" + fields.dice(bonus, "attack bonus")).replace("++", "+").replace("+-", "-")
    heads = re.search(r"([0-9]{1,4}) ?/ ?hp", role)
    if type == "horde":
        said["per_hp"] = number(heads[1] if heads else found.get("per_hp"), "creatures per HP")
    said["minion"] = number(found.get("minion"), "Minion", 1)
    said |= features.mechanics(said["features"] or (), type, warn)
    if said["minion"] or type == "minion":
        said["thresholds"] = said["thresholds"] or (None, None)
    sheet = Sheet(**said)
    _lacking(sheet, ("difficulty", "hp", "thresholds", "attack", "damage", *["minion"] * (type == "minion")), warn)
    return BlockLearned(name, "foe", sheet)


def character(raw: Raw, warn: list[str]) -> Character:
    found = fields.named(raw)
    name = fields.name(found.get("name"))
    # A party sheet often has one column for the weapon: "agility d8+1 phy".
    if "damage" not in found and (
        weapon := re.fullmatch(r"(.*?)\b([0-9]*d[0-9].*)", fields.text(found.get("weapon"))[:200])
    ):
        trait = next((trait for trait in TRAITS if trait in weapon[1].casefold()), None)
        found |= {"weapon": None if trait else weapon[1], "damage": weapon[2]} | (
            {"weapon_trait": trait} if trait else {}
        )
    said = _common(found, warn)
    if "damage" in said:
        said["damage"] = re.sub(r"^1d", "d", said["damage"])
    traits = [(trait, value) for trait in TRAITS if (value := number(found.get(trait), trait, -9, 20)) is not None]
    sheet = Sheet(
        **said,
        level=number(found.get("level"), "level", 1, 10),
        evasion=number(found.get("evasion"), "evasion"),
        armor=number(found.get("armor"), "armor", 0, 12),
        proficiency=number(found.get("proficiency"), "proficiency", 1, 12),
        traits=tuple(traits) or None,
        spellcast=_trait(found.get("spellcast"), "spellcast"),
        weapon_trait=_trait(found.get("weapon_trait"), "weapon trait"),
    )
    _lacking(sheet, ("evasion", "hp", "thresholds"), warn)
    limits = {"hope": 6, "scars": 5, "gold": 199}
    held = {track: n for track, most in limits.items() if (n := number(found.get(track), track, 0, most)) is not None}
    marked = found["marked"] if isinstance(found.get("marked"), Mapping) else {}
    return Character(
        AddPc(name, sheet, None, **held),
        tuple((track, n) for track in ("hp", "stress", "armor") if (n := number(marked.get(track), f"marked {track}"))),
        tuple(fields.name(one["name"]) for one in found.get("features", []) if one.get("vault")),
    )


def _trait(value: object, field: str) -> str | None:
    word = fields.text(value).casefold()
    if word not in (*TRAITS, "", "none", "-", *["spellcast"] * (field != "spellcast")):
        raise Unreadable(field, f"is {fields.shown(value)}, which is not a trait")
    return word if word not in ("", "none", "-") else None
