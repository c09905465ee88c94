"""Commands that run a live table. Each imports its own front end, which is slow to load."""

import threading

import click

from dh_cli.command_names import COMMANDS
from dh_cli.commands.invoke import invoke
from dh_cli.context import LOGS, Context, campaigns_in
from dh_cli.terminal import output
from dh_events import Campaign, NotUnderstood
from dh_events.application.campaign import view_of
from dh_events.application.seats import seat_of
from dh_events.application.tokens import TABLE, Tokens
from dh_events.history.records import GM


@click.command()
@click.pass_obj
def play(context: Context) -> None:
    """A prompt with completion, which shows what a line will do while it is typed."""
    if not output.is_interactive():
        raise NotUnderstood("no_terminal", "`play` needs a terminal.", "To pipe lines in: dhlog run -")
    from dh_cli.terminal.prompt import Prompt

    Prompt(context, COMMANDS, run_command=invoke).run()


@click.command()
@click.option("--port", type=click.IntRange(0, 65_535), default=8412, help="0 takes any free port.")
@click.option("--lan", is_flag=True, help="Listen on the local network, so that phones can join.")
@click.option("--no-browser", is_flag=True, help="Do not open the GM's screen.")
@click.option("--allow-origin", multiple=True, metavar="SITE", help="Let this site's pages use the API. Repeatable.")
@click.pass_obj
def serve(context: Context, *, port: int, lan: bool, no_browser: bool, allow_origin: tuple[str, ...]) -> None:
    """The GM's screen, the table's screen, the players' phones and the HTTP API."""
    import webbrowser

    from dh_cli.web.server import Server

    is_to_choose = not context.stated_path() and len(campaigns_in(LOGS)) > 1
    path = None if is_to_choose else context.path_if_any()
    if path and path.exists():
        context.opened = Campaign.open(path)
    server = Server(context, port=port, lan=lan, allowed=allow_origin)
    gm_token = server.shelf.host.tokens.token(GM)
    table_token = server.shelf.host.tokens.token(TABLE)
    gm_link = f"{server.url}/#{gm_token}"

    name = context.opened.name if context.opened else "a list of campaigns"
    sentences = [
        f"Serving {name}. Ctrl-C stops it.",
        f"  The GM's screen:     {gm_link}",
        f"  The table's screen:  {server.shelf.host.site.address}/#{table_token}",
        f"  The same, for OBS:   {server.shelf.host.site.address}/overlay#{table_token}",
        "Players join from Share, on the GM's screen." if lan else "To let phones join, add --lan.",
    ]
    facts = {"url": server.url, "gm_token": gm_token, "table_token": table_token}
    output.report(facts, sentences, as_json=context.json)
    output.warn(*context.take_warnings())
    if not no_browser:
        threading.Thread(target=webbrowser.open, args=[gm_link], daemon=True).start()
    server.run()


@click.command()
@click.argument("seat")
@click.pass_obj
def revoke(context: Context, seat: str) -> None:
    """Ends a seat's link at once, and makes a new one. SEAT is gm, table, a PC or all."""
    campaign = context.campaign
    revoked = seat.casefold()
    if revoked not in (TABLE, "all"):
        revoked = seat_of(view_of(campaign).table(), seat)
    Tokens(campaign).revoke(revoked)
    sentence = f"Revoked {seat}. `dhlog serve` prints the GM's link, and the GM's screen shows the others."
    output.report({"revoked": revoked}, [sentence], as_json=context.json)
