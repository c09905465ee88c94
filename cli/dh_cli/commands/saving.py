"""Saves what a command made, to the path that the user gave."""

import stat
from pathlib import Path

from dh_events import LogError, Refused
from dh_events.store import files

_START_OF_A_LOG = b"\x93\xce"
# A name in one of these, such as /dev/stdout, stands for a stream even when a regular file is behind it.
_STREAM_FOLDERS = (Path("/dev"), Path("/dev/fd"), Path("/proc/self/fd"))


def save(path: Path, text: str) -> None:
    """Writes a file whole or not at all, and never over a campaign. A device or a pipe is simply written to."""
    try:
        _save(path, text.encode())
    except OSError as error:
        hint = "Check the folder, then try again."
        raise LogError("cannot_write", f"Cannot write {path}: {error.strerror}.", hint) from None


def _save(path: Path, data: bytes) -> None:
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        files.write_whole(path.resolve(), data, replace=True)
        return
    if stat.S_ISREG(mode) and _is_campaign(path):
        raise Refused("exists", f"{path} is a campaign's file.", "Choose another name. It was not touched.")
    if stat.S_ISREG(mode) and path.absolute().parent not in _STREAM_FOLDERS:
        _replace(path.resolve(), data, stat.S_IMODE(mode))
    else:
        path.write_bytes(data)


def _is_campaign(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_START_OF_A_LOG)) == _START_OF_A_LOG or path.suffix == ".dhlog"


def _replace(path: Path, data: bytes, mode: int) -> None:
    # Replacing asks only the folder's permission. This raises if the file itself is read-only.
    path.open("ab").close()
    files.write_whole(path, data, mode=mode, replace=True)
    # The umask may have taken some of the mode away.
    path.chmod(mode)
