"""What a PC fights with and which cards they hold, with the dice and the prices that apply now."""

from collections import Counter
from typing import NamedTuple

from dh_events.events.sheets import Gear
from dh_events.events.vocabulary import EntryKind
from dh_events.rules.gear import GearSlot, spare_weapons
from dh_events.rules.sheets import formula, number_of
from dh_events.state import Creature, Table
from dh_projections.narration.words import capital, joined


class Weapon(NamedTuple):
    """A weapon with its `roll`, such as `Agility +2`, and its `dice` at this PC's Proficiency."""

    name: str
    slot: str
    roll: str
    dice: str
    range: str
    # One that is only numbers on a sheet cannot be put away.
    is_gear: bool = True


def in_hand(pc: Creature) -> list[Weapon]:
    """The standard attack, and any secondary weapon."""
    sheet, held = pc.sheet, {piece.slot: piece for piece in pc.sheet.gear or ()}
    named = held.get("form") or held.get(GearSlot.PRIMARY)
    standard = Gear(
        named.name if named else "Weapon",
        GearSlot.PRIMARY,
        sheet.weapon_trait,
        sheet.damage,
        sheet.damage_types,
        sheet.range,
    )
    weapons = [_weapon(standard, pc)._replace(is_gear=named is held.get(GearSlot.PRIMARY, False))]
    weapons += [_weapon(held[GearSlot.SECONDARY], pc)] if GearSlot.SECONDARY in held else []
    return [weapon for weapon in weapons if weapon.dice]


def in_the_pack(table: Table, pc: Creature) -> list[Weapon]:
    """Those that they could swap to."""
    return [_weapon(one.gear, pc)._replace(name=name) for name, one in spare_weapons(table, pc).items() if one.gear]


def _weapon(gear: Gear, pc: Creature) -> Weapon:
    bonus = number_of(pc, gear.trait) if gear.trait else None
    roll = joined(" ", capital(gear.trait or ""), "" if bonus is None else f"{bonus:+}")
    dice = joined(" ", _dice(gear.damage, pc), "/".join(gear.damage_types or ())) if gear.damage else ""
    return Weapon(gear.name, gear.slot, roll, dice, capital(gear.range or ""))


def _dice(damage: str, pc: Creature) -> str:
    groups, flat = formula(damage, pc)
    counts = Counter(sides for group in groups for sides in group)
    return "+".join(f"{count}d{sides}" for sides, count in counts.items()) + (f"{flat:+}" if flat else "")


def card_facts(table: Table, pc: Creature) -> dict[str, str]:
    """The level and the domain of each card that they hold, where the library has them."""
    held = {feature.name for feature in pc.sheet.features or ()}
    cards = (card for card in table.library.get(EntryKind.CARD, {}).values() if card.name in held)
    return {
        card.name: joined(" ", f"Level {card.sheet.level}" if card.sheet.level else "", capital(card.sheet.type or ""))
        for card in cards
    }
