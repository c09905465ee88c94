"""What an import would replace. The GM is told of all of it, and asked about whatever is their own work."""

from collections.abc import Iterator

from dh_events import events as e
from dh_events.errors import Refused
from dh_events.events.sheets import edited
from dh_events.events.vocabulary import Kind
from dh_events.grammar.names import listed
from dh_events.history.proposal import Request
from dh_events.history.timeline import Timeline
from dh_events.plain_data import TAG
from dh_events.rules.objections import Notice
from dh_events.state.table import Table
from dh_events.verbs.setup.imports import Import

_MOST_NAMED = 12


def notices_for(request: Request, files: Import) -> list[Notice]:
    """Names what is replaced. Unless the line is forced or a preview, it refuses to replace the GM's own."""
    replaced = list(_replaced(request.timeline.head, files))
    own = _made_by_hand(request.timeline) if replaced else set()
    their_own = listed((name for name in replaced if name.casefold() in own), most=_MOST_NAMED)
    others = listed((name for name in replaced if name.casefold() not in own), most=_MOST_NAMED)
    notices = [Notice(f"This replaces what was imported before for {others}.")] if others else []
    if their_own:
        message = f"This replaces what you entered yourself for {their_own}."
        if not (request.line.force or request.line.preview):
            hint = "To go ahead, add --replace, or in a script `force`. To keep yours, rename them in the file."
            raise Refused("replaces", message, hint)
        notices.insert(0, Notice(message))
    return notices


def _replaced(table: Table, files: Import) -> Iterator[str]:
    for block in files.blocks:
        if table.blocks.get(block.name.casefold(), block) != block:
            yield block.name
    for entry in files.entries:
        if table.library.get(entry.kind, {}).get(entry.name.casefold(), entry) != entry:
            yield entry.name
    pcs = {pc.name.casefold(): pc for pc in table.of_kind(Kind.PC)}
    for character in files.characters:
        pc = pcs.get(character.pc.name.casefold())
        if pc and edited(pc.sheet, character.as_read().pc.sheet) != pc.sheet:
            yield pc.name


def _made_by_hand(timeline: Timeline) -> set[str]:
    """The stat blocks and PCs, by name without case, that a typed line has made or edited since any import."""
    timeline.need(1)
    is_own: dict[str, bool] = {}
    for action in timeline.between():
        verb = action.said.intent[TAG]
        for event in action.events:
            if isinstance(event, e.BlockLearned):
                is_own[event.name.casefold()] = verb != "import"
            elif isinstance(event, e.CreatureAdded | e.SheetChanged) and verb in ("import", "pc", "edit"):
                pc = timeline.head.creatures.get(event.who)
                if pc and pc.kind is Kind.PC:
                    is_own[pc.name.casefold()] = verb != "import"
    return {name for name, by_hand in is_own.items() if by_hand}
