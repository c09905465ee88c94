"""Weapons and armor, and the numbers that they give a sheet."""

from attrs import evolve

from dh_events.events import EntryLearned, ItemMoved, Sheet, WeaponsSwapped
from dh_events.events.sheets import Gear
from dh_events.events.vocabulary import DamageType, EntryKind, Term, Track
from dh_events.rules import items, pools, sheet_numbers
from dh_events.rules.draft import Draft
from dh_events.rules.origins import entry_called, is_built
from dh_events.rules.sheets import number_of, over
from dh_events.state import Creature, Table


class GearSlot(Term):
    """Where a piece of gear goes."""

    PRIMARY = "primary"
    SECONDARY = "secondary"
    ARMOR = "armor"
    FORM = "form"


def in_hand(draft: Draft, pc: Creature, wanted: str | None) -> Gear | None:
    """The weapon with this name or in this slot, or with neither, a beastform's attack or else the primary."""
    for piece in pc.sheet.gear or ():
        if piece.slot == GearSlot.FORM and piece.damage and not wanted:
            return piece
    for piece in pc.sheet.gear or ():
        if piece.damage and (wanted or GearSlot.PRIMARY) in (piece.name, piece.slot):
            # A weapon that was since given by hand takes its place.
            return None if piece.slot == GearSlot.PRIMARY and piece.damage != pc.sheet.damage else piece
    if wanted:
        draft.object("absent", f"{pc.id} {wanted}", f"{pc.name} has no such weapon equipped.", forceable=False)
    return None


def faults_of(pc: Creature, entry: EntryLearned) -> list[str]:
    """Each rule that equipping this would break."""
    piece, tier = entry.gear, number_of(pc, "tier") or 1
    assert piece
    faults = []
    if (entry.sheet.tier or 1) > tier:
        faults.append(f"{piece.name} is of tier {entry.sheet.tier}, and {pc.name} of tier {tier}.")
    hands = (GearSlot.PRIMARY, GearSlot.SECONDARY)
    held = [*(other for other in pc.sheet.gear or () if other.slot in hands and other.slot != piece.slot), piece]
    is_too_much = piece.slot in hands and len(held) > 1 and any(weapon.two_handed for weapon in held)
    if is_too_much and not pc.modifier("no burden"):
        faults.append(f"{pc.name} would hold a two-handed weapon and another.")
    if (
        piece.damage_types == (DamageType.MAGIC,)
        and "subclass" in dict(pc.sheet.origins or ())
        and not pc.sheet.spellcast
    ):
        faults.append(f"{piece.name} is a magic weapon, and {pc.name} has no Spellcast trait.")
    return faults


def equip(draft: Draft, pc: Creature, entry: EntryLearned) -> None:
    """Puts a piece in its slot, in place of whatever is there."""
    piece = entry.gear
    assert piece
    for fault in faults_of(pc, entry) if is_built(draft.table, pc) else ():
        draft.object("not_allowed", f"{pc.id} {piece.name}", fault)
    for old in pc.sheet.gear or ():
        if old.slot == piece.slot:
            _change(draft, pc, Sheet(), without=old)
    sheet_numbers.keep_copied(draft, pc)
    copied, numbers = pc.sheet.copied or (), Sheet()
    if piece.slot == GearSlot.ARMOR:
        score = None if "armor" in copied else entry.sheet.armor
        base = None if "thresholds" in copied else entry.sheet.thresholds
        numbers = over(pc.sheet, Sheet(armor=score), base, draft.switch("threshold_growth"))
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
        _change(
            draft, pc, over(pc.sheet, Sheet(unarmored=True), growth=draft.switch("threshold_growth")), without=piece
        )
    else:
        is_primary = piece.slot == GearSlot.PRIMARY
        _change(
            draft, pc, Sheet(weapon="", weapon_trait="", damage="", range="") if is_primary else Sheet(), without=piece
        )


def weapons_in_hand(pc: Creature) -> list[Gear]:
    """The primary and the secondary."""
    return [piece for piece in pc.sheet.gear or () if piece.slot in (GearSlot.PRIMARY, GearSlot.SECONDARY)]


def spare_weapons(table: Table, pc: Creature) -> dict[str, EntryLearned]:
    """What a PC carries that the library knows as a weapon, by the name that it is carried under."""
    entries = {name: entry_called(table, EntryKind.WEAPON, name) for name in items.held_by(table, pc.id)}
    return {name: entry for name, entry in entries.items() if entry and entry.gear}


def swap(draft: Draft, pc: Creature, name: str, *, free: bool) -> None:
    """Takes a spare weapon in hand and stows all that it displaces, or stows a weapon that is in hand."""
    spare = spare_weapons(draft.table, pc).get(name)
    wanted = spare.gear if spare else None
    stowed = [
        piece
        for piece in weapons_in_hand(pc)
        if (piece.name == name if wanted is None else _displaces(wanted, piece, pc))
    ]
    if spare is None and not stowed:
        draft.object("absent", f"{pc.id} {name}", f"{pc.name} has no {name}.", forceable=False)
        return
    draft.emit(WeaponsSwapped(pc.id, spare.name if spare else "", tuple(piece.name for piece in stowed)))
    for piece in stowed:
        unequip(draft, pc, piece.name)
        draft.emit(ItemMoved(piece.name, 1, pc.id))
    if spare:
        items.take_from(draft, pc.id, name, 1)
        equip(draft, pc, spare)
        if draft.table.fighting and not free:
            pools.pay_all(draft, pc, (pools.Cost(Track.STRESS, 1),), cause="swapping weapons")


def _displaces(wanted: Gear, held: Gear, pc: Creature) -> bool:
    needs_the_hand = (wanted.two_handed or held.two_handed) and not pc.modifier("no burden")
    return wanted.slot == held.slot or needs_the_hand


def _change(draft: Draft, pc: Creature, numbers: Sheet, *, without: Gear) -> None:
    gear = tuple(piece for piece in pc.sheet.gear or () if piece is not without)
    features = tuple(feature for feature in pc.sheet.features or () if feature.source != without.name)
    numbers = evolve(numbers, gear=gear, features=features, copied=sheet_numbers.no_longer_copied(pc.sheet))
    pools.change_sheet(draft, pc, numbers, cause="gear")
