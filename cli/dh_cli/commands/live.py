"""Commands that run a live table."""

import click

from dh_cli.context import Context
from dh_cli.terminal import output
from dh_cli.terminal.text import clean
from dh_events.application.campaign import view_of


@click.command()
@click.pass_obj
def play(context: Context) -> None:
    """A prompt with completion, which shows what a line will do while it is typed."""
    from dh_cli.terminal.prompt import run_prompt

    run_prompt(context)


@click.command()
@click.option("--port", type=click.IntRange(0, 65_535), default=8412, help="0 takes any free port.")
@click.option("--lan", is_flag=True, help="Listen on the local network, so that phones can join.")
@click.option("--no-browser", is_flag=True, help="Do not open the GM's screen.")
@click.pass_obj
def serve(context: Context, port: int, lan: bool, no_browser: bool) -> None:
    """The GM's screen, the table's screen, the players' phones and the HTTP API."""
    from dh_cli.web.server import run_server

    run_server(context, port, lan, not no_browser)


@click.command()
@click.argument("seat")
@click.pass_obj
def revoke(context: Context, seat: str) -> None:
    """Ends a seat's link at once, and makes a new one. SEAT is gm, table, a PC or all."""
    from dh_events.application.seats import seat_of
    from dh_events.application.tokens import Tokens as Seats

    campaign, word = context.campaign, seat.casefold()
    chosen = word if word in ("table", "all") else view_of(campaign).read(lambda timeline: seat_of(timeline.head, seat))
    Seats(campaign).revoke(chosen)
    said = clean(f"Revoked {seat}. `dhlog serve` prints the GM's link, and the GM's screen shows the others.")
    output.show({"revoked": chosen}, lambda _: [said], context.json)
