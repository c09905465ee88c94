"""Weapons and armor, and the numbers that they give a sheet."""

from attrs import evolve

from dh_events.events import EntryLearned, Sheet
from dh_events.events.sheets import Gear
from dh_events.events.vocabulary import DamageType, Term
from dh_events.rules import pools
from dh_events.rules.draft import Draft
from dh_events.rules.sheets import over
from dh_events.state import Creature


class GearSlot(Term):
    """Where a piece of gear goes."""

    PRIMARY = "primary"
    SECONDARY = "secondary"
    ARMOR = "armor"


def in_hand(draft: Draft, pc: Creature, wanted: str | None) -> Gear | None:
    """The weapon with this name or in this slot, or with neither, the primary if there is one."""
    for piece in pc.sheet.gear or ():
        if piece.damage and (wanted or GearSlot.PRIMARY) in (piece.name, piece.slot):
            # A weapon that was since given by hand takes its place.
            return None if piece.slot == GearSlot.PRIMARY and piece.damage != pc.sheet.damage else piece
    if wanted:
        draft.object("absent", f"{pc.id} {wanted}", f"{pc.name} has no such weapon equipped.", forceable=False)
    return None


def equip(draft: Draft, pc: Creature, entry: EntryLearned) -> None:
    """Puts a piece in its slot, in place of whatever is there."""
    piece = entry.gear
    assert piece
    for old in pc.sheet.gear or ():
        if old.slot == piece.slot:
            _change(draft, pc, Sheet(), without=old)
    in_hands = [*(other for other in pc.sheet.gear or () if other.slot != GearSlot.ARMOR), piece]
    if piece.slot != GearSlot.ARMOR and len(in_hands) > 1 and any(weapon.two_handed for weapon in in_hands):
        draft.tell(f"{pc.name} now holds a two-handed weapon and another, which needs a feature that allows it.")
    numbers = Sheet()
    if piece.slot == GearSlot.ARMOR:
        numbers = over(pc.sheet, Sheet(armor=entry.sheet.armor), base=entry.sheet.thresholds)
    elif piece.slot == GearSlot.PRIMARY:
        numbers = Sheet(weapon=piece.name, weapon_trait=piece.trait, damage=piece.damage, range=piece.range)
        numbers = evolve(numbers, damage_types=piece.damage_types or (DamageType.PHYSICAL,))
    features = (*(pc.sheet.features or ()), *(entry.sheet.features or ()))
    pools.change_sheet(
        draft, pc, evolve(numbers, gear=(*(pc.sheet.gear or ()), piece), features=features), cause="gear"
    )


def unequip(draft: Draft, pc: Creature, name: str) -> None:
    """Takes a piece off, with all that it gave."""
    piece = next((piece for piece in pc.sheet.gear or () if piece.name == name), None)
    if piece is None:
        draft.object("absent", f"{pc.id} {name}", f"{pc.name} does not have {name} equipped.", forceable=False)
    elif piece.slot == GearSlot.ARMOR:
        _change(draft, pc, over(pc.sheet, Sheet(unarmored=True)), without=piece)
    else:
        is_primary = piece.slot == GearSlot.PRIMARY
        _change(
            draft, pc, Sheet(weapon="", weapon_trait="", damage="", range="") if is_primary else Sheet(), without=piece
        )


def _change(draft: Draft, pc: Creature, numbers: Sheet, *, without: Gear) -> None:
    gear = tuple(piece for piece in pc.sheet.gear or () if piece is not without)
    features = tuple(feature for feature in pc.sheet.features or () if feature.source != without.name)
    pools.change_sheet(draft, pc, evolve(numbers, gear=gear, features=features), cause="gear")
