"""Getting back what a log has lost, from a backup or from a copy beside it: first a plan to look at, then the write."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from dh_events.errors import Conflict, LogError, Refused, failure, pasteable
from dh_events.history.records import StoredRecord
from dh_events.history.walk import Chosen
from dh_events.store import codec, copies, files, log, packing, salvage
from dh_events.store.backup_folder import DAMAGED, SET_ASIDE, BackupFolder, folders_of, tag_of
from dh_events.store.backups import compared
from dh_events.store.lock import Lock
from dh_events.store.log import Log
from dh_events.upkeep.merge import Merged, merge

_UNREADABLE = ("no_log", "not_a_log", "corrupt")


class Backup(NamedTuple):
    """One backup, of the campaign with this `name`, which holds so many readable `records`."""

    path: Path
    name: str
    saved: datetime
    records: int
    is_damaged: bool


class Plan(NamedTuple):
    """What a restore would do to the log at `path`: the lines `added` from `source`, and those `removed`.

    Either they are `merged` in after the log's own, or the file is replaced by `data`.
    `seen` is the file's version when this was worked out.
    """

    path: Path
    source: Path
    seen: object
    added: list[StoredRecord]
    removed: list[StoredRecord]
    merged: Merged | None = None
    data: bytes = b""

    @property
    def conflicts(self) -> list[Conflict]:
        """What the GM must settle first."""
        return self.merged.conflicts if self.merged else []


def backups_of(path: Path) -> Iterator[Backup]:
    """The backups of the log at this path, and of any campaign that was there before it, newest first."""
    for backup in _folder_for(path).backups():
        with suppress(OSError, *packing.UNREADABLE):
            found = dict(salvage.payloads(backup))
            header = log.read_header(found.pop(0, b""))
            records = sum(packing.commit_head(payload)[0] for payload in found.values())
            saved = datetime.fromtimestamp(backup.stat().st_mtime)
            yield Backup(backup, header.name if header else "?", saved, records, salvage.is_damaged(backup))


def _folder_for(path: Path) -> BackupFolder:
    """The folder for this path, or the one that its campaign's backups have followed it to."""
    folder = BackupFolder.of(path)
    tag = folder.tag()
    return next(iter(folders_of(tag)), folder) if tag and not folder.backups() else folder


def plan_restore(path: Path, *, keep: Chosen = (), drop: Chosen = ()) -> Plan | None:
    """How to get back all that a log has lost. None means that it has lost nothing."""
    seen = version_of(path)
    with _reading(path):
        try:
            backups = compared(path)
        except LogError as error:
            if error.code not in _UNREADABLE:
                raise
            return _plan_for_unreadable(path)
        if backups.loss is None:
            if backups.failure:
                message = f"There is no telling whether {path.name} has lost lines. {backups.failure.message}"
                raise LogError("no_backup", message, backups.failure.hint)
            if backups.is_first:
                message = f"This computer had no backup of {path}, so there is no telling whether it has lost lines."
                raise Refused("no_backup", message, "It has one now. Try `restore` where the campaign was last played.")
            return None
        backup = backups.loss.backup
        data = _undamaged(backup, path)
        if backups.loss.is_replaced or not copies.only_in(path, backup):
            return _plan_to_replace(path, backup, data)._replace(seen=seen)
        return plan_join(path, backup, keep=keep, drop=drop)


def plan_going_back(path: Path, backup: Backup) -> Plan:
    """How to put this backup in the log's place."""
    log.require_downloaded(path)
    with _reading(path):
        return _plan_to_replace(path, backup.path, _undamaged(backup.path, path))


def plan_join(path: Path, copy: Path, *, keep: Chosen = (), drop: Chosen = ()) -> Plan:
    """How to add another copy's lines after the log's own."""
    seen = version_of(path)
    merged = merge(path, copy, None, keep=keep, drop=drop)
    return Plan(path, copy, seen, merged.added, removed=[], merged=merged)


def _plan_for_unreadable(path: Path) -> Plan:
    folder = _folder_for(path)
    backup = folder.latest(BackupFolder.of(path).tag() or "")
    if not backup.exists():
        hint = "Check the path. `dhlog repair` saves what it can of a damaged log."
        raise Refused("no_backup", f"This computer has no backup of {path}.", hint)
    data = _undamaged(backup, path)
    plan = _plan_to_replace(path, backup, data)
    if not plan.removed:
        return plan
    # A damaged log may have newer lines from another computer, which mending it keeps.
    mended = salvage.undamaged(path, [backup])
    if mended and mended.startswith(data):
        return plan._replace(data=mended, removed=[])
    message = f"{path.name} is damaged, and has newer lines than this computer's backup."
    hint = "`dhlog repair` saves them. To go back to the backup without them: dhlog restore 1"
    raise LogError("corrupt", message, hint)


def _plan_to_replace(path: Path, backup: Path, data: bytes) -> Plan:
    seen = version_of(path)
    if not path.exists():
        return Plan(path, backup, seen, list(salvage.records(backup)), removed=[], data=data)
    return Plan(path, backup, seen, copies.only_in(backup, path), copies.only_in(path, backup), data=data)


def _undamaged(backup: Path, path: Path) -> bytes:
    """A backup's frames. Damage is first mended from the log or the other backups, if they hold the same frames."""
    spares = [path] if path.is_file() else []
    data = salvage.undamaged(backup, [*spares, *BackupFolder(backup.parent).backups()])
    if data is None:
        to = path.parent / "repaired" / path.name if path.exists() else path
        command = f"dhlog --log {pasteable(backup)} repair --to {pasteable(to)}"
        hint = f"To save all the rest, and see which lines are missing: {command}"
        raise LogError("backup_damaged", f"Part of the backup of {path.name} is damaged.", hint)
    if salvage.is_damaged(backup):
        files.write_whole(backup, data, mode=files.OWNER_ONLY, replace=True)
    return data


def carry_out(plan: Plan) -> Path | None:
    """Writes what was planned. Answers with the backup that holds the file which it replaced, if that had more."""
    path = plan.path
    if plan.merged and plan.conflicts:
        raise plan.merged.unsettled()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with Lock(path).held():
            if version_of(path) != plan.seen:
                raise Refused("stale", f"{path.name} has changed meanwhile.", "Nothing was written. Try again.")
            return _append(plan) if plan.merged else _replace(plan)
    except OSError as error:
        raise failure("write", path, error) from None


def _append(plan: Plan) -> Path | None:
    if plan.added:
        target = Log(plan.path)
        target.read_to_the_end()
        target.append([packing.pack(codec.record_to_plain(record)) for record in plan.added])
        compared(plan.path)
    return None


def _replace(plan: Plan) -> Path | None:
    path, set_aside = plan.path, None
    folder = BackupFolder.of(path)
    if path.exists() and not plan.data.startswith(path.read_bytes()):
        tag = tag_of(copies.id_of(path) or "")
        set_aside = folder.keep(path, tag, DAMAGED if salvage.is_damaged(path) else SET_ASIDE)
    mode = files.mode_like(path) if path.exists() else files.ANYONE
    files.write_whole(path.resolve(), plan.data, mode=mode, replace=True)
    backups = compared(path)
    while backups.loss:
        backups.accept()
    return set_aside


def copy_out(path: Path, backup: Backup, to: Path) -> None:
    """Writes one of a log's backups to a new file."""
    with _reading(path):
        data = _undamaged(backup.path, path)
    log.write_new(to, Log(backup.path).header, data, mode=files.OWNER_ONLY)


def version_of(path: Path) -> tuple[int, int] | None:
    """Something that changes whenever this file does."""
    with suppress(OSError):
        stat = path.stat()
        return stat.st_size, stat.st_mtime_ns
    return None


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise failure("read", Path(error.filename or path), error) from None
