"""Getting back what a log has lost, from a backup or from a copy beside it."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from dh_events.errors import LogError, Refused, failure
from dh_events.store import backups, copies, files, packing
from dh_events.store.backups import Backups
from dh_events.store.lock import Lock
from dh_events.store.log import Log
from dh_events.upkeep.merge import take_in_copy


class Backup(NamedTuple):
    """One backup, which holds so many `records`. Its bytes after `end` are a write that never finished."""

    path: Path
    saved: datetime
    records: int
    end: int


class Restored(NamedTuple):
    """`lines` came back from the `backup`: `merged`, after newer ones, or else with the file.

    What was at the log's path is kept as `set_aside`, if it had anything more.
    """

    backup: Path
    lines: int
    set_aside: Path | None = None
    merged: bool = False


def backups_of(path: Path) -> Iterator[Backup]:
    """The readable backups of the log at this path, newest first."""
    for backup in backups.listed(path):
        with suppress(LogError, OSError):
            log = Log(backup)
            records = sum(packing.commit_head(payload)[0] for payload in log.read(log.start))
            yield Backup(backup, datetime.fromtimestamp(backup.stat().st_mtime), records, log.end.offset)


def compared(path: Path) -> Backups:
    """A log's backups, compared with the whole of it."""
    log = Log(path)
    log.read_to_the_end()
    kept = Backups(log)
    kept.keep_up()
    return kept


def restore(path: Path, backup: Backup | None = None) -> Restored | None:
    """Puts a backup in the log's place. With none named, it is the latest, and None means that nothing was lost."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with Lock(path).held():
            return _put_back(backup, path) if backup else _get_back_what_is_lost(path)
    except OSError as error:
        raise failure("write", path, error) from None


def _get_back_what_is_lost(path: Path) -> Restored | None:
    latest = (one for one in backups_of(path) if one.path.stem.endswith(backups.LATEST))
    try:
        kept = compared(path)
    except LogError as error:
        if error.code not in ("no_log", "not_a_log", "corrupt"):
            raise
    else:
        if kept.loss is None:
            return None
        if kept.loss.has_others:
            lines = take_in_copy(path, kept.latest)
            compared(path)
            return Restored(kept.latest, lines, merged=True)
        latest = (one for one in latest if one.path == kept.latest)
    backup = next(latest, None)
    if backup is None:
        hint = "Backups are kept by the log's path. `dhlog repair` saves what it can of a damaged log."
        raise Refused("no_backup", f"This computer has no backup of {path}.", hint)
    return _put_back(backup, path)


def _put_back(backup: Backup, path: Path) -> Restored:
    lines, set_aside, mode = backup.records, None, files.ANYONE
    # Read first, since setting the log aside may rotate this very backup away.
    data = b"".join(files.blocks_of(backup.path, stop=backup.end))
    if path.exists():
        lines, mode = len(copies.only_in(backup.path, path)), files.mode_like(path)
        if not data.startswith(path.read_bytes()):
            set_aside = backups.put_by(path, path, "replaced")
    files.write_whole(path.resolve(), data, mode=mode, replace=True)
    compared(path).accept()
    return Restored(backup.path, lines, set_aside)


def join_copies(path: Path) -> int:
    """Adds the lines of each copy beside a log to it, and answers with how many there were."""
    with Lock(path).held():
        return sum(take_in_copy(path, copy) for copy in copies.beside(Log(path)))


def copy_out(backup: Backup, to: Path) -> None:
    """Writes a backup to a new file."""
    try:
        to.parent.mkdir(parents=True, exist_ok=True)
        files.write_whole(to, files.blocks_of(backup.path, stop=backup.end), mode=files.OWNER_ONLY)
    except FileExistsError:
        raise Refused("exists", f"{to} already exists.", "Choose another name. That file was not touched.") from None
    except OSError as error:
        raise failure("write", to, error) from None
