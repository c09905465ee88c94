"""`foe` and `environment`: the GM's creatures, and their stat blocks."""

from attrs import evolve

from dh_events import limits
from dh_events.events import BlockLearned, CreatureAdded, Sheet
from dh_events.events.sheets import edited
from dh_events.events.vocabulary import Kind
from dh_events.grammar import names
from dh_events.grammar.phrases import Slots
from dh_events.grammar.reader import Reader, Slot, noun_for
from dh_events.grammar.words import Word, plain
from dh_events.remedies import Fix, Remedy
from dh_events.rules.draft import Draft
from dh_events.rules.sheets import over
from dh_events.rules.unique_names import names_for
from dh_events.verbs import catalog
from dh_events.verbs.phrases import sheet as sheet_phrases
from dh_events.verbs.phrases.shared import COPIES
from dh_events.verbs.setup.sheet_edits import read_edit
from dh_events.verbs.verb import Intent, SetUp, Verb, intent


@intent("foe")
class AddFoes(SetUp):
    """New foes, or an environment. 0 copies only prepares the stat block.

    With `known`, the sheet holds changes to the stored block of that name. Otherwise it is a new block.
    """

    name: str
    sheet: Sheet
    copies: int = 1
    known: bool = False
    kind: Kind = Kind.FOE

    def decide(self, draft: Draft) -> None:
        """Stores the block if it is new, and adds each copy."""
        block = draft.table.blocks.get(self.name.casefold()) if self.known else None
        if self.known and block is None:
            draft.object("absent", self.name, f"There is no stat block called {self.name} here.", forceable=False)
        sheet = edited(block.sheet, over(block.sheet, self.sheet)) if block else self.sheet
        if sheet.minion and sheet.hp is None:
            sheet = evolve(sheet, hp=1)
        self._advise(draft, sheet)
        self._check_replacement(draft, sheet)
        if not block or self.copies == 0:
            draft.emit(BlockLearned(self.name, self.kind, sheet))
        for index, name in enumerate(names_for(draft, self.name, self.copies, secret=draft.said.secret)):
            draft.emit(
                CreatureAdded(draft.new_id(index), name, self.kind, sheet, block=self.name, secret=draft.said.secret)
            )

    def _check_replacement(self, draft: Draft, sheet: Sheet) -> None:
        old = draft.table.blocks.get(self.name.casefold())
        if self.known or old is None or old.sheet in (sheet, Sheet()):
            return
        if self.copies:
            draft.tell(f"These numbers replace the stat block of {old.name}, for foes that are added from now on.")
        else:
            message = f"There is already a stat block called {old.name}."
            draft.object("replaces", old.name, message, Remedy(Fix.CHOOSE_ANOTHER_NAME))

    def _advise(self, draft: Draft, sheet: Sheet) -> None:
        if sheet == Sheet():
            words = [word for block in draft.table.blocks.values() for word in (block.name, *block.name.split())]
            near = names.closest(self.name, (word for word in words if word != self.name))
            draft.tell(f"{self.name} has no numbers yet.", Remedy(Fix.CHECK_STAT_BLOCK, what=near) if near else None)


def _copies(reader: Reader) -> Slot | None:
    match = reader.match(COPIES)
    if match is None:
        return None
    if not 1 <= int(match[1]) <= limits.COPIES:
        reader.fail("too_large", f"One line adds from 1 to {limits.COPIES} copies.", "Add the rest on another line.")
    return Slot("copies", int(match[1]))


def _read_foe(reader: Reader) -> Intent:
    kind = Kind(reader.verb)
    keywords = sheet_phrases.FOE if kind is Kind.FOE else sheet_phrases.ENVIRONMENT
    mode = reader.keyword("add", "edit", "prepare")
    if mode == "edit":
        return read_edit(reader, kind, keywords)
    blocks = sheet_phrases.blocks(reader, kind)
    reader.expected.append(names.quoted(name) for name, _ in blocks)
    name = reader.new_name(noun_for(kind))
    word = reader.words[reader.at - 1]
    if mode == "add":
        slots = sheet_phrases.read_sheet(reader, keywords, _copies)
        copies = slots.get("copies", 1)
    else:
        slots = sheet_phrases.read_sheet(reader, keywords)
        copies = 0
    known = _known_block(reader, word, slots, kind=kind)
    sheet = sheet_phrases.build(reader, slots)
    if known is None and sheet == Sheet() and name in catalog.VERBS:
        message = f"There is no stat block called `{name}`, and a creature of that name would be taken for the verb."
        reader.fail("unknown_name", message, "Give it another name, or a capital letter.", word=word)
    other = reader.table.blocks.get(name.casefold())
    if known is None and sheet == Sheet() and other and other.kind != kind:
        hint = f"To use it: {other.kind} add {names.quoted(other.name)}"
        reader.fail("unknown_name", f"{other.name} is no {kind}.", hint, word=word)
    return AddFoes(known or name, sheet, copies=copies, known=known is not None, kind=kind)


def _known_block(reader: Reader, word: Word, slots: Slots, *, kind: Kind) -> str | None:
    """The stored block that the line means. A whole stat line is a new block, and one with a Difficulty may be."""
    blocks = sheet_phrases.blocks(reader, kind)
    if "difficulty" not in slots:
        return names.find(word, blocks)
    stored = reader.table.blocks.get(word.text.casefold())
    # A line cannot restate features, so short of a whole stat line it changes a block that has them.
    has_more = stored is not None and stored.sheet.features and "thresholds" not in slots
    if (kind is Kind.ENVIRONMENT or "hp" in slots or "minion" in slots) and not has_more:
        return None
    return names.find(word, names.themselves(name for name, _ in blocks if plain(name) == plain(word.text)))


FOE = Verb(
    "foe",
    _read_foe,
    "Adds or edits an adversary. `foe prepare` keeps a stat block for later.",
    (
        "foe add Warden difficulty 13 hp 5 stress 2 thresholds 7/13 attack +2 damage 1d10+2 phy",
        "foe add Eel x4 difficulty 8 minion 4 attack -1 damage 1 phy  # Eel1 to Eel4",
        "foe add Knight  # again, from the known or imported block",
        "foe add Swarm difficulty 10 hp 6 thresholds 5/9 damage 1d8+2 horde 1d4+1 heads 10",
        "foe prepare Tyrant tier 2 solo difficulty 15 hp 8 relentless 2 momentum slow ramp withered immune mag",
        "foe add Acolyte difficulty 11 hp 3 thresholds 5/9 phase knight  # becomes that block on its last HP",
        "foe add Squire difficulty 11 hp 3 crit 19 ally  # its moves cost no Fear",
        "foe add Knight secret  # the players see nothing of it until `reveal`",
        "foe edit knight difficulty 15",
    ),
)
ENVIRONMENT = Verb(
    "environment",
    _read_foe,
    "Adds or edits an environment. Roll against it with `vs NAME`, and `use` its features.",
    ("environment add Weir traversal tier 1 difficulty 11",),
)
