"""The phrases that write a sheet or a stat block."""

import re
from typing import Any

from dh_events.events import Sheet
from dh_events.language.phrases import Phrase, Slots, flag, number
from dh_events.language.reader import Reader, Slot
from dh_events.rules.encounter import FOE_TYPES
from dh_events.rules.sheets import TRAITS
from dh_events.verbs.phrases import shared
from dh_events.verbs.rolls.attacks import distance

_THRESHOLDS = re.compile(r"([0-9]+)/([0-9]+|none)|none")


def _thresholds(line: Reader) -> Slot:
    slot = line.words[line.at - 1].key
    found = line.match(_THRESHOLDS) or line.missing("Major and Severe, such as 6/12")
    major, severe = (int(text) if text and text != "none" else None for text in found.groups())
    if major == 0 or (major and severe is not None and severe < major):
        line.fail("out_of_range", "Major comes first, from 1, and Severe is not below it.", "Such as: thresholds 6/12")
    return Slot(slot, (major, severe))


def _trait(line: Reader) -> Slot:
    return Slot(line.words[line.at - 1].key, line.modifier())


def _exp(line: Reader) -> Slot:
    name = line.new_name("Experience")
    return Slot("experiences", (name, None if line.accept("none") else line.modifier()), True)


def _damage(line: Reader) -> dict[str, Any]:
    said: dict[str, Any] = {"damage": shared.dice_formula(line)}
    while word := line.accept(*shared.TYPES_AND_BOTH, "direct"):
        if word == "direct":
            said["direct"] = True
        else:
            kinds = {*said.get("damage_types", ()), *shared.TYPES_AND_BOTH[word]}
            said["damage_types"] = tuple(sorted(kinds, reverse=True))
    return said


def _weapon(line: Reader) -> Slot:
    trait = line.accept(*TRAITS, "spellcast")
    said = {"damage_types": ("phy",), **_damage(line)}
    # One die on a PC's weapon is one for each point of Proficiency.
    return Slot("strike", {**said, "damage": re.sub(r"^1d", "d", str(said["damage"])), "weapon_trait": trait})


def _guard(line: Reader) -> Slot:
    guard = line.words[line.at - 1].key
    kinds = shared.TYPES_AND_BOTH.get(line.keyword(*shared.TYPES_AND_BOTH, "none"), ())
    return Slot(guard, kinds + shared.TYPES.get(line.accept(*shared.TYPES) or "", ()), True)


def _switch(line: Reader) -> Slot:
    return Slot(line.words[line.at - 1].key, line.accept("on", "off") != "off")


def _attack(line: Reader) -> Slot:
    text = shared.dice_formula(line, "a modifier such as +2")
    return Slot("attack", text if text[0] in "+-" else f"+{text}")


_COMMON: dict[str, Phrase] = {
    "hp": number("hp", 1),
    "stress": number("stress"),
    "thresholds": _thresholds,
    "exp": _exp,
    "resist": _guard,
    "immune": _guard,
    "reduce": number("reduce"),
    "range": lambda line: Slot("range", distance(line)),
}
PC: dict[str, Phrase] = {
    **_COMMON,
    **dict.fromkeys(TRAITS, _trait),
    **dict.fromkeys(["armor", "armour"], number("armor", 0, 12)),
    "evasion": number("evasion"),
    "level": number("level", 1, 10),
    "proficiency": number("proficiency", 1, 12),
    "spellcast": lambda line: Slot("spellcast", line.keyword(*TRAITS)),
    "weapon": _weapon,
    "base": _thresholds,
    "unarmored": flag("unarmored"),
    "downtime": number("downtime", 0, 9),
}
NEW_PC: dict[str, Phrase] = {
    **PC,
    "hope": number("hope", 0, 6),
    "scars": number("scars", 0, 5),
    "gold": number("gold", 0, 199),
}
FOE: dict[str, Phrase] = {
    **_COMMON,
    **{kind: flag("type", kind) for kind in FOE_TYPES},
    **dict.fromkeys(["momentum", "slow", "withered", "ramp"], _switch),
    "difficulty": number("difficulty"),
    "tier": number("tier", 1, 4),
    "type": lambda line: Slot("type", line.keyword(*FOE_TYPES)),
    "attack": _attack,
    "damage": lambda line: Slot("strike", _damage(line)),
    "minion": number("minion", 1),
    "horde": lambda line: Slot("horde", shared.dice_formula(line)),
    "heads": number("per_hp", 1),
    "relentless": number("relentless", 1),
    "phase": lambda line: Slot("phase", line.one_of(blocks(line, "foe"), "stat block", "First: foe prepare NAME")),
}
COMPANION: dict[str, Phrase] = {
    **{word: PC[word] for word in ("evasion", "stress", "exp", "range")},
    "damage": lambda line: Slot("strike", _damage(line)),
}
ENVIRONMENT: dict[str, Phrase] = {
    **{word: FOE[word] for word in ("difficulty", "tier", "withered")},
    **{kind: flag("type", kind) for kind in ("exploration", "social", "traversal", "event")},
}
_NOT_ON_THE_SHEET = {
    *TRAITS,
    "experiences",
    "resist",
    "immune",
    "strike",
    "base",
    "hope",
    "scars",
    "gold",
    "copies",
    "owner",
}


def blocks(line: Reader, kind: str) -> list[tuple[str, str]]:
    return [(block.name, block.name) for block in line.table.blocks.values() if block.kind == kind]


def build(line: Reader, found: Slots) -> Sheet:
    """Only what the line stated. An Experience said to be `none` is given as 0, which removes it."""
    if len(ways := [slot for slot in ("thresholds", "base", "unarmored") if slot in found]) > 1:
        line.fail("said_twice", "The thresholds are given twice.", "Keep one.", found.word(ways[1]))
    said = {slot: value for slot, value in found.items() if slot not in _NOT_ON_THE_SHEET} | found.get("strike", {})
    said |= {guard: found.flat(guard) for guard in ("resist", "immune") if guard in found}
    traits = tuple((trait, found[trait]) for trait in TRAITS if trait in found)
    experiences = tuple((name, value or 0) for name, value in found.many("experiences"))
    return Sheet(**said, traits=traits or None, experiences=experiences or None)
