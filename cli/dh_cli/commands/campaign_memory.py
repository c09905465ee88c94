"""Commands that draw on the whole campaign: its lists, the page to prepare from, and its journal."""

from pathlib import Path
from typing import Literal

import click

import dh_projections
from dh_cli.commands.arguments import FILE
from dh_cli.commands.journal_folder import update
from dh_cli.commands.save_to_file import save
from dh_cli.context import Context
from dh_cli.pages.memory_pages import memory_document, preparation_document
from dh_cli.terminal import documents, output
from dh_cli.wording.text import clean, cleaned
from dh_events.application.campaign import scribe_of
from dh_events.grammar.names import listed
from dh_projections.lens import Audience
from dh_projections.narration.words import counted
from dh_projections.story.memory import KINDS

_ALSO_CALLED = {"npcs": "people", "npc": "people", "person": "people"} | {
    kind.removesuffix("s"): kind for kind in KINDS
}


@click.command()
@click.argument("words", nargs=-1)
@click.option("--players", is_flag=True, help="Leave out all that is the GM's to know.")
@click.pass_obj
def memory(context: Context, *, words: tuple[str, ...], players: bool) -> None:
    """People, places, clues, threads, loot and quotes, with their sessions. Name a list, or words to search for."""
    first = words[0].casefold() if words else ""
    kind = first if first in KINDS else _ALSO_CALLED.get(first)
    text = " ".join(words[1:] if kind else words)
    view = dh_projections.memory(context.campaign, text, kind=kind, audience="players" if players else "gm")
    output.show(view, lambda lists: documents.rows(memory_document(lists, clean(text))), as_json=context.json)


@click.command()
@click.option("--html", type=FILE, help="Write it as a page.")
@click.pass_obj
def prep(context: Context, html: Path | None) -> None:
    """A page to prepare from: where we stopped, what is open, and who has had least of the spotlight."""
    view = dh_projections.preparation(context.campaign)
    if html is None:
        output.show(view, lambda page: documents.rows(preparation_document(page)), as_json=context.json)
        return
    from dh_cli.pages.standalone import document_page

    save(html, document_page(preparation_document(cleaned(view))))
    output.report({"path": str(html)}, [f"Wrote {html}. It holds the GM's secrets."], as_json=context.json)


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--format", type=click.Choice(["md", "html"], case_sensitive=False), default="md", help="Notes or a site."
)
@click.option("--gm", is_flag=True, help="Include secrets, rulings and preparation.")
@click.option("--overwrite", is_flag=True, help="Replace the files that you have edited, too.")
@click.pass_obj
def journal(context: Context, *, folder: Path, format: Literal["md", "html"], gm: bool, overwrite: bool) -> None:
    """Writes the campaign as linked notes that open in Obsidian, or as a small site. Your own edits are kept."""
    from dh_cli.pages.journal import HOME
    from dh_cli.pages.journal import journal as journal_of

    audience: Audience = "gm" if gm else "players"
    files = journal_of(context.campaign, audience, format)
    whose = f"{scribe_of(context.campaign).log.header.id} {audience} {format}"
    done = update(folder, files, whose=whose, overwrite=overwrite)
    sentences = [
        f"Wrote {len(done.written)} of {counted(len(files), 'file')} in {folder}. Start at {HOME}.{format}.",
        "It holds the GM's secrets." if gm else "It is safe to give to players.",
    ]
    if done.removed:
        sentences.append(f"Removed what is no longer in the journal: {listed(done.removed, most=8)}.")
    if done.edited:
        sentences.append(f"Kept as you edited them: {listed(done.edited, most=8)}. --overwrite replaces them.")
    if done.beside:
        sentences.append(f"What they would now say is in {listed(done.beside, most=8)}.")
    if done.stale:
        sentences.append(
            f"You edited {listed(done.stale, most=8)}, which the journal no longer has. Check for secrets."
        )
    output.report({"path": str(folder), **done._asdict()}, sentences, as_json=context.json)
