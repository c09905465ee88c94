"""The second stage of the damage pipeline: how hard a blow hits one target, and whether armor can soften it."""

from dh_events.events.vocabulary import Kind, Track
from dh_events.remedies import Fix, Remedy
from dh_events.rules.draft import Draft
from dh_events.rules.harm.damage import Blow, Hit
from dh_events.rules.objections import Objection
from dh_events.state import Creature, Thresholds

# The Hit Points that each degree of damage marks.
MINOR = 1
MAJOR = 2
SEVERE = 3


def hp_for(damage: int, thresholds: Thresholds, massive: bool) -> int:
    """The Hit Points that this much damage marks, before armor. With `massive`, twice Severe is a threshold too."""
    if damage <= 0:
        return 0
    major, severe = thresholds
    steps = [major, severe]
    if massive and severe:
        steps.append(2 * severe)
    reached = [step for step in steps if step is not None and damage >= step]
    return MINOR + len(reached)


def dealt(hit: Hit, blow: Blow) -> int | None:
    """The damage left after immunity, resistance and reductions, or None for a blow that was given in HP."""
    target = hit.target
    amount = blow.amount
    if amount is None:
        return None
    if _is_immune(target, blow):
        return 0
    if _resists(target, blow):
        amount = (amount + 1) // 2
    reduction = hit.reduced + (target.sheet.reduce or 0) + target.modifier("reduce")
    return max(amount - reduction, 0)


def _is_immune(target: Creature, blow: Blow) -> bool:
    return all(kind in (target.sheet.immune or ()) or target.modifier(f"immune {kind}") for kind in blow.types)


def _resists(target: Creature, blow: Blow) -> bool:
    return all(kind in (target.sheet.resist or ()) or target.modifier(f"resist {kind}") for kind in blow.types)


def severity(draft: Draft, hit: Hit, blow: Blow) -> int:
    """The Hit Points that a hit would mark with no armor."""
    target = hit.target
    amount = dealt(hit, blow)
    if amount is None:
        return blow.hp or 0
    thresholds = target.thresholds
    any_damage_is_alike = target.kind is Kind.COMPANION or target.sheet.hp == 1
    if thresholds is None and amount and not any_damage_is_alike:
        draft.needs(target, "thresholds", "thresholds", instead=Remedy(Fix.GIVE_HP, target.name))
    hp = hp_for(amount, thresholds or (None, None), massive=draft.switch("massive_damage") == "on")
    lessened_by = min(target.modifier(f"severity {kind}") for kind in blow.types)
    return max(hp - lessened_by, 0)


def armor_objection(target: Creature, blow: Blow, slots: int) -> Objection | None:
    """Why the target cannot mark this many Armor Slots, in all, against one blow. None if it can."""
    name = target.name
    if target.sheet.armor is None:
        remedy = Remedy(Fix.ADD_TO_PC, name, "armor") if target.kind is Kind.PC else None
        return Objection("missing_number", target.id, f"{name} has no Armor Score.", remedy, forceable=False)
    if blow.direct:
        return Objection("direct", target.id, "Armor cannot reduce direct damage.")
    if target.value(Track.ARMOR) + slots > target.sheet.armor:
        remedy = Remedy(Fix.ASK_WHY, name, Track.ARMOR)
        return Objection("no_armor", target.id, f"{name} has no Armor Slot left to mark.", remedy)
    allowed = 1 + target.modifier("armor")
    if slots > allowed:
        return Objection("one_slot", target.id, f"{name} may mark only {allowed} Armor Slot against one hit.")
    return None
