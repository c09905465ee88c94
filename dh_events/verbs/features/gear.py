"""`equip`, `unequip` and `swap`."""

from attrs import evolve

from dh_events.events.ids import Id
from dh_events.events.vocabulary import EntryKind, Kind
from dh_events.grammar import names
from dh_events.grammar.phrases import Grammar, flag, read
from dh_events.grammar.reader import Reader
from dh_events.rules import gear
from dh_events.rules.draft import Draft
from dh_events.rules.origins import entry_called
from dh_events.verbs.phrases.library import shelf
from dh_events.verbs.verb import Choosers, SetUp, Verb, intent


@intent("equip")
class Equip(SetUp):
    """A PC takes up a weapon or armor from the library, or with `off` puts one away. `slot` overrides a weapon's."""

    who: Id
    name: str
    off: bool = False
    slot: str | None = None

    def decide(self, draft: Draft) -> None:
        """Changes the sheet's numbers and features to suit."""
        table = draft.table
        entry = entry_called(table, EntryKind.WEAPON, self.name) or entry_called(table, EntryKind.ARMOR, self.name)
        for pc in draft.present([self.who]):
            if self.off:
                gear.unequip(draft, pc, self.name)
            elif entry is None or entry.gear is None:
                draft.object("absent", self.name, f"There is no gear called {self.name} here.", forceable=False)
            else:
                slot = self.slot if self.slot and entry.gear.damage else entry.gear.slot
                gear.equip(draft, pc, evolve(entry, gear=evolve(entry.gear, slot=slot)))

    def acts_for(self) -> Choosers:
        """The PC."""
        return {self.who}


@intent("swap_weapon")
class SwapWeapon(SetUp):
    """A PC takes a weapon out of their pack, or puts the one in hand there."""

    who: Id
    name: str
    free: bool = False

    def decide(self, draft: Draft) -> None:
        """Swaps them, which in a fight marks a Stress."""
        for pc in draft.present([self.who]):
            gear.swap(draft, pc, self.name, free=self.free)

    def acts_for(self) -> Choosers:
        """The PC."""
        return {self.who}


def _read_swap(reader: Reader) -> SwapWeapon:
    pc = reader.table.creatures[reader.subject(Kind.PC)]
    weapons = [*gear.spare_weapons(reader.table, pc), *(piece.name for piece in gear.weapons_in_hand(pc))]
    name = reader.one_of(names.themselves(dict.fromkeys(weapons)), f"weapon of {pc.name}", "First: loot NAME: Longbow")
    return SwapWeapon(pc.id, name, free="free" in read(reader, Grammar({"free": flag("free")})))


def _read_equip(reader: Reader) -> Equip:
    who = reader.subject(Kind.PC)
    choices = shelf(reader, EntryKind.WEAPON, EntryKind.ARMOR)
    fitting = names.matching(reader.word.text, choices) if reader.word else {}
    # `chainmail` is Chainmail Armor, and not one of the better kinds whose names hold that one.
    plainest = min(fitting, key=len, default="")
    if len(fitting) > 1 and 2 * sum(plainest in name for name in fitting) > len(fitting):
        choices = names.themselves([plainest])
    name = reader.one_of(choices, "weapon or armor", "Import some first: dhlog import FILE")
    slots = read(reader, Grammar({"primary": flag("slot", "primary"), "secondary": flag("slot", "secondary")}))
    return Equip(who, name, slot=slots.get("slot"))


def _read_unequip(reader: Reader) -> Equip:
    pc = reader.table.creatures[reader.subject(Kind.PC)]
    choices = [(label, piece.name) for piece in pc.sheet.gear or () for label in (piece.name, piece.slot)]
    name = reader.one_of(choices, f"gear of {pc.name}", "They have nothing equipped.")
    read(reader)
    return Equip(pc.id, name, off=True)


EQUIP = Verb(
    "equip",
    _read_equip,
    "Gives a PC an imported weapon or armor, in place of what was in its slot. `attack … secondary` uses the second.",
    ("equip rune boathook", 'equip rune "Eelskin Coat"'),
)
UNEQUIP = Verb("unequip", _read_unequip, "Takes gear off, with all that it gave.", ("unequip tabby boathook",))
SWAP = Verb(
    "swap",
    _read_swap,
    "Takes a carried weapon in hand and stows what it displaces, or stows one in hand. In a fight it marks a Stress.",
    ("swap tabby boathook  # `free` marks none",),
)
