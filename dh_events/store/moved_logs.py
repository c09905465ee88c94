"""Backups whose log is no longer at its path, because it was renamed, moved or deleted."""

from contextlib import suppress
from pathlib import Path

from dh_events.errors import LogError
from dh_events.store import files
from dh_events.store.backup_folder import BackupFolder, folders, folders_of, tag_of
from dh_events.store.copies import only_in
from dh_events.store.log import Log


def carry_backups_over(log: Log, to: BackupFolder) -> None:
    """Finds a moved log's backups by its id, and moves them to the folder for its new path."""
    tag = tag_of(log.header.id)
    source = _moved_from(log, tag)
    if source is None:
        return
    to.claim(log.path, tag)
    for backup in source.backups(tag):
        # Another process may be carrying them over too.
        with suppress(FileNotFoundError):
            backup.replace(to.path / backup.name)


def _moved_from(log: Log, tag: str) -> BackupFolder | None:
    known = folders_of(tag)
    size = log.path.stat().st_size
    for folder in known:
        latest = folder.latest(tag)
        if latest.stat().st_size == size and _has_left(folder, log) and not only_in(latest, log.path):
            return folder
    # While another copy is still in its place, this file may be a new copy of that, which has lost nothing.
    if not all(_has_left(folder, log) for folder in reversed(known)):
        return None
    return known[0] if known else None


def _has_left(folder: BackupFolder, log: Log) -> bool:
    """Whether this campaign is gone from the path that a folder is for."""
    old = folder.log_path()
    try:
        # On some systems, a name that differs only in case is the same file.
        return old is None or Log(old).header.id != log.header.id or old.samefile(log.path)
    except LogError as error:
        return error.code == "no_log"


def missing_from(folder: Path) -> list[Path]:
    """The logs that were in this folder, have a backup, and have not been seen anywhere else."""
    missing, resolved = [], folder.resolve()
    for backups in folders():
        log = backups.log_path()
        if log is None or log.parent != resolved or log.exists() or files.is_in_the_cloud(log):
            continue
        if backups.latest(backups.tag() or "").exists():
            missing.append(folder / log.name)
    return sorted(missing)
