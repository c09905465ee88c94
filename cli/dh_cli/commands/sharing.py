"""Commands that make something to share. Each is safe for players unless --gm is given."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

import dh_projections
from dh_cli.commands.invoke import FILE, save, sessions
from dh_cli.context import Context
from dh_cli.terminal import output
from dh_cli.terminal.text import clean, cleaned
from dh_events import NotUnderstood

if TYPE_CHECKING:
    from dh_projections.story.replay import Replay

_GM = click.option("--gm", is_flag=True, help="Include secrets and the adversaries' numbers.")
_SESSION = click.argument("session", required=False)


def _saved(context: Context, path: Path, text: str, gm: bool) -> None:
    save(path, text)
    whose = "It holds the GM's secrets." if gm else "It is safe to give to players."
    output.show({"path": str(path)}, lambda _: [clean(f"Wrote {path}. {whose}")], context.json)


@click.command()
@_SESSION
@click.option("--format", type=click.Choice(["md", "html", "json", "discord"], case_sensitive=False), default="md")
@_GM
@click.pass_obj
def recap(context: Context, session: str | None, format: str, gm: bool) -> None:
    """What happened, to read aloud or post. SESSION is a number, a range such as 2-4, or all."""
    from dh_cli.pages import recaps

    view = dh_projections.recap(context.campaign, sessions(session), audience="gm" if gm else "players")
    if format == "discord":
        messages = recaps.discord(cleaned(view))
        output.show({"messages": messages}, lambda _: ["\n\n---\n\n".join(messages)], context.json)
    elif format == "html" and not context.json:
        from dh_cli.pages import standalone as pages

        output.write([pages.recap(view)])
    else:
        output.show(view, recaps.markdown, context.json or format == "json")


@click.command()
@_SESSION
@click.option("--html", type=FILE, help="Write one page that works offline.")
@click.option("--as-seen", is_flag=True, help="Line by line as it was entered, mistakes too. For the GM.")
@_GM
@click.pass_obj
def replay(context: Context, session: str | None, html: Path | None, as_seen: bool, gm: bool) -> None:
    """A session beat by beat. At a terminal, step through it with the arrow keys."""
    from dh_cli.terminal import lists

    if as_seen and html and not gm:
        raise NotUnderstood("bad_option", "A replay as seen holds struck lines and secrets.", "Add --gm to write it.")

    def beats(as_seen: bool) -> "Replay":
        whole = gm or as_seen
        return dh_projections.replay(
            context.campaign, sessions(session), as_seen=as_seen, audience="gm" if whole else "players"
        )

    view = beats(as_seen)
    if html:
        from dh_cli.pages import standalone as pages

        _saved(context, html, pages.replay(view), gm)
    elif view.beats and sys.stdin.isatty() and sys.stdout.isatty() and not context.json:
        from dh_cli.terminal.stepper import Stepper

        Stepper(view, beats if gm or as_seen else None).run()
    else:
        output.show(view, lists.replay, context.json)


@click.command()
@_SESSION
@click.option("--format", type=click.Choice(["text", "html", "csv", "json"], case_sensitive=False), default="text")
@_GM
@click.pass_obj
def stats(context: Context, session: str | None, format: str, gm: bool) -> None:
    """Rolls against the odds, Hope, damage and the spotlight: in all, or for SESSION."""
    from dh_cli.terminal import numbers

    view = dh_projections.stats(context.campaign, sessions(session or "all"), audience="gm" if gm else "players")
    if context.json or format in ("text", "json"):
        output.show(view, numbers.stats, context.json or format == "json")
    elif format == "csv":
        output.write([numbers.spreadsheet(cleaned(view)).rstrip("\n")])
    else:
        from dh_cli.pages import standalone as pages

        output.write([pages.stats(view)])
