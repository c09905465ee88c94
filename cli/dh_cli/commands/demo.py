"""Plays the sample campaign into a new log."""

from collections.abc import Iterator

import click

from dh_cli.context import DEMOS, LOGS, Context, unused
from dh_cli.pages import recaps
from dh_cli.sample import play_the_sample
from dh_cli.terminal import output, receipts, table
from dh_cli.terminal.text import columns, paint
from dh_cli.wording.text import clean
from dh_events import Campaign, Receipt
from dh_events.errors import pasteable
from dh_projections import narrate, recap, state

_HEADING_WIDTH = 78


@click.command()
@click.pass_obj
def demo(context: Context) -> None:
    """Plays an invented sample campaign into a new log, and shows what can be done with it."""
    path = context.log or unused(DEMOS / "drowned-bell.dhlog")
    campaign, played = play_the_sample(path)
    fix = next(receipt for receipt in played if receipt.record.line.startswith("amend"))
    if context.json:
        output.write_json({"number": campaign.number, "path": str(path), "correction": narrate(fix)})
        return
    is_default = not context.stated_path() and not any(LOGS.glob("*.dhlog"))
    dhlog = "dhlog" if is_default else clean(f"dhlog --log {pasteable(path)}")
    output.write(
        [
            clean(f"Played {len(played)} lines of {campaign.name}, an invented sample, into {path}."),
            *_correction(slip=played[fix.record.targets[0] - 1], fix=fix),
            *_views(campaign),
            *_things_to_try(dhlog, fix),
        ]
    )


def _heading(text: str) -> list[str]:
    return ["", paint(f"── {text} ".ljust(_HEADING_WIDTH, "─"), "bold"), ""]


def _correction(slip: Receipt, fix: Receipt) -> Iterator[str]:
    yield from _heading(f"A roll is misheard. {fix.number - slip.number} lines later, the player says so")
    yield f"> {slip.record.sentence}"
    yield from receipts.receipt(narrate(slip))
    yield ""
    yield f"> {fix.record.sentence}"
    yield from receipts.receipt(narrate(fix))


def _views(campaign: Campaign) -> Iterator[str]:
    yield from _heading("The table now")
    yield from table.state(state(campaign))
    yield from _heading("The recap")
    yield from recaps.markdown(recap(campaign))


def _things_to_try(dhlog: str, fix: Receipt) -> Iterator[str]:
    suggestions = {
        "history": "what happened, and what `undo` takes next",
        "why fear": "where each Fear came from and went",
        f"undo {fix.number} --preview": "what taking that correction back would do",
        "replay": "step through the session with the arrow keys",
        "play": "enter lines of your own, with completion",
        "serve": "the GM's screen, in a browser",
    }
    yield from _heading("Try next")
    yield from columns([[f"  {dhlog} {words}", paint(why, "dim")] for words, why in suggestions.items()])
    yield ""
    yield 'To start your own: dhlog new "My Campaign"'
