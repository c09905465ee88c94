"""What is wrong with the log's file, and the taps that put it right."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from dh_cli.cues.buttons import Button
from dh_cli.web.calls import Call
from dh_events import LogError
from dh_events.application.campaign import scribe_of
from dh_events.store import copies
from dh_events.upkeep.restore import compared, join_copies, restore

_RESTORE = Button("Get them back", reply="restore")
_ACCEPT = Button("Play on without them", reply="accept")
REPLIES = ("restore", "accept", "join")


class Trouble(NamedTuple):
    """Something that the GM should know about the file."""

    text: str
    buttons: tuple[Button, ...] = ()


def troubles(call: Call) -> Iterator[Trouble]:
    """Damage that was worked around, lines that are lost, and copies that have lines of their own."""
    scribe = scribe_of(call.campaign)
    yield from map(Trouble, dict.fromkeys([*scribe.log.warnings, *scribe_of(call.host.campaign).log.warnings]))
    if scribe.backups.loss:
        text = f"{scribe.backups.loss.error().message} An older copy may have been synced over it."
        yield Trouble(text, (_RESTORE, _ACCEPT))
    for copy in copies.beside(scribe.log):
        if _has_more(copy, scribe.log.path, copy.stat().st_mtime_ns, scribe.log.end):
            text = f"{copy.name} is a copy of this campaign, with lines that this one lacks."
            yield Trouble(text, (Button("Add them here", reply="join"),))


@lru_cache(maxsize=16)
def _has_more(copy: Path, log: Path, *versions: object) -> bool:
    return bool(copies.only_in(copy, log))


def ways_back(error: LogError) -> tuple[Button, ...]:
    """The buttons for a log that cannot be read."""
    if error.code == "replaced":
        return _RESTORE, _ACCEPT
    return (Button("Put the backup back", reply="restore"),) if error.code in ("corrupt", "no_log") else ()


def mend(call: Call, reply: str) -> None:
    """Does what one of these buttons says."""
    call.require_gm()
    path = call.campaign.path
    if reply == "restore":
        restore(path)
    elif reply == "accept":
        compared(path).accept()
    else:
        join_copies(path)
