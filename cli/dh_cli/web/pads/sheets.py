"""What the pads that show or change a sheet need to know."""

from dh_cli.web.pads.opened import Opened, Values
from dh_events.events import Sheet
from dh_events.events.vocabulary import EntryKind, Kind
from dh_events.history.records import GM
from dh_events.rules import levels
from dh_events.rules.encounter import FOE_TYPES
from dh_events.state import Table


def stored_sheet(opened: Opened) -> Values:
    """The sheet as it is stored, without what conditions add, and the names that the library has for its fields."""
    table, creature = opened.table, opened.creature
    blocks = table.blocks.values() if opened.call.seat == GM else ()
    shelves = {kind.value: _names(table, kind) for kind in EntryKind}
    shelves |= {
        kind: sorted(block.name for block in blocks if block.kind == kind) for kind in (Kind.FOE, Kind.ENVIRONMENT)
    }
    return {"sheet": creature.sheet if creature else Sheet(), "shelves": shelves, "foe_types": FOE_TYPES}


def _names(table: Table, kind: EntryKind) -> list[str]:
    return sorted(entry.name for entry in table.library.get(kind, {}).values())


def advancements(opened: Opened) -> Values:
    """Exactly what this PC's tier still allows."""
    table, pc = opened.table, opened.creature
    assert pc
    held = {name for feature in pc.sheet.features or () for name in (feature.name, feature.source)}
    cards = table.library.get(EntryKind.CARD, {}).values()
    within_level = (
        card for card in cards if (card.sheet.level or 1) <= (pc.sheet.level or 1) and card.name not in held
    )
    return {
        "options": levels.open_options(pc),
        "unraised": levels.unraised_traits(pc),
        "cards": sorted(card.name for card in within_level),
        "classes": _names(table, EntryKind.CLASS),
    }
