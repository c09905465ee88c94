"""The phrases of damage, shared by `attack` and `damage`."""

import re

from dh_events.language.phrases import Phrase, Slots, flag
from dh_events.language.reader import Reader, Slot
from dh_events.rules.harm.damage import Damage
from dh_events.verbs.phrases import shared


def amount(line: Reader) -> Slot:
    """`9`, `2 hp`, `9 and 7` or `2d8+2`."""
    if line.key.startswith("-"):
        line.missing("the damage, which cannot be negative")
    text = shared.dice_formula(line, "the damage, such as 9 or 2d8+2")
    total = shared.flat_total(text)
    if total is None and re.fullmatch(r"[+-][0-9]+", line.key):
        hint = f"Write {text}{line.key} for the damage, or move the roll's bonus before `damage`."
        line.fail("two_readings", f"`{line.key}` could add to the roll or to the damage.", hint, line.word)
    if total is None:
        return Slot("damage", {"formula": text})
    return Slot("damage", {"hp" if line.accept("hp") else "total": max(total, 0)})


def bare_amount(line: Reader) -> Slot | None:
    starts = re.match(r"[0-9]|d[0-9]", line.key) or line.key in ("spellcast", "tier", "proficiency")
    return amount(line) if starts else None


def _spill(line: Reader) -> Slot:
    if line.accept("none"):
        return Slot("spill", ())
    names = [line.name("foe")]
    while line.key not in KEYWORDS and line.key not in ("hope", "fear") and (name := line.maybe_name("foe")):
        names.append(name)
    return Slot("spill", tuple(names))


KEYWORDS: dict[str, Phrase] = {
    **{word: flag("types", types, many=True) for word, types in shared.TYPES_AND_BOTH.items()},
    **dict.fromkeys(["armor", "armour"], flag("armor", many=True)),
    "dice": lambda line: Slot("dice", line.faces()),
    "extra": lambda line: Slot("extra", shared.bonus_dice(line), True),
    "direct": flag("direct"),
    "spill": _spill,
    "wither": lambda line: Slot("wither", line.number("the Fear die's face", 1, 12)),
}


def mend(old: Slots, new: Slots) -> dict[str, str]:
    if "damage" in new and "formula" not in new["damage"]:
        return {"dice": ""}
    return {"damage": ""} if "dice" in new and "formula" not in old.get("damage", ()) else {}


def build(line: Reader, found: Slots, targets: int) -> Damage:
    damage = Damage(
        **found.get("damage", {}),
        dice=found.get("dice", ()),
        extra=tuple(die for dice in found.many("extra") for die in dice),
        types=tuple(sorted(found.flat("types"), reverse=True)),
        direct="direct" in found,
        armor=len(found.many("armor")),
        spill=found.get("spill"),
        wither=found.get("wither"),
    )
    if damage.dice and (damage.total is not None or damage.hp is not None):
        line.fail("two_readings", "This gives both a total and faces for the damage.", "Keep one.", found.word("dice"))
    if damage.armor and targets > 1:
        line.fail("two_readings", "Whose armor?", "Give each its own line: armor rune", found.word("armor"))
    return damage
