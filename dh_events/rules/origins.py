"""What a PC takes from the library by name: a class, a subclass, an ancestry, a community, and domain cards."""

from attrs import evolve

from dh_events.events import EntryLearned, Feature, Sheet, SheetChanged
from dh_events.events.vocabulary import Cause, EntryKind
from dh_events.rules.draft import Draft
from dh_events.state.creature import Creature
from dh_events.state.table import Table

KINDS = (EntryKind.CLASS, EntryKind.SUBCLASS, EntryKind.ANCESTRY, EntryKind.COMMUNITY)
# These are known for classes even before any is imported.
CLASSES = ["Bard", "Druid", "Guardian", "Ranger", "Rogue", "Seraph", "Sorcerer", "Warrior", "Wizard"]
_HOPE_FEATURE_PRICE = 3


def entry_called(table: Table, kind: str, name: str) -> EntryLearned | None:
    """An entry of the library."""
    return table.library.get(kind, {}).get(name.casefold())


def completed(draft: Draft, sheet: Sheet, changes: Sheet) -> Sheet:
    """An edit, with all that the origins which it names give, and without what those that they replace gave."""
    if not changes.origins:
        return changes
    origins, features = dict(sheet.origins or ()), sheet.features or ()
    for kind, name in changes.origins:
        old, entry = entry_called(draft.table, kind, origins.get(kind, "")), entry_called(draft.table, kind, name)
        features = tuple(feature for feature in features if feature.source != origins.get(kind))
        origins[kind] = name
        if entry is None:
            draft.tell(f"No {kind} called {name} has been imported, so it is only a label.")
            continue
        features = joined(features, [feature for feature in entry.sheet.features or () if not feature.rank])
        changes = evolve(changes, spellcast=changes.spellcast or entry.sheet.spellcast)
        if kind == EntryKind.CLASS:
            changes = _with_class_numbers(sheet, changes, new=entry.sheet, old=old.sheet if old else None)
    return evolve(changes, origins=tuple(origins.items()), features=features)


def _with_class_numbers(sheet: Sheet, changes: Sheet, *, new: Sheet, old: Sheet | None) -> Sheet:
    """A number that was given by hand stands. One that came from another class keeps its advancements."""
    for field in ("evasion", "hp"):
        had, gives, gave = getattr(sheet, field), getattr(new, field), getattr(old, field, None)
        if getattr(changes, field) is None and gives is not None and (had is None or gave is not None):
            changes = evolve(changes, **{field: gives if had is None else had + gives - gave})
    return changes


def joined(features: tuple[Feature, ...], new: list[Feature]) -> tuple[Feature, ...]:
    """These features and the new ones, which replace any of the same name."""
    replaced = {feature.name.casefold() for feature in new}
    return (*(feature for feature in features if feature.name.casefold() not in replaced), *new)


def _add(draft: Draft, pc: Creature, new: list[Feature]) -> None:
    if new:
        new = [evolve(feature, secret=True) for feature in new] if draft.said.secret else new
        draft.emit(SheetChanged(pc.id, Sheet(features=joined(pc.sheet.features or (), new)), Cause.FEATURE))


def take_card(draft: Draft, pc: Creature, name: str) -> None:
    """Puts a card on a sheet, with any spells that it holds. One that the library lacks has only its name."""
    entry = entry_called(draft.table, EntryKind.CARD, name)
    if entry and (entry.sheet.level or 1) > (pc.sheet.level or 1):
        draft.tell(f"{entry.name} is a level {entry.sheet.level} card, and {pc.name} is level {pc.sheet.level or 1}.")
    _add(draft, pc, list(entry.sheet.features or ()) if entry else [Feature(name, recall=0)])


def deepen_subclass(draft: Draft, pc: Creature, name: str | None) -> None:
    """Gives a PC the next card of their subclass, or of the one named."""
    entry = entry_called(draft.table, EntryKind.SUBCLASS, name or dict(pc.sheet.origins or ()).get("subclass", ""))
    if entry:
        held = [feature.rank for feature in pc.sheet.features or () if feature.source == entry.name]
        rank = max(held, default=-1) + 1
        _add(draft, pc, [feature for feature in entry.sheet.features or () if feature.rank == rank])


def multiclass(draft: Draft, pc: Creature, name: str) -> None:
    """Gives a PC a second class's own features. Its Hope feature does not come with them."""
    entry = entry_called(draft.table, EntryKind.CLASS, name)
    features = entry.sheet.features or () if entry else ()
    _add(draft, pc, [feature for feature in features if feature.hope != _HOPE_FEATURE_PRICE])
