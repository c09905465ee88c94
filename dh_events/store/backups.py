"""Backups, kept on this machine and outside any synced folder.

The latest is a copy of all that this machine has seen of a log. So it also shows when the log has lost some of that.
"""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from dh_events import diagnostics
from dh_events.errors import LogError, failure, pasteable
from dh_events.store import files
from dh_events.store.log import Log

KEPT = 5
LATEST = "latest"
# A backup is named after its campaign, then one of these and a time.
DAILY, SET_ASIDE = "daily", "set-aside"
_SUFFIX = ".dhlog"
_COMPARED_BYTES = 256
_A_DAY = 20 * 3600
_FORGOTTEN_SECONDS = 90 * 24 * 3600
_WHOSE = "path.txt"


def home() -> Path:
    """The folder for every campaign's backups."""
    if os.environ.get("DHLOG_BACKUPS"):
        return Path(os.environ["DHLOG_BACKUPS"])
    user = Path(os.path.expanduser("~"))  # noqa: PTH111 - pathlib raises for a user with no home
    if sys.platform == "win32":
        state = Path(os.environ.get("LOCALAPPDATA") or user / "AppData/Local")
    elif sys.platform == "darwin":
        state = user / "Library/Application Support"
    else:
        state = Path(os.environ.get("XDG_STATE_HOME") or user / ".local/state")
    return state / "dh-events" / "backups"


def folder_for(log: Path) -> Path:
    """Where the backups of the log at this path are."""
    log = log.resolve()
    return home() / f"{log.stem[:50]}-{crc32(os.fsencode(log)):08x}"


def listed(log: Path) -> list[Path]:
    """The backups of every campaign that has been at this path, newest first."""
    with suppress(OSError):
        return sorted(folder_for(log).glob(f"*{_SUFFIX}"), key=lambda path: path.stat().st_mtime_ns, reverse=True)
    return []


class Loss(NamedTuple):
    """So many lines that a `backup` holds and its `log` does not. `has_others` says that the log has new ones too."""

    log: Path
    backup: Path
    lines: int
    last_line: str
    has_others: bool

    def error(self) -> LogError:
        """What to tell the GM, with the way back."""
        lines, which = ("a line", "It") if self.lines == 1 else (f"{self.lines:,} lines", "The last")
        message = f"{self.log.name} has lost {lines} that this computer has seen. {which} was “{self.last_line[:60]}”."
        command = f"dhlog --log {pasteable(self.log)}"
        hint = f"An older copy may have been synced over it. To get that back: {command} restore"
        hint += " (or add --accept, to play on as it is)"
        return LogError("lines_lost", message, hint)


class Backups:
    """One log's backups. `loss` is what the log lacked when it was last compared with them."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self._folder = folder_for(log.path)
        self._prefix = f"{crc32(log.header.id.encode(errors='replace')):08x}"
        self.latest = self._folder / f"{self._prefix}-{LATEST}{_SUFFIX}"
        self.loss: Loss | None = None
        self.trouble = ""
        # The log's end and the latest backup's size, when they were last compared.
        self._compared: tuple[object, int] | None = None

    def keep_up(self) -> None:
        """Copies what is new in the log, unless it has lost something. A failure costs no line, and so is no error."""
        try:
            self._keep_up()
            self.trouble = ""
        except OSError as error:
            self.trouble = f"No backup can be kept in {self._folder}: {error.strerror or error}."
            diagnostics.report("backup not written", error=str(error))

    def accept(self) -> Path | None:
        """Takes the log as it is. Answers with the backup that holds what it lost, if it lost anything."""
        self.keep_up()
        if self.loss is None:
            return None
        try:
            kept = self._put_by(SET_ASIDE, self.latest)
            self._begin_again()
        except OSError as error:
            raise failure("write", self._folder, error) from None
        self.loss = None
        return kept

    def _keep_up(self) -> None:
        end = self._log.end.offset
        try:
            stat = self.latest.stat()
        except FileNotFoundError:
            self.loss = None
            self._begin_again()
            return
        size = stat.st_size
        if self._compared == (self._log.end, size):
            return
        # Another process may have copied a line that this one has yet to read.
        if self._agree_before(size):
            self.loss = None
            if size < end:
                if time.time() - stat.st_mtime > _A_DAY:
                    self._put_by(DAILY, self.latest)
                    self._forget_the_departed()
                self._extend(size, end)
        else:
            self.loss = self._lost()
            if self.loss is None:
                self._begin_again()
        self._compared = (self._log.end, size if self.loss else end)

    def _agree_before(self, offset: int) -> bool:
        start = max(offset - _COMPARED_BYTES, 0)
        with self.latest.open("rb", buffering=0) as backup:
            backup.seek(start)
            return backup.read(offset - start) == self._log.bytes_at(start, offset - start) and (
                offset <= self._log.end.offset or not self._log.has_a_bad_tail
            )

    def _extend(self, start: int, end: int) -> None:
        # Written at its own offset, so that two processes which both copy it do no harm.
        with self.latest.open("r+b") as backup:
            backup.seek(start)
            backup.writelines(files.blocks_of(self._log.path, start, end))

    def _lost(self) -> Loss | None:
        from dh_events.store.copies import only_in

        lost = only_in(self.latest, self._log.path)
        if not lost:
            return None
        has_others = bool(only_in(self._log.path, self.latest))
        return Loss(self._log.path, self.latest, len(lost), lost[-1].sentence or lost[-1].line, has_others)

    def _begin_again(self) -> None:
        self._folder.mkdir(0o700, parents=True, exist_ok=True)
        (self._folder / _WHOSE).write_bytes(os.fsencode(self._log.path.resolve()))
        blocks = files.blocks_of(self._log.path, stop=self._log.end.offset)
        files.write_whole(self.latest, blocks, mode=files.OWNER_ONLY, replace=True, durable=False)

    def _put_by(self, kind: str, source: Path) -> Path:
        return put_by(self._log.path, source, f"{self._prefix}-{kind}")

    def _forget_the_departed(self) -> None:
        """Deletes the backups of logs that have been gone for months."""
        for folder in _departed():
            with suppress(OSError):
                for path in [*folder.glob(f"*{_SUFFIX}"), folder / _WHOSE]:
                    path.unlink()
                folder.rmdir()


def put_by(log: Path, source: Path, kind: str) -> Path:
    """Copies a file in among a log's backups, and deletes the oldest of its kind past `KEPT`."""
    folder, stat = folder_for(log), source.stat()
    folder.mkdir(0o700, parents=True, exist_ok=True)
    when = time.strftime("%Y-%m-%d-%H%M%S", time.localtime(stat.st_mtime))
    path = folder / f"{kind}-{when}-{stat.st_size}{_SUFFIX}"
    files.write_whole(path, files.blocks_of(source), mode=files.OWNER_ONLY, replace=True)
    os.utime(path, ns=(stat.st_atime_ns, stat.st_mtime_ns))
    for old in sorted(set(folder.glob(f"{kind}-*{_SUFFIX}")) - {path}, reverse=True)[KEPT - 1 :]:
        old.unlink(missing_ok=True)
    return path


def _departed() -> Iterator[Path]:
    for note in home().glob(f"*/{_WHOSE}"):
        with suppress(OSError):
            touched = max(path.stat().st_mtime for path in note.parent.iterdir())
            log = Path(os.fsdecode(note.read_bytes()))
            # A missing folder may only be a drive that is not plugged in.
            if time.time() - touched > _FORGOTTEN_SECONDS and log.parent.exists() and not log.exists():
                yield note.parent
