"""Making bytes durable, and the one way that a whole file is written."""

import errno
import os
import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, TypeVar

OWNER_ONLY = 0o600
ANYONE = 0o666

T = TypeVar("T")
_BLOCK_BYTES = 2**18
_F_FULLFSYNC = 51
_NOT_ON_THIS_VOLUME = (errno.ENOTSUP, errno.EOPNOTSUPP, errno.ENOTTY, errno.EINVAL)
_PATIENCE_SECONDS = 2
_ICLOUD_PLACEHOLDER = re.compile(r"^\.(.+)\.icloud$")
# A temporary file that is being written changes far more often than this.
_ABANDONED_SECONDS = 600


def sync(file: BinaryIO) -> None:
    """Returns once the system says that what was written to the file is on the disk."""
    if sys.platform == "darwin":
        _sync_past_the_cache(file)
    elif sys.platform == "linux":
        os.fdatasync(file)
    else:
        os.fsync(file)


def _sync_past_the_cache(file: BinaryIO) -> None:
    """On macOS, `fsync` stops at the drive's cache. It is all that a network volume has."""
    assert sys.platform != "win32"
    import fcntl

    try:
        fcntl.fcntl(file, _F_FULLFSYNC)
    except OSError as error:
        if error.errno not in _NOT_ON_THIS_VOLUME:
            raise
        os.fsync(file)


def mode_like(log: Path) -> int:
    """The permissions for a file that holds this log's secrets, so that it is no more readable than the log."""
    return log.stat().st_mode & ANYONE | OWNER_ONLY


def write_whole(
    path: Path, data: bytes | Iterable[bytes], *, mode: int = ANYONE, replace: bool = False, durable: bool = True
) -> None:
    """Writes a file that appears whole or not at all. Without `replace`, one that exists raises `FileExistsError`."""
    clear_abandoned(path)
    temporary = path.with_name(f".{path.name}.{os.urandom(4).hex()}")
    try:
        temporary.touch(mode, exist_ok=False)
        with temporary.open("wb") as file:
            file.writelines([data] if isinstance(data, bytes) else data)
            file.flush()
            if durable:
                sync(file)
        if not replace and path.exists():
            raise FileExistsError(path)
        patiently(lambda: temporary.replace(path))
    finally:
        temporary.unlink(missing_ok=True)
    if durable:
        _sync_folder(path.parent)


def patiently(work: Callable[[], T]) -> T:
    """Windows will not replace a file that anybody has open, or open one that is being replaced. That soon passes."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while True:
        try:
            return work()
        except PermissionError:
            if sys.platform != "win32" or time.monotonic() > deadline:
                raise
        time.sleep(0.01)


def open_to_read(path: Path) -> BinaryIO:
    """Opens a file, waiting briefly for a sync program or a virus scanner that has it to itself."""
    return patiently(lambda: path.open("rb"))


def is_in_the_cloud(path: Path) -> bool:
    """Whether iCloud has taken this file off the disk, and left a placeholder."""
    return not os.path.lexists(path) and os.path.lexists(path.parent / f".{path.name}.icloud")


def names_in(folder: Path) -> list[str]:
    """The names of a folder's files, with each iCloud placeholder under the name that it stands for."""
    try:
        names = os.listdir(folder)  # noqa: PTH208 - every command pays for this
    except OSError:
        return []
    return sorted({_ICLOUD_PLACEHOLDER.sub(r"\1", name) for name in names})


def blocks_of(path: Path, start: int = 0, stop: int | None = None) -> Iterator[bytes]:
    """A file's bytes, or those between two offsets, a block at a time."""
    with open_to_read(path) as file:
        file.seek(start)
        while block := file.read(_BLOCK_BYTES if stop is None else min(_BLOCK_BYTES, stop - file.tell())):
            yield block


def clear_abandoned(path: Path) -> None:
    """Deletes what a writer that was killed left of this file, or of any that is named after it."""
    is_temporary = re.compile(rf"\.{re.escape(path.name)}(?:\.[\w-]+)?\.[0-9a-f]{{8}}").fullmatch
    with suppress(OSError), os.scandir(path.parent) as entries:
        for entry in entries:
            is_ours = entry.name.startswith(".") and is_temporary(entry.name)
            if is_ours and time.time() - entry.stat().st_mtime > _ABANDONED_SECONDS:
                Path(entry).unlink()


def _sync_folder(folder: Path) -> None:
    """Makes a new name in the folder durable. Windows has no such call, and nor have some network volumes."""
    if sys.platform == "win32":
        return
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno not in _NOT_ON_THIS_VOLUME:
            raise
    finally:
        os.close(descriptor)
