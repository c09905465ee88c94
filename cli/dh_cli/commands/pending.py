"""Lists what waits, and answers a player's request."""

from collections.abc import Iterator, Sequence

import click

from dh_cli.context import Context
from dh_cli.dialogue import consent_in
from dh_cli.pending.buttons import Button
from dh_cli.pending.cues import Cue, cues_for
from dh_cli.terminal import output
from dh_cli.terminal.receipts import INDENT
from dh_cli.wording.text import dotted
from dh_events.application.campaign import view_of
from dh_events.history.records import GM
from dh_projections.narration.requests import standing_in_words


@click.command()
@click.option("--agree", metavar="ID", help="Agree to a player's request, for all whom it asks.")
@click.option("--refuse", metavar="ID", help="Refuse one.")
@click.pass_obj
def pending(context: Context, *, agree: str | None, refuse: str | None) -> None:
    """What waits for somebody: damage, armor, reactions, offers and requests, each with the line that settles it."""
    campaign = context.campaign
    if agree or refuse:
        ask = consent_in(campaign).agree(agree, GM)[0] if agree else consent_in(campaign).refuse(str(refuse), GM)
        ending = standing_in_words(ask, view_of(campaign).table())
        output.report({"ending": ask.ending}, [ending], as_json=context.json)
        return
    cues = cues_for(campaign, GM)
    facts = [{"text": cue.text, "detail": cue.detail, "lines": [*map(_to_type, cue.buttons)]} for cue in cues]
    output.report({"pending": facts}, list(_rows(cues)) or ["Nothing is waiting."], as_json=context.json)


def _rows(cues: Sequence[Cue]) -> Iterator[str]:
    for cue in cues:
        yield dotted(cue.text, cue.detail)
        yield from (f"{INDENT}> {_to_type(button)}" for button in cue.buttons)


def _to_type(button: Button) -> str:
    if button.reply:
        return f"pending --{button.reply}"
    return button.line or (f"{button.starts} …" if button.starts else button.pad)
