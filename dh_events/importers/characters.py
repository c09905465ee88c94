"""A plain mapping to a PC, or to the reason why it cannot be one."""

import re
from collections.abc import Mapping

from attrs import evolve

from dh_events.events import Feature, Sheet
from dh_events.events.effects import Trigger
from dh_events.events.vocabulary import Track
from dh_events.importers import fields, values
from dh_events.importers.candidate import Raw, Unreadable
from dh_events.importers.fields import Fields
from dh_events.importers.sheets import shared_sheet, warn_of_missing
from dh_events.rules.sheets import TRAITS
from dh_events.state.tracks import HOPE_CAP, MARKED
from dh_events.verbs.setup.imports import Character
from dh_events.verbs.setup.pcs import AddPc

# In handfuls: a chest, nine bags and nine handfuls.
MOST_GOLD = 199
_MOST_HELD = {Track.HOPE: HOPE_CAP, Track.SCARS: HOPE_CAP - 1, Track.GOLD: MOST_GOLD}
_WEAPON_WITH_DAMAGE = re.compile(r"(?P<words>.*?)\b(?P<damage>[0-9]*d[0-9].*)")


def read(raw: Raw, warnings: list[str]) -> Character:
    """The PC that a mapping gives. A field that cannot be read raises `Unreadable`."""
    given = fields.renamed(raw)
    name = values.name(given.get("name"))
    if "damage" not in given:
        given |= _weapon_column(given.get("weapon"))
    sheet = _sheet(given, warnings)
    warn_of_missing(sheet, ("evasion", "hp", "thresholds"), warnings)
    pc = AddPc(name, sheet, base=None, **_held(given))
    marked = _marked(given.get("marked"))
    vault = tuple(values.name(card["name"]) for card in given.get("features", []) if card.get("vault"))
    return Character(pc, marked, vault)


def _weapon_column(value: object) -> Fields:
    """The fields in a party sheet's one column for the weapon, such as `agility d8+1 phy`."""
    match = _WEAPON_WITH_DAMAGE.fullmatch(values.text(value)[:200])
    if not match:
        return {}
    for trait in TRAITS:
        if trait in match["words"].casefold():
            return {"weapon": None, "weapon_trait": trait, "damage": match["damage"]}
    return {"weapon": match["words"], "damage": match["damage"]}


def _sheet(given: Fields, warnings: list[str]) -> Sheet:
    sheet = shared_sheet(given, warnings, is_pc=True)
    sheet = evolve(sheet, features=tuple(map(_already_counted, sheet.features or ())) or None)
    if sheet.damage:
        # Dice with no count are thrown once for each point of Proficiency, which is what a PC's `1d8` means.
        sheet = evolve(sheet, damage=re.sub(r"^1d", "d", sheet.damage))
    return evolve(
        sheet,
        traits=_traits(given) or None,
        level=values.number(given.get("level"), "level", least=1, most=10),
        evasion=values.number(given.get("evasion"), "evasion"),
        armor=values.number(given.get("armor"), "armor", most=12),
        proficiency=values.number(given.get("proficiency"), "proficiency", least=1, most=12),
        spellcast=_trait_name(given.get("spellcast"), "spellcast", TRAITS),
        weapon_trait=_trait_name(given.get("weapon_trait"), "weapon trait", (*TRAITS, "spellcast")),
    )


def _already_counted(feature: Feature) -> Feature:
    """A character's file gives final numbers, which hold whatever its features always add to them."""
    kept = (clause for clause in feature.clauses if clause.trigger != Trigger.ALWAYS or clause.needs)
    return evolve(feature, clauses=tuple(kept))


def _traits(given: Fields) -> tuple[tuple[str, int], ...]:
    modifiers = {trait: values.number(given.get(trait), trait, least=-9, most=20) for trait in TRAITS}
    return tuple((trait, modifier) for trait, modifier in modifiers.items() if modifier is not None)


def _trait_name(value: object, field: str, allowed: tuple[str, ...]) -> str | None:
    word = values.text(value).casefold()
    if word in ("", "none", "-"):
        return None
    if word not in allowed:
        raise Unreadable(field, f"is {values.shown(value)}, which is not a trait")
    return word


def _held(given: Fields) -> dict[str, int]:
    """The Hope, scars and gold that the PC starts with, where the file says."""
    amounts = {track: values.number(given.get(track), track, most=most) for track, most in _MOST_HELD.items()}
    return {track: amount for track, amount in amounts.items() if amount is not None}


def _marked(value: object) -> tuple[tuple[str, int], ...]:
    if not isinstance(value, Mapping):
        return ()
    amounts = {track: values.number(value.get(track), f"marked {track}") for track in MARKED}
    return tuple((track, amount) for track, amount in amounts.items() if amount)
