"""Making bytes durable, and the one way that a whole file is written."""

import os
import sys
from pathlib import Path
from typing import BinaryIO

OWNER_ONLY = 0o600
ANYONE = 0o666


def sync(file: BinaryIO) -> None:
    """Returns once the system says that what was written to the file is on the disk."""
    if sys.platform == "darwin":
        import fcntl

        fcntl.fcntl(file, fcntl.F_FULLFSYNC)  # fsync there stops at the drive's cache
    elif sys.platform == "linux":
        os.fdatasync(file)
    else:
        os.fsync(file)


def mode_like(log: Path) -> int:
    """The permissions for a file that holds this log's secrets, so that it is no more readable than the log."""
    return log.stat().st_mode & ANYONE | OWNER_ONLY


def write_whole(path: Path, data: bytes, *, mode: int = ANYONE, replace: bool = False, durable: bool = True) -> None:
    """Writes a file that appears whole or not at all. Without `replace`, one that exists raises `FileExistsError`."""
    temporary = path.with_name(f".{path.name}.{os.urandom(4).hex()}")
    try:
        temporary.touch(mode, exist_ok=False)
        with temporary.open("wb") as file:
            file.write(data)
            file.flush()
            if durable:
                sync(file)
        if not replace and path.exists():
            raise FileExistsError(path)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)
    if durable:
        _sync_folder(path.parent)


def _sync_folder(folder: Path) -> None:
    """Makes a new name in the folder durable. Windows has no such call."""
    if sys.platform != "win32":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
