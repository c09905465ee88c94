"""Commands that look into the library of classes, cards, gear and items."""

import click

from dh_cli.context import Context
from dh_cli.terminal import output, sheets
from dh_events.application.campaign import view_of
from dh_events.events.vocabulary import EntryKind
from dh_events.grammar.words import plain


@click.command()
@click.argument("name", nargs=-1)
@click.option("--kind", type=click.Choice([kind.value for kind in EntryKind], case_sensitive=False))
@click.pass_obj
def library(context: Context, *, name: tuple[str, ...], kind: str | None) -> None:
    """Searches the imported classes, cards, gear and items. One match is shown in full."""
    wanted, shelves = plain(" ".join(name)), view_of(context.campaign).table().library
    entries = [entry for shelf in shelves.values() for entry in shelf.values() if wanted in plain(entry.name)]
    entries = [entry for entry in entries if kind in (None, entry.kind)]
    exact = [entry for entry in entries if plain(entry.name) == wanted]
    output.show(exact or entries, sheets.library, as_json=context.json)


@click.command()
@click.option("--unread", is_flag=True, help="List each sentence that was left as text.")
@click.pass_obj
def coverage(context: Context, *, unread: bool) -> None:
    """How much of what has been imported takes effect, by itself or as an offer."""
    from dh_projections.table import library as views

    entries = list(views.assessed(view_of(context.campaign).table()))
    if unread:
        left = [entry for entry in entries if entry.runs in (views.Runs.IN_PART, views.Runs.NOT_AT_ALL)]
        output.show(left, sheets.left_as_text, as_json=context.json)
    else:
        output.show(views.coverage(entries), sheets.coverage, as_json=context.json)
