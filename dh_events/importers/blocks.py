"""A plain mapping to the stat block of a foe or an environment, or to the reason why it cannot be one."""

import re
from collections.abc import Mapping

from attrs import evolve

from dh_events.events import BlockLearned, Sheet
from dh_events.events.sheets import edited
from dh_events.events.vocabulary import Kind
from dh_events.importers import features, fields, values
from dh_events.importers.candidate import Raw
from dh_events.importers.fields import Fields
from dh_events.importers.sheets import shared_sheet, warn_of_missing
from dh_events.rules.encounter import FOE_TYPES

_ENVIRONMENT_TYPES = ("exploration", "social", "traversal", "event")
_FIGHTING_FIELDS = ("hp", "bonus", "damage", "thresholds", "major")
_PROSE_LENGTH = 2_000
# As in `Horde (3/HP)`.
_CREATURES_PER_HP = re.compile(r"([0-9]{1,4}) ?/ ?hp")


def looks_like_a_block(raw: object) -> bool:
    """Whether this is a mapping with a stat block's keys, and not a PC's."""
    if not isinstance(raw, Mapping):
        return False
    present = {fields.field_for(key) for key in raw}
    if "evasion" in present:
        return False
    if "difficulty" in present:
        return True
    return "hp" in present and any(field in present for field in ("thresholds", "major", "stress"))


def read(raw: Raw, warnings: list[str]) -> BlockLearned:
    """The stat block that a mapping gives. A field that cannot be read raises `Unreadable`."""
    given = fields.renamed(raw)
    name = values.name(given.get("name"))
    block_type = _block_type(given.get("type"), warnings)
    sheet = evolve(
        shared_sheet(given, warnings),
        tier=values.number(given.get("tier"), "tier", least=1, most=4),
        type=block_type,
        description=values.text(given.get("description"))[:_PROSE_LENGTH] or None,
        motives=values.text(given.get("motives"))[:_PROSE_LENGTH] or None,
    )
    if _is_environment(raw, given, block_type):
        return BlockLearned(name, Kind.ENVIRONMENT, _environment_sheet(sheet, given))
    return BlockLearned(name, Kind.FOE, _foe_sheet(sheet, given, warnings))


def _block_type(value: object, warnings: list[str]) -> str | None:
    words = values.compact(value)
    for block_type in (*FOE_TYPES, *_ENVIRONMENT_TYPES):
        if block_type in words:
            return block_type
    if words and words != Kind.ENVIRONMENT:
        warnings.append(f"its type {values.shown(value)} is unknown, and was left out")
    return None


def _is_environment(raw: Raw, given: Fields, block_type: str | None) -> bool:
    if Kind.ENVIRONMENT in values.compact(given.get("type")):
        return True
    # The type alone cannot tell, since a foe may be Social too.
    if any(field in given for field in _FIGHTING_FIELDS):
        return False
    return block_type in _ENVIRONMENT_TYPES or any(fields.bare_key(key) == "impulses" for key in raw)


def _environment_sheet(sheet: Sheet, given: Fields) -> Sheet:
    # An environment's Difficulty may be words, such as "that of the strongest adversary", or 0 in their place.
    if not re.match(r"[+-]?[1-9]", values.compact(given.get("difficulty"))):
        return sheet
    return evolve(sheet, difficulty=values.number(given["difficulty"], "difficulty", least=1))


def _foe_sheet(sheet: Sheet, given: Fields, warnings: list[str]) -> Sheet:
    sheet = evolve(
        sheet,
        difficulty=values.number(given.get("difficulty"), "difficulty", least=1),
        attack=_attack_bonus(given["bonus"]) if "bonus" in given else None,
        per_hp=_creatures_per_hp(given) if sheet.type == "horde" else None,
        minion=values.number(given.get("minion"), "Minion", least=1),
    )
    sheet = edited(sheet, features.mechanics(sheet, warnings))
    if sheet.thresholds is None and (sheet.minion or sheet.type == "minion"):
        sheet = evolve(sheet, thresholds=(None, None))

    needed = ["difficulty", "hp", "thresholds", "attack", "damage"]
    if sheet.type == "minion":
        needed.append("minion")
    warn_of_missing(sheet, needed, warnings)
    return sheet


def _attack_bonus(value: object) -> str:
    """A bonus with its sign, such as `+3` or `+2d4`."""
    formula = values.dice(values.compact(value).removesuffix(".0"), "attack bonus")
    return formula if formula.startswith(("+", "-")) else f"+{formula}"


def _creatures_per_hp(given: Fields) -> int | None:
    in_type = _CREATURES_PER_HP.search(values.compact(given.get("type")))
    return values.number(in_type[1] if in_type else given.get("per_hp"), "creatures per HP")
