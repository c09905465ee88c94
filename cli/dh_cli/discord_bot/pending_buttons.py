"""Buttons for what is waiting. Each id only points at a cue, so it gives nothing away and outlasts a restart."""

from collections.abc import Iterator
from typing import NamedTuple
from zlib import crc32

from dh_cli.discord_bot.messages import Press
from dh_cli.pending.buttons import Button
from dh_cli.pending.cues import Cue, cues_for
from dh_events import Campaign
from dh_events.application.campaign import view_of
from dh_events.history.records import GM
from dh_projections.narration.pending import Awaited

CUE = "cue"
# The players know that these wait, though only the GM may answer them.
_ASKED_OF_THE_GM = (Awaited.DAMAGE, Awaited.VERDICT)


class PendingButton(NamedTuple):
    """One button of a cue."""

    cue: Cue
    button: Button


def waiting_for(campaign: Campaign, seat: str) -> dict[str, PendingButton]:
    """What this seat could press now, by its id."""
    return {
        f"{CUE}:{crc32(repr((cue.ids, button.line, button.pad)).encode()):08x}": PendingButton(cue, button)
        for cue in cues_for(campaign, seat)
        for button in cue.buttons
        if button.line or button.starts
    }


def waiting_in_public(campaign: Campaign) -> dict[str, PendingButton]:
    """All that the channel may be shown."""
    of_the_gm = waiting_for(campaign, GM).items()
    public = {
        id: waiting._replace(button=waiting.button._replace(says=""))
        for id, waiting in of_the_gm
        if waiting.cue.is_for(*_ASKED_OF_THE_GM)
    }
    for pc in view_of(campaign).table().party:
        public |= waiting_for(campaign, pc.id)
    return public


def presses(waiting: dict[str, PendingButton]) -> Iterator[Press]:
    """The buttons, each with a longer name where its own would not tell it from another."""
    labels = [one.button.label for one in waiting.values()]
    for id, (_, button) in waiting.items():
        is_clear = (
            labels.count(button.label) == 1
            and button.label not in ("Use", "Downtime", "Advance")
            and not button.says.endswith(f"for {button.label}")
        )
        yield Press(button.label if is_clear else button.says or button.label, id, is_main=True)
