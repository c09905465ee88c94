"""Keeps a log's latest backup up to date.

That backup holds all that this computer has seen of the log, so it also shows when the log has lost lines.
"""

import time
from pathlib import Path
from typing import NamedTuple

from dh_events import diagnostics
from dh_events.errors import LogError, failure, pasteable
from dh_events.store import files, salvage
from dh_events.store.backup_folder import DAILY, DAMAGED, SET_ASIDE, BackupFolder, tag_of
from dh_events.store.copies import only_in
from dh_events.store.log import Log
from dh_events.store.moved_logs import carry_backups_over

# How much of the backup's end is compared with the log. All of it is, on a day's first line and by `check`.
_COMPARED_ON_OPENING = 2**20
_COMPARED_FOR_A_LINE = 256
_A_DAY = 20 * 3600


class Loss(NamedTuple):
    """So many lines that a `backup` holds and its `log` does not. With `is_replaced`, the log is another campaign."""

    log: Path
    backup: Path
    lines: int
    last_line: str
    is_replaced: bool

    def error(self) -> LogError:
        """What to tell the GM, with the way back."""
        lines, which = ("a line", "It") if self.lines == 1 else (f"{self.lines:,} lines", "The last")
        what = "been replaced by another campaign's file, and has lost" if self.is_replaced else "lost"
        message = (
            f"{self.log.name} has {what} {lines} that this computer has seen. {which} was “{self.last_line[:60]}”."
        )
        hint = f"To get that back: dhlog --log {pasteable(self.log)} restore (or add --accept, to play on as it is)"
        return LogError("lines_lost", message, hint)


class Backups:
    """One log's backups, as they were when it was last compared with them.

    `loss` is what the log lacks, `failure` why no backup can be kept, and `damage` what was wrong with the backup.
    `is_first` says that there was no backup to compare it with.
    """

    def __init__(self, log: Log) -> None:
        self._log = log
        self._folder = BackupFolder.of(log.path)
        self._tag = tag_of(log.header.id)
        self.latest = self._folder.latest(self._tag)
        self.loss: Loss | None = None
        self.failure: LogError | None = None
        self.damage = ""
        self.is_first = False
        # The log's end and the latest backup's size, when they were last compared.
        self._compared: tuple[object, int] | None = None

    @property
    def warnings(self) -> list[str]:
        """What has gone wrong with the backup itself."""
        return [str(trouble) for trouble in (self.failure, self.damage) if trouble]

    def keep_up(self, *, verify_all: bool = False) -> None:
        """Copies what is new in the log, unless it has lost something. Failing to does not stop play."""
        try:
            self._keep_up(verify_all=verify_all)
            self.failure = None
        except OSError as error:
            message = f"No backup can be kept in {self._folder.path}: {error.strerror or error}."
            hint = "Free some space there or check its permissions, or set DHLOG_BACKUPS to another folder."
            self.failure = LogError("no_backup", message, hint)
            diagnostics.report("backup not written", error=str(error))

    def accept(self) -> Path | None:
        """Takes the log as it is. Answers with the backup that holds what it lost, if it lost anything."""
        self.keep_up()
        if self.loss is None:
            return None
        try:
            if self.loss.is_replaced:
                kept = self.loss.backup
                self._folder.claim(self._log.path, self._tag)
            else:
                kept = self._folder.keep(self.latest, self._tag, SET_ASIDE)
                self._begin_again()
        except OSError as error:
            raise failure("write", self._folder.path, error) from None
        self.loss = self._compared = None
        self.keep_up()
        return kept

    def _keep_up(self, *, verify_all: bool) -> None:
        is_opening = self._compared is None
        if is_opening:
            self.loss = self._replaced_campaign()
            if self.loss:
                return
        if not self.latest.exists():
            carry_backups_over(self._log, self._folder)
        if not self.latest.exists():
            self.loss, self.is_first = None, True
            self._begin_again()

        stat, end = self.latest.stat(), self._log.end.offset
        size = stat.st_size
        if self._compared == (self._log.end, size) and not verify_all:
            return
        is_a_new_day = size < end and time.time() - stat.st_mtime > _A_DAY
        length = _COMPARED_ON_OPENING if is_opening else _COMPARED_FOR_A_LINE
        # The backup may be the longer: another process may have copied a line that this one has yet to read.
        if self._agree(0 if verify_all or is_a_new_day else max(size - length, 0), size):
            self.loss = None
            if is_a_new_day:
                self._folder.keep(self.latest, self._tag, DAILY)
            if size < end:
                self._extend(size, end)
        else:
            self.loss = self._lost_from(self.latest)
            if self.loss is None:
                self._replace_backup()
        self._compared = (self._log.end, size if self.loss else end)

    def _replaced_campaign(self) -> Loss | None:
        """What was lost if another campaign belongs at this path. A repair or a fork of it may have lost nothing."""
        tag = self._folder.tag()
        if tag is None or tag == self._tag:
            return None
        backup = self._folder.latest(tag)
        if self.loss and self.loss.backup == backup and backup.exists():
            return self.loss
        loss = self._lost_from(backup) if backup.exists() else None
        if loss is None:
            self._folder.claim(self._log.path, self._tag)
        return loss

    def _agree(self, start: int, stop: int) -> bool:
        offset = start
        for block in files.blocks_of(self.latest, start, stop):
            if block != self._log.bytes_at(offset, len(block)):
                return False
            offset += len(block)
        return stop <= self._log.end.offset or not self._log.has_a_bad_tail

    def _extend(self, start: int, end: int) -> None:
        # Written at its own offset, so that two processes which both copy it do no harm.
        with files.patiently(lambda: self.latest.open("r+b")) as backup:
            backup.seek(start)
            backup.writelines(files.blocks_of(self._log.path, start, end))

    def _lost_from(self, backup: Path) -> Loss | None:
        lost = only_in(backup, self._log.path)
        if not lost:
            return None
        last_line = lost[-1].sentence or lost[-1].line
        return Loss(self._log.path, backup, len(lost), last_line, is_replaced=backup != self.latest)

    def _replace_backup(self) -> None:
        """The backup differs from the log, yet has no readable line that the log lacks."""
        if salvage.is_damaged(self.latest):
            kept = self._folder.keep(self.latest, self._tag, DAMAGED)
            self.damage = f"The backup of {self._log.path.name} was damaged, and has been made again from the log."
            if kept.stat().st_size > self._log.end.offset:
                self.damage += " It was longer than the log, so see in `history` whether the last lines are there."
        self._begin_again()

    def _begin_again(self) -> None:
        blocks = files.blocks_of(self._log.path, stop=self._log.end.offset)
        self._folder.write_latest(self._log.path, self._tag, blocks)


def compared(path: Path) -> Backups:
    """A log's backups, compared with the whole of it."""
    log = Log(path)
    log.read_to_the_end()
    backups = Backups(log)
    backups.keep_up(verify_all=True)
    return backups
