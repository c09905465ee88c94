"""What the pads that show or change a sheet need to know."""

from dh_cli.web import arms
from dh_cli.web.pads.opened import Opened, Values
from dh_events.events import EntryLearned, Sheet
from dh_events.events.vocabulary import EntryKind, Kind
from dh_events.history.records import GM
from dh_events.rules import cards, gear, levels, origins
from dh_events.rules.encounter import FOE_TYPES
from dh_events.rules.sheet_numbers import as_shown
from dh_events.state import Table


def stored_sheet(opened: Opened) -> Values:
    """The sheet without what conditions add, and the stat blocks that its fields may name."""
    creature = opened.creature
    blocks = opened.table.blocks.values() if opened.call.seat == GM else ()
    shelves = {
        kind: sorted(block.name for block in blocks if block.kind == kind) for kind in (Kind.FOE, Kind.ENVIRONMENT)
    }
    return {
        "sheet": as_shown(creature.sheet) if creature else Sheet(),
        "shelves": shelves,
        "foe_types": FOE_TYPES,
        "card_facts": arms.card_facts(opened.table, creature) if creature else {},
        "weapons": arms.in_hand(creature) if creature and creature.kind == Kind.PC else [],
        "spares": arms.in_the_pack(opened.table, creature) if creature and opened.call.seat == GM else [],
    }


def builder(opened: Opened) -> Values:
    """A PC's sheet, with the library's entries of each kind, and the gear and cards among them that are `legal`."""
    table, pc = opened.table, opened.creature
    library = {kind.value: _shelf(table, kind) for kind in EntryKind}
    legal = {}
    if pc:
        legal = {kind: [one for one in library[kind] if not gear.faults_of(pc, one)] for kind in ("weapon", "armor")}
        has_room = cards.room_for_cards(pc) > 0 or not origins.is_built(table, pc)
        legal["card"] = [card for card in library["card"] if has_room and not cards.fault_of(table, pc, card)]
    return stored_sheet(opened) | {"library": library, "legal": legal, "classes": _classes_by_subclass(table)}


def advancements(opened: Opened) -> Values:
    """Exactly what this PC's tier still allows."""
    table, pc = opened.table, opened.creature
    assert pc
    legal = sorted(cards.legal_cards(table, pc), key=lambda card: card.name)
    own = origins.class_of(table, pc.sheet)
    classes = [entry for entry in _shelf(table, EntryKind.CLASS) if entry is not own]
    domains: dict[str, list[str]] = {}
    for entry in classes:
        for domain in set(entry.sheet.domains or ()) - set(own.sheet.domains or () if own else ()):
            domains.setdefault(domain.title(), []).append(entry.name)
    return {
        "options": levels.open_options(pc),
        "unraised": levels.unraised_traits(pc),
        "cards": legal if pc.value(cards.OWED) else [],
        "further_cards": [card for card in legal if (card.sheet.level or 1) <= levels.highest_further_card(pc)],
        "second_classes": classes,
        "subclasses": _shelf(table, EntryKind.SUBCLASS),
        "classes": _classes_by_subclass(table),
        "domains": [{"name": domain} for domain in sorted(domains)],
        "classes_by_domain": domains,
    }


def _shelf(table: Table, kind: EntryKind) -> list[EntryLearned]:
    return sorted(table.library.get(kind, {}).values(), key=lambda entry: entry.name)


def _classes_by_subclass(table: Table) -> dict[str, list[str]]:
    classes: dict[str, list[str]] = {}
    for entry in _shelf(table, EntryKind.CLASS):
        for subclass in origins.subclasses_of(table, entry.name):
            classes.setdefault(subclass.name, []).append(entry.name)
    return classes
