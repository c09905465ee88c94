"""Other copies of a log, and the lines that they hold and it does not."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from dh_events.errors import LogError, pasteable
from dh_events.history.records import StoredRecord
from dh_events.store import codec, files, frames, packing
from dh_events.store.log import Log


def beside(log: Log) -> list[Path]:
    """This campaign's other files in its folder, named after it as Dropbox, iCloud and their kin name a copy."""
    stem, suffix = log.path.stem, log.path.suffix
    try:
        names = sorted(os.listdir(log.path.parent))  # noqa: PTH208 - every command pays for this
    except OSError:
        return []
    alike = (name for name in names if name.startswith(stem) and name.endswith(suffix) and name != log.path.name)
    return [path for path in map(log.path.with_name, alike) if _id_of(path) == log.header.id]


def conflicted(log: Log) -> Iterator[str]:
    """A warning for each copy beside a log that holds lines which the log does not."""
    for copy in beside(log):
        with suppress(OSError):
            lines = len(only_in(copy, log.path))
            if lines:
                command = f"dhlog --log {pasteable(log.path)} merge {pasteable(copy)}"
                held = "a line" if lines == 1 else f"{lines:,} lines"
                yield f"{copy.name} is a copy of this campaign, with {held} that this lacks. To join them: {command}"


def _id_of(path: Path) -> str | None:
    with suppress(LogError):
        return Log(path).header.id
    return None


def only_in(copy: Path, log: Path) -> list[StoredRecord]:
    """The records of a copy that a log lacks, under any number. Each file is read as far as it is undamaged."""
    start = _shared_frames(copy, log)
    held = {record.fingerprint for record in _records(log, start)}
    return [record for record in _records(copy, start) if record.fingerprint not in held]


def _shared_frames(one: Path, other: Path) -> int:
    """The offset up to which two files hold the same frames."""
    alike = 0
    for ours, theirs in zip(files.blocks_of(one), files.blocks_of(other), strict=False):
        if ours != theirs:
            break
        alike += len(ours)
    offset = 0
    with one.open("rb") as file:
        while offset + frames.HEAD_BYTES <= alike:
            file.seek(offset)
            after = offset + frames.frame_length(file.read(frames.HEAD_BYTES))
            if after > alike:
                break
            offset = after
    return offset


def _records(path: Path, start: int) -> Iterator[StoredRecord]:
    with suppress(frames.BadFrame, *packing.UNREADABLE), path.open("rb") as file:
        found = frames.scan(file, start, os.fstat(file.fileno()).st_size)
        if not start:
            next(found, None)
        for _, payload in found:
            yield from map(codec.record_from_plain, packing.unpack_commit(payload))
