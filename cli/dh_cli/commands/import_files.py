"""The command that brings in stat blocks and characters."""

import sys
from collections.abc import Iterator
from pathlib import Path

import click

from dh_cli.commands.arguments import paths_meant
from dh_cli.context import Context
from dh_cli.terminal import output, receipts
from dh_cli.terminal.receipts import INDENT
from dh_cli.wording.imports import what_was_read
from dh_cli.wording.text import clean, cleaned
from dh_events import Campaign, NotUnderstood, Receipt, Refused, limits
from dh_events.application.campaign import scribe_of
from dh_events.application.incoming import Incoming
from dh_events.events import Sheet
from dh_events.grammar.names import quoted
from dh_events.verbs.setup.imports import Import
from dh_projections import narrate, to_json
from dh_projections.narration.narrate import Narration
from dh_projections.narration.words import sheet_phrases

# Past this many stat blocks, only a preview lists each.
_MOST_BLOCKS_LISTED = 8
NamedSheet = tuple[str, Sheet]


@click.command("import")
@click.argument("files", nargs=-1)
@click.option("--preview", is_flag=True, help="Show what would be read, and write nothing.")
@click.option("--replace", is_flag=True, help="Replace stat blocks and PCs that you made or changed yourself.")
@click.pass_obj
def import_files(context: Context, files: tuple[str, ...], preview: bool, replace: bool) -> None:
    """Reads stat blocks, characters, classes, cards and gear from files or folders. `-` is pasted text."""
    from dh_events.importers.files import KNOWN, ImportBatch

    if not files and sys.stdin.isatty():
        raise NotUnderstood("missing_word", "Name a file or a folder, or `-` to paste text.", KNOWN)
    campaign = context.campaign
    reading = ImportBatch()
    for file in files or ["-"]:
        if file == "-":
            reading.add("The pasted text", sys.stdin.buffer.read(limits.FILE_BYTES + 1))
        else:
            for path in paths_meant(Path(file)) or [Path(file)]:
                reading.add_path(path)
    line, intent = reading.as_line()
    line.preview = preview
    if replace:
        line.add_force()
    told = narrate(_entered(campaign, Incoming(line, intent), can_ask=output.is_interactive() and not context.json))

    pcs = [(character.pc.name, character.pc.sheet) for character in intent.characters]
    if context.json:
        names = [name for name, _ in pcs] + [block.name for block in intent.blocks]
        names += [entry.name for entry in intent.entries]
        output.write_json(to_json(told) | {"imported": len(names), "names": names, "warnings": reading.warnings})
    else:
        warnings = [f"{INDENT}! {clean(warning)}" for warning in reading.warnings]
        output.write([*_summary(told, pcs, intent), *warnings])


def _entered(campaign: Campaign, sent: Incoming, *, can_ask: bool) -> Receipt:
    try:
        return scribe_of(campaign).enter(sent)
    except Refused as error:
        if error.code != "replaces" or not can_ask:
            raise
        if not click.confirm(f"{clean(error.message)} Replace them?"):
            raise Refused("cancelled", "Cancelled.", "Nothing was imported.") from None
    sent.line.add_force()
    return scribe_of(campaign).enter(sent)


def _summary(told: Narration, pcs: list[NamedSheet], intent: Import) -> Iterator[str]:
    blocks = intent.blocks
    verb = "Would import" if told.preview else "Imported"
    yield receipts.headed(receipts.label_of(told), f"{verb} {what_was_read(intent)}")

    sheets = list(pcs)
    if told.preview or len(blocks) <= _MOST_BLOCKS_LISTED:
        sheets += [(block.name, block.sheet) for block in blocks]
    for name, sheet in cleaned(sheets):
        yield from receipts.packed(sheet_phrases(sheet), f"{INDENT}{name}: ")

    if blocks and not told.preview:
        example = f"dhlog {blocks[0].kind} add {quoted(blocks[0].name)}"
        yield clean(f"{INDENT}> To find one: dhlog bestiary. To use one: {example}")
    if intent.entries and not told.preview:
        yield f"{INDENT}> To find one: dhlog library. To use one: `pc add NAME class …`, `equip` or `card`"
    for note in told.notes:
        yield clean(f"{INDENT}! {note}")
