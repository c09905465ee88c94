"""The one object that programs open, and the ways into it that only this project's own packages use."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal

from dh_events.application import seats
from dh_events.application.dispatch import pointing_at, take_script
from dh_events.application.entry import Sender
from dh_events.application.incoming import Manner, incoming
from dh_events.application.scribe import Scribe, new_header
from dh_events.application.sources import Clock, Dice, Sources
from dh_events.application.values import Action, Receipt, Record, ToSort, action_of, record_of
from dh_events.application.view import View
from dh_events.grammar import scripts
from dh_events.history.records import GM
from dh_events.history.timeline import Timeline
from dh_events.rules.switches import DEFAULTS
from dh_events.state import Table
from dh_events.store import log

StrPath = str | os.PathLike[str]
Settled = Iterable[int] | Literal["all"]


class Campaign:
    """One campaign's log. Threads and processes may share it: every call sees what the others have written.

    `clock` gives the time of each record. `dice` gives a face for a die of so many sides, where the engine throws.
    """

    def __init__(self, path: StrPath, *, clock: Clock | None = None, dice: Dice | None = None) -> None:
        usual = Sources()
        self._scribe = Scribe(Path(path), Sources(clock or usual.clock, dice or usual.dice))

    @classmethod
    def open(cls, path: StrPath, *, clock: Clock | None = None, dice: Dice | None = None) -> "Campaign":
        """Opens a log. Raises `LogError` for a file that is missing, damaged or not a campaign."""
        campaign = cls(path, clock=clock, dice=dice)
        scribe_of(campaign).table()
        return campaign

    @classmethod
    def create(cls, path: StrPath, name: str, *, clock: Clock | None = None, dice: Dice | None = None) -> "Campaign":
        """Starts a log. Raises `Refused` if the file exists."""
        log.create(Path(path), new_header(name, DEFAULTS))
        return cls.open(path, clock=clock, dice=dice)

    @property
    def name(self) -> str:
        """What the campaign is called."""
        return self._scribe.log.header.name

    @property
    def path(self) -> Path:
        """The log's file."""
        return self._scribe.log.path

    @property
    def number(self) -> int:
        """The number of the latest record, or 0."""
        return self._scribe.read(lambda timeline: timeline.last)

    @property
    def warnings(self) -> tuple[str, ...]:
        """Damage that was worked around, and lines that the log has lost, which the user should hear of."""
        return tuple(self._scribe.warnings)

    def do(
        self,
        line: str,
        *,
        by: str = "gm",
        key: str | None = None,
        preview: bool = False,
        keep: Settled = (),
        drop: Settled = (),
        seen: int | None = None,
    ) -> Receipt:
        """Enters one line, and returns once it is on the disk. What raises has written nothing.

        `by` is a PC's name or id, for a player's seat. A line sent again with the same `key` is recorded once.
        With `seen`, the line is refused unless that is still the latest number.
        """
        with pointing_at(line):
            sent = incoming(line)
            sent.line.preview |= preview
            sent.line.keep += _settled(keep)
            sent.line.drop += _settled(drop)
            if seen is not None:
                sent.line.seen = seen
            return self._scribe.enter(sent, by=by, key=key)

    def say(self, text: str, *, by: str = "gm", key: str | None = None, preview: bool = False) -> Receipt:
        """Takes whatever is typed. The receipt's `outcome` says if it was recorded, story, unsorted or answered.

        It raises only for a limit, a seat that may not write, or a log that cannot be written.
        """
        with pointing_at(text):
            sent = incoming(text, Manner.KEPT)
            sent.line.preview |= preview
            return self._scribe.enter(sent, by=by, key=key)

    def unsorted(self, *, by: str = "gm", after: int = 0, most: int | None = None) -> list[ToSort]:
        """The lines that wait to be sorted, each with its best readings. A player's seat gets only its own."""

        def read(timeline: Timeline) -> list[ToSort]:
            seat = seats.seat_of(timeline.head, by)
            numbers = sorted(line.number for line in timeline.head.unsorted.values() if seat in (GM, line.by))
            from dh_events.application.sorting import to_sort

            return [to_sort(timeline, number, seat) for number in [one for one in numbers if one > after][:most]]

        return self._scribe.read(read)

    def run(self, lines: str | Iterable[str]) -> list[Receipt]:
        """Enters a script as one commit: all of it, or nothing. Blank lines and `#` comments are skipped."""
        return self._scribe.run(scripts.numbered(lines))

    def records(self, after: int = 0) -> list[Record]:
        """The lines as they were written."""

        def read(timeline: Timeline) -> list[Record]:
            timeline.need(after + 1)
            return [record_of(record) for record in timeline.records_after(after)]

        return self._scribe.read(read)

    def actions(self) -> list[Action]:
        """The actions that stand, as corrected and in order."""

        def read(timeline: Timeline) -> list[Action]:
            timeline.need(1)
            return [action_of(action) for action in timeline.between() if action.stands]

        return self._scribe.read(read)


def _settled(given: Settled) -> list[int | str]:
    if given == "all":
        return ["all"]
    if isinstance(given, Iterable):
        numbers: list[int | str] = list(given)
        if all(isinstance(number, int) for number in numbers):
            return numbers
    raise TypeError(f"keep and drop are each a list of action numbers or 'all', not {given!r}")


def view_of(campaign: Campaign) -> View:
    """A campaign's timeline, to read."""
    return scribe_of(campaign)


def scribe_of(campaign: Campaign) -> Scribe:
    """What writes a campaign's log."""
    return campaign._scribe  # noqa: SLF001 - the one way in, beside the class


def begin(path: Path, name: str, lines: Sequence[tuple[int, str]]) -> tuple[Campaign, list[Receipt]]:
    """Starts a campaign with a script's numbered lines in it. Its file appears whole or not at all."""
    header = new_header(name, DEFAULTS)
    timeline = Timeline(Table(dict(header.switches)))
    receipts = take_script(timeline, lines, Sender())
    log.create(path, header, timeline.records)
    campaign = Campaign.open(path)
    scribe_of(campaign).last_written = timeline.last
    return campaign, receipts
