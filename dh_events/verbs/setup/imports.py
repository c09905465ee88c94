"""Stat blocks and characters that were read from files. The intent holds them whole, so no file is needed again."""

from attrs import frozen

from dh_events import events as e
from dh_events.language.reader import Reader
from dh_events.rules import pools
from dh_events.rules.draft import Draft
from dh_events.rules.features.using import VAULT
from dh_events.verbs.setup.creatures import AddPc
from dh_events.verbs.verb import Intent, SetUp, Verb, intent


@frozen
class Character:
    pc: AddPc
    marked: tuple[tuple[str, int], ...] = ()
    vault: tuple[str, ...] = ()


@intent("import")
class Import(SetUp):
    blocks: tuple[e.BlockLearned, ...] = ()
    characters: tuple[Character, ...] = ()

    def decide(self, draft: Draft) -> None:
        for block in self.blocks:
            draft.emit(block)
        for index, character in enumerate(self.characters):
            name = character.pc.name.casefold()
            if known := next((pc for pc in draft.table.of_kind("pc") if pc.name.casefold() == name), None):
                # The table's own count of Hope and wounds is fresher than any file's.
                pools.change_sheet(draft, known, character.pc.sheet, "import")
                continue
            character.pc.add(draft, draft.new_id(index))
            for track, amount in (*character.marked, *((VAULT + card, 1) for card in character.vault)):
                pools.change(draft, draft.creature(draft.new_id(index)), track, amount, "start")


def _parse(line: Reader) -> Intent:
    line.fail("no_files", "A line cannot read files.", "Import from the shell: dhlog import FILE", line.words[0])


IMPORT = Verb("import", _parse, "Reads stat blocks and characters, from the shell: dhlog import FILE...", ())
