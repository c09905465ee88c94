"""The one table of what other tools call each field, and the renaming of their keys to ours."""

import re
from collections.abc import Mapping
from typing import Any

from dh_events.importers import values
from dh_events.importers.candidate import Raw, Unreadable
from dh_events.rules.sheets import TRAITS

# A stat block or a character under our names for its fields. Its values are still as the file gave them.
Fields = dict[str, Any]

# Each of our names, and the bare keys that mean it.
_ALIASES = {
    "name": "name character charactername pc adversary",
    "tier": "tier",
    "type": "type role",
    "description": "description desc shortdescription",
    "motives": "motives motivesandtactics motivestactics impulses impulse",
    "difficulty": "difficulty",
    "thresholds": "thresholds damagethresholds",
    "major": "thresholdmajor major majorthreshold",
    "severe": "thresholdsevere severe severethreshold",
    "hp": "hp hpmax maxhp hitpoints",
    "stress": "stress stressmax maxstress",
    "bonus": "atk attackbonus attackmodifier",
    "attack": "attack",
    "weapon": "weapon weaponname",
    "range": "range weaponrange",
    "damage": "damage weapondamage",
    "damage_type": "damagetype",
    "experiences": "experience experiences xp exp",
    "features": "features feature feats",
    "minion": "miniongroup",
    "per_hp": "hordethreshold hordeunitsperhp",
    "resist": "resist",
    "immune": "immune",
    "level": "level lvl",
    "evasion": "evasion",
    "armor": "armor armour armorscore armourscore armorslots",
    "proficiency": "proficiency",
    "hope": "hope",
    "scars": "scars",
    "gold": "gold",
    "spellcast": "spellcast spellcasttrait",
    "weapon_trait": "weapontrait trait",
    "marked": "marked",
    **{trait: trait for trait in TRAITS},
}
_FIELD_BY_ALIAS = {alias: field for field, aliases in _ALIASES.items() for alias in aliases.split()}


def bare_key(key: object) -> str:
    """A key as keys are compared: without case, spaces or punctuation."""
    return re.sub(r"[\W_]", "", str(key).casefold())


def field_for(key: object) -> str | None:
    """Our name for a file's key, if it is one that we read."""
    return _FIELD_BY_ALIAS.get(bare_key(key))


def renamed(raw: Raw) -> Fields:
    """The fields that we read, by our names, without those left blank."""
    given: Fields = {}
    for key, value in raw.items():
        field = field_for(key)
        if field is None or _is_blank(value):
            continue
        if field in given and given[field] != value:
            raise Unreadable(field, "is given twice, differently")
        given[field] = value

    for field in ("attack", "weapon"):
        if isinstance(given.get(field), Mapping):
            given |= _weapon_fields(given.pop(field))
    # Some tools mean the attack's bonus by `attack`, and others its name.
    if "attack" in given:
        attack = given.pop("attack")
        given.setdefault("bonus" if values.is_dice(values.compact(attack)) else "weapon", attack)
    return given


def _is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def _weapon_fields(weapon: Raw) -> Fields:
    """The fields of a weapon that was given as a mapping, as fields of its owner."""
    given = renamed({key: value for key, value in weapon.items() if not isinstance(value, Mapping)})
    return {"weapon" if field == "name" else field: value for field, value in given.items()}
