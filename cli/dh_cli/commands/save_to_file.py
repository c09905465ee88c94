"""Saves what a command made, to the path that the user gave."""

import codecs
import stat
from collections.abc import Iterable
from pathlib import Path

from dh_cli.context import Context
from dh_cli.terminal import output
from dh_cli.terminal.text import STYLE
from dh_events import LogError, Refused
from dh_events.store import files

_START_OF_A_LOG = b"\x93\xce"
# A name in one of these, such as /dev/stdout, stands for a stream even when a regular file is behind it.
_STREAM_FOLDERS = (Path("/dev"), Path("/dev/fd"), Path("/proc/self/fd"))


def save(path: Path, text: str | Iterable[str], *, encoding: str = "utf-8", mode: int = files.ANYONE) -> None:
    """Writes a file whole or not at all, and never over a campaign. A device or a pipe is simply written to."""
    try:
        _save(path, codecs.iterencode([text] if isinstance(text, str) else text, encoding), mode)
    except OSError as error:
        hint = "Check the folder, then try again."
        raise LogError("cannot_write", f"Cannot write {path}: {error.strerror}.", hint) from None


def write_or_save(context: Context, rows: Iterable[str], to: Path | None, *, encoding: str = "utf-8") -> None:
    """Prints rows of clean text, or with `--to` saves them and says so."""
    if to is None:
        output.write(rows)
        return
    save(to, (f"{STYLE.sub('', row)}\n" for row in rows), encoding=encoding)
    output.report({"path": str(to)}, [f"Wrote {to}."], as_json=context.json)


def _save(path: Path, data: Iterable[bytes], new_mode: int) -> None:
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        files.write_whole(path.resolve(), data, mode=new_mode, replace=True)
        return
    if stat.S_ISREG(mode) and _is_campaign(path):
        raise Refused("exists", f"{path} is a campaign's file.", "Choose another name. It was not touched.")
    if stat.S_ISREG(mode) and path.absolute().parent not in _STREAM_FOLDERS:
        _replace(path.resolve(), data, stat.S_IMODE(mode))
    else:
        with path.open("wb") as stream:
            stream.writelines(data)


def _is_campaign(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_START_OF_A_LOG)) == _START_OF_A_LOG or path.suffix == ".dhlog"


def _replace(path: Path, data: Iterable[bytes], mode: int) -> None:
    # Replacing asks only the folder's permission. This raises if the file itself is read-only.
    path.open("ab").close()
    files.write_whole(path, data, mode=mode, replace=True)
    # The umask may have taken some of the mode away.
    path.chmod(mode)
