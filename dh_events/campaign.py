"""The one object that programs open."""

import os
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from threading import RLock
from typing import Literal, TypeVar

from dh_events import diagnostics, limits
from dh_events.errors import CampaignError, Conflict, NotUnderstood, Refused
from dh_events.language import scripts
from dh_events.language.words import Line, check_text, split
from dh_events.records import Entry, Header
from dh_events.rules.switches import DEFAULTS
from dh_events.state import Table
from dh_events.store import log
from dh_events.timeline import seats
from dh_events.timeline.compare import compare
from dh_events.timeline.entering import propose
from dh_events.timeline.loading import Follower
from dh_events.timeline.proposal import Request
from dh_events.timeline.timeline import OutOfReach, Timeline
from dh_events.values import Action, Receipt, Record, action_of, record_of
from dh_events.verbs.verb import Intent

T = TypeVar("T")
Settled = Iterable[int] | Literal["all"]
_CONFLICTS_LISTED = 20


class Campaign:
    """One campaign's log. Threads and processes may share it: every call sees what the others have written."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._log = log.Log(Path(path))
        self._follower = Follower(self._log)
        self._turn = RLock()

    @classmethod
    def open(cls, path: str | os.PathLike[str]) -> "Campaign":
        """Raises `LogError` for a file that is missing, damaged or not a campaign."""
        campaign = cls(path)
        campaign._follower.current()
        return campaign

    @classmethod
    def create(cls, path: str | os.PathLike[str], name: str) -> "Campaign":
        """Raises `Refused` if the file exists."""
        return cls._begin(Path(path), name, ())[0]

    @classmethod
    def _begin(cls, path: Path, name: str, lines: Sequence[tuple[int, str]]) -> tuple["Campaign", list[Receipt]]:
        """A script that starts with `new` makes its file whole or not at all."""
        header = new_header(name, DEFAULTS)
        timeline = Timeline(Table(dict(header.switches)))
        receipts = _script(timeline, lines)
        log.create(path, header, timeline.entries)
        return cls.open(path), receipts

    @property
    def name(self) -> str:
        return self._log.header.name

    @property
    def path(self) -> Path:
        return self._log.path

    @property
    def number(self) -> int:
        """That of the latest record, or 0."""
        return self._read(lambda timeline: timeline.last)

    @property
    def warnings(self) -> tuple[str, ...]:
        """Damage that was found and worked around, which the user should hear of."""
        return tuple(self._log.warnings)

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
        with _pointing_at(line):
            words, intent = _read_line(line)
            words.preview |= preview
            words.seen = words.seen if seen is None else seen
            words.keep += _settled(keep)
            words.drop += _settled(drop)
            return self._enter(words, intent, by, key)

    def run(self, lines: str | Iterable[str]) -> list[Receipt]:
        """Enters a script as one commit: all of it, or nothing. Blank lines and `#` comments are skipped."""
        numbered = scripts.numbered(lines)
        return self._write(lambda timeline: _script(timeline, numbered))

    def records(self, after: int = 0) -> list[Record]:
        """The lines as they were written."""

        def read(timeline: Timeline) -> list[Record]:
            timeline.need(after + 1)
            return [record_of(entry) for entry in timeline.entries[max(after + 1 - timeline.first, 0) :]]

        return self._read(read)

    def actions(self) -> list[Action]:
        """The actions that stand, as corrected and in order."""

        def read(timeline: Timeline) -> list[Action]:
            timeline.need(1)
            return [action_of(action) for action in timeline.between() if action.stands]

        return self._read(read)

    def _read(self, work: Callable[[Timeline], T], as_seen: int | None = None) -> T:
        """How projections reach the timeline. It is loaded further back for as long as `work` asks."""
        since = None
        with self._turn:
            while True:
                follower = self._follower
                try:
                    return work(follower.current(since) if as_seen is None else follower.as_seen(as_seen, since))
                except OutOfReach as wanted:
                    since = max(wanted.number - limits.REACH, 1)

    def _enter(self, line: Line, intent: Intent | None, by: str = "gm", key: str | None = None) -> Receipt:
        if key is not None:
            check_text(key, limits.KEY_LENGTH)

        def enter(timeline: Timeline) -> list[Receipt]:
            seat = seats.seat_of(timeline.head, by)
            return [self._repeat(timeline, line, seat, key) or take(timeline, line, intent, seat, key)]

        return (self._read(enter) if line.preview else self._write(enter))[0]

    def _repeat(self, timeline: Timeline, line: Line, seat: str, key: str | None) -> Receipt | None:
        recent = timeline.entries[-limits.REACH :] if key else ()
        entry = next((entry for entry in recent if entry.key == key and entry.seat == seat), None)
        if entry is None:
            return None
        if entry.line != line.text:
            raise Refused("key_reused", f"That key was used for #{entry.number}.", "Give each new line its own key.")
        comparison = self._read(lambda then: compare(then, entry), as_seen=entry.number - 1)
        return Receipt(entry.number, (), (), False, True, comparison)

    def _write(self, work: Callable[[Timeline], list[Receipt]]) -> list[Receipt]:
        def commit(timeline: Timeline) -> list[Receipt]:
            last = timeline.last
            try:
                receipts = work(timeline)
                if timeline.last > last:
                    self._follower.append(timeline, timeline.entries[last - timeline.last :])
            except BaseException:
                if timeline.last > last:
                    self._follower.forget()
                raise
            return receipts

        started = time.perf_counter()
        with self._turn, self._log.locked():
            receipts = self._read(commit)
        diagnostics.report("committed", records=len(receipts), ms=round((time.perf_counter() - started) * 1000, 2))
        return receipts


def new_header(name: str, switches: dict[str, str]) -> Header:
    check_text(name, limits.NAME_LENGTH)
    if not name.strip():
        raise NotUnderstood("missing_word", "A campaign needs a name.", 'Such as: new "The Drowned Bell"')
    return Header(os.urandom(16).hex(), " ".join(name.split()), switches)


def _settled(given: Settled) -> list[int | str]:
    found: list[int | str] = ["all"] if given == "all" else list(given) if isinstance(given, Iterable) else [""]
    if given != "all" and not all(isinstance(number, int) for number in found):
        raise TypeError(f"keep and drop are each a list of action numbers or 'all', not {given!r}")
    return found


@contextmanager
def _pointing_at(line: str, number: int | None = None) -> Iterator[None]:
    try:
        yield
    except CampaignError as error:
        if error.code not in ("too_large", "bad_text") or error.span:
            error.line = error.line or line[: limits.LINE_LENGTH]
        error.line_number = number
        raise


def _read_line(text: str) -> tuple[Line, Intent | None]:
    if scripts.holds_import(text):
        from dh_events.importers import exported

        return exported.read(text)
    return split(text), None


def _script(timeline: Timeline, lines: Sequence[tuple[int, str]]) -> list[Receipt]:
    receipts: list[Receipt] = []
    for number, text in lines:
        diagnostics.progress("Running the script", len(receipts), len(lines))
        with _pointing_at(text, number):
            receipts.append(take(timeline, *_read_line(text)))
    return receipts


def take(
    timeline: Timeline, line: Line, intent: Intent | None = None, seat: str = "gm", key: str | None = None
) -> Receipt:
    """Decides a line, and unless it is a preview adds it to the timeline."""
    request = Request(timeline, line, seat)
    made = propose(request, intent)
    if made.conflicts and not line.preview:
        raise _conflicted(made.conflicts) if seat == "gm" else seats.forbidden("Later play depends on that.")
    entry = Entry(
        request.number, time.time_ns() // 10**6, time.localtime().tm_gmtoff // 60, line.text, made.revisions,
        made.kind, made.verb, made.targets, made.reason, seat, key, made.keep, made.drop,
    )  # fmt: skip
    comparison = compare(timeline, entry, made.head)
    if not line.preview:
        timeline.add(entry, comparison.after)
        if entry.kind == "correction":
            diagnostics.report("corrected", number=entry.number, verb=entry.verb, revised=len(entry.revisions))
    idle = sorted({*line.keep, *line.drop} - {*made.keep, *made.drop, "all"}, key=int)[:3]
    notes = (*made.notes, *(f"#{number} is no conflict, so it was left alone." for number in idle))
    return Receipt(entry.number, notes, tuple(made.conflicts), line.preview, False, comparison)


def _conflicted(conflicts: Iterable[Conflict]) -> Refused:
    found = list(conflicts)
    first, many = found[0].number, len(found) > 1
    message = f"{len(found)} later actions no longer fit." if many else "A later action no longer fits."
    if len(found) > _CONFLICTS_LISTED:
        message += f" These are the first {_CONFLICTS_LISTED}."
    hint = f"Add `--keep {first}` if it happened anyway, or `--drop {first}` to let it lapse."
    error = Refused("conflicts", message, hint + " Either takes several numbers, or `all`." * many)
    error.conflicts = tuple(found[:_CONFLICTS_LISTED])
    return error
