"""The phrases of damage, shared by `attack` and `damage`."""

import re

from attrs import evolve

from dh_events.events.vocabulary import Kind
from dh_events.grammar.phrases import Phrase, Slots, flag
from dh_events.grammar.reader import CREATURES, Reader, Slot
from dh_events.rules.harm.damage import Damage
from dh_events.verbs.phrases import shared


def amount(reader: Reader) -> Slot:
    """How much damage: `9`, `2 hp`, `9 and 7` or `2d8+2`. The slot holds a `Damage` that says only that."""
    if reader.key.startswith("-"):
        reader.missing("the damage, which cannot be negative")
    text = shared.dice_formula(reader, "the damage, such as 9 or 2d8+2")
    total = shared.flat_total(text)
    if total is None:
        if re.fullmatch(r"[+-][0-9]+", reader.key):
            message = f"`{reader.key}` could add to the roll or to the damage."
            hint = f"Write {text}{reader.key} for the damage, or move the roll's bonus before `damage`."
            reader.fail("two_readings", message, hint, word=reader.word)
        return Slot("damage", Damage(formula=text))
    if reader.accept("hp"):
        return Slot("damage", Damage(hp=max(total, 0)))
    parts = _parts(reader, total)
    if parts:
        types = tuple(sorted({kind for kind, _ in parts}, reverse=True))
        return Slot("damage", Damage(total=sum(share for _, share in parts), types=types, parts=parts))
    return Slot("damage", Damage(total=max(total, 0)))


def _parts(reader: Reader, first: int) -> tuple[tuple[str, int], ...]:
    """The rest of `10 phy and 6 mag`."""
    if reader.key not in shared.TYPES or reader.next_key != "and":
        return ()
    parts = [(shared.TYPES[reader.take().key][0], max(first, 0))]
    while reader.accept("and"):
        share = reader.number("the other part's damage")
        parts.append((shared.TYPES[reader.keyword(*shared.TYPES)][0], share))
    return tuple(parts)


def bare_amount(reader: Reader) -> Slot | None:
    """An amount with no `damage` before it, if one starts here."""
    if re.match(r"d?[0-9]", reader.key) or reader.key in ("spellcast", "tier", "proficiency"):
        return amount(reader)
    return None


def _spill(reader: Reader) -> Slot:
    if reader.accept("none"):
        return Slot("spill", ())
    minions = [reader.name(Kind.FOE)]
    while reader.key not in KEYWORDS and reader.key not in ("hope", "fear"):
        minion = reader.maybe_name(Kind.FOE)
        if not minion:
            break
        minions.append(minion)
    return Slot("spill", tuple(minions))


KEYWORDS: dict[str, Phrase] = {
    **{word: flag("types", types, many=True) for word, types in shared.TYPES_AND_BOTH.items()},
    **dict.fromkeys(["armor", "armour"], flag("armor", many=True)),
    "dice": lambda reader: Slot("dice", reader.faces()),
    "extra": lambda reader: Slot("extra", shared.bonus_dice(reader), many=True),
    "direct": flag("direct"),
    "drop": lambda reader: Slot("drop", reader.keyword("lowest", "highest")),
    "spill": _spill,
    "wither": lambda reader: Slot("wither", reader.number("the Fear die's face", least=1, most=12)),
}
FROM: dict[str, Phrase] = {"from": lambda reader: Slot("from", reader.name(*CREATURES, Kind.ENVIRONMENT))}


def mend(old: Slots, new: Slots) -> dict[str, str]:
    """The old phrases that an amendment displaces: a total takes the place of faces, and faces that of a total."""
    if "damage" in new and new["damage"].formula is None:
        return {"dice": ""}
    if "dice" in new and "damage" in old and old["damage"].formula is None:
        return {"damage": ""}
    return {}


def build(reader: Reader, slots: Slots, *, targets: int) -> Damage:
    """The damage that these slots state, for a line with this many targets."""
    stated = slots.get("damage", Damage())
    damage: Damage = evolve(
        stated,
        drop=slots.get("drop"),
        critical="critical damage" in slots,
        dice=slots.get("dice", ()),
        extra=tuple(die for dice in slots.many("extra") for die in dice),
        types=stated.types or tuple(sorted(slots.flat("types"), reverse=True)),
        direct="direct" in slots,
        armor=len(slots.many("armor")),
        spill=slots.get("spill"),
        wither=slots.get("wither"),
    )
    if damage.dice and (damage.total is not None or damage.hp is not None):
        message = "This gives both a total and faces for the damage."
        reader.fail("two_readings", message, "Keep one.", word=slots.word("dice"))
    for slot in ("drop", "critical damage"):
        if slot in slots and (damage.total is not None or damage.hp is not None):
            reader.fail("unused_word", "A total has that counted already.", "Leave it out.", word=slots.word(slot))
    if damage.armor and targets > 1:
        reader.fail("two_readings", "Whose armor?", "Give each its own line: armor rune", word=slots.word("armor"))
    return damage
