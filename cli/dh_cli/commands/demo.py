"""Plays the sample campaign into a new log."""

from importlib.resources import files
from itertools import count

import click

from dh_cli.context import DEMOS, Context
from dh_cli.pages import recaps
from dh_cli.terminal import output, receipts, table
from dh_cli.terminal.text import clean, columns, paint
from dh_events.application.campaign import begin
from dh_events.language import scripts
from dh_projections import narrate, recap, state


def sample() -> str:
    return files("dh_cli").joinpath("sample.dh").read_text(encoding="utf-8")


def _heading(text: str) -> list[str]:
    return ["", paint(f"── {text} ".ljust(78, "─"), "bold"), ""]


@click.command()
@click.pass_obj
def demo(context: Context) -> None:
    """Plays an invented sample campaign into a new log, and shows what can be done with it."""
    paths = (DEMOS / f"drowned-bell{f'-{n}' * (n > 1)}.dhlog" for n in count(1))
    path = context.log or next(path for path in paths if not path.exists())
    first, *lines = scripts.numbered(sample())
    campaign, done = begin(path, scripts.new_name(first[1]) or "", lines)
    fix = next(receipt for receipt in done if receipt.record.line.startswith("amend"))
    slip = done[fix.record.targets[0] - 1]
    if context.json:
        output.write_json({"number": campaign.number, "path": str(path), "correction": narrate(fix)})
        return
    is_default = not context.stated_path() and not any(DEMOS.parent.glob("*.dhlog"))
    dhlog = "dhlog" if is_default else clean(f"dhlog --log {path}")
    tries = [
        ("history", "what happened, and what `undo` takes next"),
        ("why fear", "where each Fear came from and went"),
        (f"undo {fix.number} --preview", "what taking that correction back would do"),
        ("replay", "step through the session with the arrow keys"),
        ("play", "enter lines of your own, with completion"),
        ("serve", "the GM's screen, in a browser"),
    ]
    output.write([
        clean(f"Played {len(done)} lines of {campaign.name}, an invented sample, into {path}."),
        *_heading(f"A roll is misheard. {fix.number - slip.number} lines later, the player says so"),
        f"> {slip.record.line}", *receipts.receipt(narrate(slip)), "",
        f"> {fix.record.line}", *receipts.receipt(narrate(fix)),
        *_heading("The table now"), *table.state(state(campaign)),
        *_heading("The recap"), *recaps.markdown(recap(campaign)),
        *_heading("Try next"), *columns([[f"  {dhlog} {words}", paint(why, "dim")] for words, why in tries]),
        "", 'To start your own: dhlog new "My Campaign"',
    ])  # fmt: skip
