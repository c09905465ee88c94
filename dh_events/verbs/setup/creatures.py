"""Adding and editing PCs, foes, companions and environments."""

import re
from collections.abc import Iterator, Mapping
from itertools import count, islice, takewhile

from attrs import evolve

from dh_events import events as e
from dh_events import limits
from dh_events.errors import NotUnderstood
from dh_events.events.sheets import edited
from dh_events.language import names
from dh_events.language.phrases import Grammar, Pattern, Phrase, Slots, read
from dh_events.language.reader import NOUNS, Reader, Slot
from dh_events.language.words import plain
from dh_events.rules import pools
from dh_events.rules.draft import Draft
from dh_events.rules.sheets import over, tier_of
from dh_events.verbs.phrases import sheet as sheet_phrases
from dh_events.verbs.rolls.attacks import COPIES
from dh_events.verbs.verb import Intent, SetUp, Verb, intent

Base = tuple[int | None, int | None] | None


def taken_names(draft: Draft) -> set[str]:
    table = draft.table
    return {str(table.name_of(id)).casefold() for id in (*table.creatures, *table.countdowns)}


def unused_name(draft: Draft, name: str) -> str:
    """The name itself, or for a kept conflict the next like it, since views find things by name."""
    if name.casefold() not in taken_names(draft):
        return name
    draft.object(
        "name_taken", name, f"There is already a {name} at the table.", "Choose another name.", forceable=False
    )
    return next(_numbered(draft, name, 2))


def _numbered(draft: Draft, name: str, first: int) -> Iterator[str]:
    taken = taken_names(draft)
    stem = name + " " * (not name[-1].isalpha())
    used = [
        int(found[1]) for other in taken if (found := re.fullmatch(re.escape(stem.casefold()) + "([0-9]{1,6})", other))
    ]
    return (f"{stem}{n}" for n in count(max([first - 1, *used]) + 1) if f"{stem}{n}".casefold() not in taken)


@intent("pc")
class AddPc(SetUp):
    name: str
    sheet: e.Sheet
    base: Base = None
    hope: int = 2
    scars: int = 0
    gold: int = 1

    def decide(self, draft: Draft) -> None:
        self.add(draft, draft.new_id())

    def add(self, draft: Draft, id: str) -> None:
        level = self.sheet.level or 1
        usual = e.Sheet(level=level, stress=6, proficiency=tier_of(level))
        sheet = edited(usual, over(usual, self.sheet, self.base))
        draft.emit(e.CreatureAdded(id, unused_name(draft, self.name), "pc", sheet))
        for track in ("scars", "hope", "gold"):
            pools.change(draft, draft.creature(id), track, getattr(self, track), "start")


@intent("companion")
class AddCompanion(SetUp):
    name: str
    owner: str
    sheet: e.Sheet

    def decide(self, draft: Draft) -> None:
        sheet = edited(e.Sheet(evasion=10, stress=3, damage="d6"), self.sheet)
        owner = draft.creature(self.owner).id
        draft.emit(e.CreatureAdded(draft.new_id(), unused_name(draft, self.name), "companion", sheet, owner=owner))


@intent("foe")
class AddFoes(SetUp):
    """With `known`, the sheet holds changes to that stat block. Otherwise it is a new block. 0 copies only prepares."""

    name: str
    sheet: e.Sheet
    copies: int = 1
    known: bool = False
    kind: str = "foe"

    def decide(self, draft: Draft) -> None:
        block = draft.table.blocks.get(self.name.casefold()) if self.known else None
        if self.known and block is None:
            draft.object("absent", self.name, f"There is no stat block called {self.name} here.", forceable=False)
        sheet = edited(block.sheet, over(block.sheet, self.sheet)) if block else self.sheet
        if sheet.minion and sheet.hp is None:
            sheet = evolve(sheet, hp=1)
        self._advise(draft, sheet)
        if not block or self.copies == 0:
            draft.emit(e.BlockLearned(self.name, self.kind, sheet))
        named = self.name.casefold() in taken_names(draft)
        siblings = any(foe.block == self.name for foe in draft.table.creatures.values())
        alone = self.copies == 1 and not named and not siblings
        copies = [self.name] if alone else list(islice(_numbered(draft, self.name, 2 if named else 1), self.copies))
        for index, name in enumerate(copies):
            draft.emit(e.CreatureAdded(draft.new_id(index), name, self.kind, sheet, self.name))

    def _advise(self, draft: Draft, sheet: e.Sheet) -> None:
        if draft.said.secret and self.copies:
            draft.tell(f"Players see {self.name}, as `secret` hides only text. To hide it: undo, then `foe prepare`.")
        if sheet == e.Sheet():
            words = [word for block in draft.table.blocks.values() for word in (block.name, *block.name.split())]
            near = names.closest(self.name, (word for word in words if word != self.name))
            draft.tell(f"{self.name} has no numbers yet." + f" If you meant `{near}`, undo this." * bool(near))


@intent("edit")
class EditSheet(SetUp):
    who: str
    sheet: e.Sheet
    base: Base = None

    def decide(self, draft: Draft) -> None:
        for creature in draft.present([self.who]):
            pools.change_sheet(draft, creature, over(creature.sheet, self.sheet, self.base))


def _read_sheet(line: Reader, keywords: Mapping[str, Phrase], *patterns: Pattern) -> Slots:
    name, after = line.words[line.at - 1], line.word
    try:
        return read(line, Grammar(keywords, patterns))
    except NotUnderstood as error:
        if after and error.span == after.span and error.code == "unknown_word" and not error.hint:
            rest = takewhile(lambda word: word.key not in keywords and word.text.isalpha(), line.words[line.at :])
            error.hint = f'A name of several words needs double quotes: "{line.line.typed([name, *rest])}"'
        raise


def _edit(line: Reader, kind: str, keywords: Mapping[str, Phrase]) -> EditSheet:
    who = line.subject(kind)
    found = _read_sheet(line, keywords)
    if not found:
        line.missing("what to change")
    return EditSheet(who, sheet_phrases.build(line, found), found.get("base"))


def _pc(line: Reader) -> Intent:
    if line.keyword("add", "edit") == "edit":
        return _edit(line, "pc", sheet_phrases.PC)
    line.subject_at = line.at
    name = line.new_name("PC")
    found = _read_sheet(line, sheet_phrases.NEW_PC)
    extras = {slot: found[slot] for slot in ("base", "hope", "scars", "gold") if slot in found}
    return AddPc(name, sheet_phrases.build(line, found), **extras)


def _companion(line: Reader) -> Intent:
    if line.keyword("add", "edit") == "edit":
        return _edit(line, "companion", sheet_phrases.COMPANION)
    name = line.new_name("companion")
    found = _read_sheet(line, {**sheet_phrases.COMPANION, "for": lambda line: Slot("owner", line.name("pc"))})
    if "owner" not in found:
        line.missing("`for` and its PC")
    return AddCompanion(name, found["owner"], sheet_phrases.build(line, found))


def _copies(line: Reader) -> Slot | None:
    found = line.match(COPIES)
    if found and not 1 <= int(found[1]) <= limits.COPIES:
        line.fail("too_large", f"One line adds from 1 to {limits.COPIES} copies.", "Add the rest on another line.")
    return Slot("copies", int(found[1])) if found else None


def _foe(line: Reader) -> Intent:
    kind = line.words[0].key
    keywords = sheet_phrases.FOE if kind == "foe" else sheet_phrases.ENVIRONMENT
    mode = line.keyword("add", "edit", "prepare")
    if mode == "edit":
        return _edit(line, kind, keywords)
    blocks = sheet_phrases.blocks(line, kind)
    line.expected.append(names.quoted(name) for name, _ in blocks)
    word, name = line.words[min(line.at, len(line.words) - 1)], line.new_name(NOUNS[kind])
    found = _read_sheet(line, keywords, *[_copies] * (mode == "add"))
    # A whole stat line is a new block. Anything less is a known block, perhaps with changes.
    whole = "difficulty" in found and bool({"hp", "minion"} & set(found) or kind != "foe")
    same = [(block, key) for block, key in blocks if plain(block) == plain(name)]
    known = None if whole else names.find(word, same if "difficulty" in found else blocks)
    copies = 0 if mode == "prepare" else found.get("copies", 1)
    return AddFoes(known or name, sheet_phrases.build(line, found), copies, known is not None, kind)


PC = Verb(
    "pc",
    _pc,
    "Adds or edits a PC. Only the name is required; thresholds are the sheet's final values.",
    (
        "pc add Hart evasion 12 hp 5 thresholds 6/12 armor 3 knowledge +2 exp Scholar +2 weapon knowledge d6+1 mag",
        'pc add "Old Tam" level 3 hope 4 stress 7 base 7/15 spellcast instinct resist phy  # `base` adds the level',
        "pc edit rune thresholds 11/20 armor 4  # from now on",
    ),
)
FOE = Verb(
    "foe",
    _foe,
    "Adds or edits an adversary. `foe prepare` keeps a stat block for later.",
    (
        "foe add Warden difficulty 13 hp 5 stress 2 thresholds 7/13 attack +2 damage 1d10+2 phy",
        "foe add Eel x4 difficulty 8 minion 4 attack -1 damage 1 phy  # Eel1 to Eel4",
        "foe add Knight  # again, from the known or imported block",
        "foe add Swarm difficulty 10 hp 6 thresholds 5/9 damage 1d8+2 horde 1d4+1 heads 10",
        "foe prepare Tyrant tier 2 solo difficulty 15 hp 8 relentless 2 momentum slow ramp withered immune mag",
        "foe add Acolyte difficulty 11 hp 3 thresholds 5/9 phase knight  # becomes that block on its last HP",
        "foe edit knight difficulty 15",
    ),
)
COMPANION = Verb(
    "companion",
    _companion,
    "Adds or edits a PC's companion. Damage marks its Stress; `companion NAME` in an attack uses its die.",
    ("companion add Ash for tabby evasion 10 stress 3 damage d6",),
)
ENVIRONMENT = Verb(
    "environment",
    _foe,
    "Adds or edits an environment. Roll against it with `vs NAME`, and `use` its features.",
    ("environment add Weir traversal tier 1 difficulty 11",),
)
