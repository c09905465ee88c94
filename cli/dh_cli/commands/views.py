"""Commands that look at the table and its past. Each imports its own renderer, and so loads only its own views."""

import click

import dh_projections
from dh_cli.commands.arguments import NUMBER
from dh_cli.context import Context
from dh_cli.terminal import output
from dh_cli.wording.sessions import sessions_meant
from dh_projections.lens import Audience
from dh_projections.narration.action_summary import KINDS

_PLAYERS = click.option("--players", is_flag=True, help="Leave out all that is the GM's to know.")
_LEDGER_ROWS = 40


def _audience(players: bool) -> Audience:
    return "players" if players else "gm"


@click.command()
@click.option("--at", type=NUMBER, metavar="N", help="After action N, as corrected since.")
@click.option("--as-seen", is_flag=True, help="With --at: as it looked then, before later corrections.")
@_PLAYERS
@click.pass_obj
def state(context: Context, *, at: int | None, as_seen: bool, players: bool) -> None:
    """The table at a glance."""
    from dh_cli.terminal import table

    view = dh_projections.state(context.campaign, at, as_seen=as_seen, audience=_audience(players))
    output.show(view, table.state, as_json=context.json)


@click.command()
@click.option("--session", metavar="N", help="A session, a range such as 2-4, or all.")
@click.option("--scene", metavar="TEXT", help="Scenes with this in their title.")
@click.option("--creature", metavar="NAME", help="Actions that involve this creature or countdown.")
@click.option("--kind", type=click.Choice(KINDS, case_sensitive=False), metavar="KIND", help=", ".join(KINDS))
@click.option("--text", metavar="TEXT", help="Actions whose line, story or reason holds this.")
@_PLAYERS
@click.pass_obj
def history(context: Context, /, *, session: str | None, players: bool, **filters: str | None) -> None:
    """Numbered actions, what is struck or amended and why, and what `undo` takes next.

    It shows the latest session. A filter searches them all, unless --session is given too.
    """
    from dh_cli.terminal import lists

    view = dh_projections.history(context.campaign, sessions_meant(session), audience=_audience(players), **filters)
    output.show(view, lists.history, as_json=context.json)


@click.command()
@click.argument("name")
@click.argument("track", nargs=-1)
@click.option("--all", "whole", is_flag=True, help=f"Every change, not only the last {_LEDGER_ROWS}.")
@_PLAYERS
@click.pass_obj
def why(context: Context, *, name: str, track: tuple[str, ...], whole: bool, players: bool) -> None:
    """Each change to a number, and its cause: `why fear`, `why rune hope`, `why climb`."""
    from dh_cli.terminal import lists

    track_name = " ".join(track) or None
    view = dh_projections.ledger(context.campaign, name.removeprefix("@"), track_name, audience=_audience(players))
    most = None if whole else _LEDGER_ROWS
    output.show(view, lambda ledger: lists.ledger(ledger, most), as_json=context.json)


@click.command()
@click.option("--session", metavar="N", default="all", help="A session, or a range such as 2-4.")
@click.pass_obj
def rulings(context: Context, session: str) -> None:
    """Every correction, forced line and ruling, with its reason."""
    from dh_cli.terminal import lists

    view = dh_projections.rulings(context.campaign, sessions_meant(session))
    output.show(view, lists.rulings, as_json=context.json)
