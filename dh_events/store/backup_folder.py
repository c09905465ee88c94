"""Where backups are kept: on this computer, outside any synced folder, in one folder for each path that has held a log.

A backup's name starts with its campaign's tag, which comes from the log's id. These names are stored data.
"""

import os
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from zlib import crc32

import platformdirs

from dh_events.store import files

DAILY_KEPT = 5
# The kinds of backup. Only the daily ones are ever deleted: any other may hold the last copy of a line.
LATEST, DAILY, SET_ASIDE, DAMAGED = "latest", "daily", "set-aside", "damaged"
_SUFFIX = ".dhlog"
_PATH_FILE = "path.txt"
_TAG_FILE = "campaign.txt"


def home() -> Path:
    """The folder for every campaign's backups."""
    if os.environ.get("DHLOG_BACKUPS"):
        return Path(os.environ["DHLOG_BACKUPS"])
    folder = platformdirs.user_state_path("dh-events", appauthor=False) / "backups"
    if sys.platform == "darwin" and not folder.exists():
        # Release 1.1 kept them here even when XDG_STATE_HOME was set.
        with suppress(OSError, RuntimeError):
            old = (Path.home() / "Library/Application Support/dh-events/backups").resolve(strict=True)
            folder.parent.mkdir(parents=True, exist_ok=True)
            old.rename(folder)
    return folder


def tag_of(campaign_id: str) -> str:
    """What the names of a campaign's backups start with."""
    return f"{crc32(campaign_id.encode(errors='replace')):08x}"


class BackupFolder:
    """The backups of the logs that have been at one path."""

    def __init__(self, path: Path) -> None:
        self.path = path

    @classmethod
    def of(cls, log: Path) -> "BackupFolder":
        """The folder for the log at this path. It need not exist."""
        log = log.resolve()
        return cls(home() / f"{log.stem[:50]}-{crc32(os.fsencode(log)):08x}")

    def latest(self, tag: str) -> Path:
        """The backup that follows a campaign line by line."""
        return self.path / f"{tag}-{LATEST}{_SUFFIX}"

    def backups(self, tag: str = "") -> list[Path]:
        """Its backups, or those of one campaign, newest first."""
        return _newest_first(self.path.glob(f"{tag}*{_SUFFIX}"))

    def log_path(self) -> Path | None:
        """The path that it is for."""
        with suppress(OSError):
            return Path(os.fsdecode((self.path / _PATH_FILE).read_bytes()))
        return None

    def tag(self) -> str | None:
        """The tag of the campaign that belongs at its path, if any has been there."""
        with suppress(OSError):
            tag = (self.path / _TAG_FILE).read_text("ascii", errors="replace")
            if tag.isalnum():
                return tag
        # Release 1.1 wrote no such file.
        latest = _newest_first(self.path.glob(self.latest("*").name))
        return latest[0].name.partition("-")[0] if latest else None

    def claim(self, log: Path, tag: str) -> None:
        """Records that this campaign is the one at this path."""
        self.path.mkdir(0o700, parents=True, exist_ok=True)
        for name, data in ((_PATH_FILE, os.fsencode(log.resolve())), (_TAG_FILE, tag.encode())):
            files.write_whole(self.path / name, data, replace=True, durable=False)

    def write_latest(self, log: Path, tag: str, data: bytes | Iterable[bytes]) -> None:
        """Replaces a campaign's latest backup."""
        self.claim(log, tag)
        files.write_whole(self.latest(tag), data, mode=files.OWNER_ONLY, replace=True, durable=False)

    def keep(self, source: Path, tag: str, kind: str) -> Path:
        """Copies a file in, as a backup of this kind."""
        stat = source.stat()
        self.path.mkdir(0o700, parents=True, exist_ok=True)
        when = time.strftime("%Y-%m-%d-%H%M%S", time.localtime(stat.st_mtime))
        path = self.path / f"{tag}-{kind}-{when}-{os.urandom(2).hex()}{_SUFFIX}"
        files.write_whole(path, files.blocks_of(source), mode=files.OWNER_ONLY)
        os.utime(path, ns=(stat.st_atime_ns, stat.st_mtime_ns))
        for old in self.backups(f"{tag}-{DAILY}")[DAILY_KEPT:]:
            old.unlink(missing_ok=True)
        return path


def start_backup(log: Path, campaign_id: str, data: bytes) -> None:
    """Backs up a file that we have just made, so that it is not taken for a moved log, or for one that lost lines."""
    folder, tag = BackupFolder.of(log), tag_of(campaign_id)
    # Opening the log tries again, and reports a failure.
    with suppress(OSError):
        if folder.latest(tag).exists():
            folder.keep(folder.latest(tag), tag, SET_ASIDE)
        folder.write_latest(log, tag, data)


def folders() -> list[BackupFolder]:
    """Every folder of backups."""
    with suppress(OSError):
        return [BackupFolder(path) for path in home().iterdir()]
    return []


def folders_of(tag: str) -> list[BackupFolder]:
    """The folder of each copy of a campaign, starting with the one that was written to last."""
    return [BackupFolder(path.parent) for path in _newest_first(folder.latest(tag) for folder in folders())]


def _newest_first(paths: Iterable[Path]) -> list[Path]:
    """Those of these files that exist."""
    found = []
    with suppress(OSError):
        for path in paths:
            with suppress(OSError):
                found.append((path.stat().st_mtime_ns, path))
    return [path for _, path in sorted(found, reverse=True)]
