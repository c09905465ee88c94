"""Other copies of a log, and the lines that they hold and it does not."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from dh_events.errors import LogError, pasteable
from dh_events.history.records import StoredRecord
from dh_events.store import files, frames, salvage
from dh_events.store.log import Log

IF_SEPARATE = "If it is a separate game, give its file a name of its own."
_NOT_LOGS = (".lock", ".snapshot", ".index", ".views", ".seats", ".desk", ".discord", ".discord-posts")


def beside(log: Log) -> list[Path]:
    """This campaign's other files in its folder, named after it as a synced folder or a file manager names a copy."""
    return [path for path in _named_after(log.path) if id_of(path) == log.header.id]


def is_conflicted(copy: Path, log: Path) -> bool:
    """Whether a copy's name shows that a synced folder made it. A person may have made any other."""
    return "conflict" in copy.name.replace(log.stem, "", 1).casefold()


def _named_after(log: Path) -> Iterator[Path]:
    """`bell 2` and `Copy of bell` are named after `bell`. `bell2` is a name of its own."""
    holds_the_stem = re.compile(rf"(?<![^\W_]){re.escape(log.stem)}(?![^\W_])").search
    for name in files.names_in(log.parent):
        is_a_log = log.suffix in name and not name.startswith(".") and not name.endswith(_NOT_LOGS)
        if is_a_log and name != log.name and holds_the_stem(name):
            yield log.with_name(name)


def warnings(log: Log) -> Iterator[str]:
    """A warning for each copy beside a log that holds lines which the log does not, or may."""
    yield from not_downloaded(log.path)
    for copy in beside(log):
        with suppress(OSError):
            lines = len(only_in(copy, log.path))
            if lines:
                held = "a line" if lines == 1 else f"{lines:,} lines"
                found = f"{copy.name} is a copy of this campaign, with {held} that this lacks."
                yield f"{found} {_advice(copy, log.path)}"


def _advice(copy: Path, log: Path) -> str:
    """What to do about a copy that has lines of its own."""
    join = f"To join them: dhlog --log {pasteable(log)} merge {pasteable(copy)}"
    if is_conflicted(copy, log):
        return join
    return f"{IF_SEPARATE} {join}"


def not_downloaded(log: Path) -> Iterator[str]:
    """A warning for each file that may be a copy of a log, and cannot be read because it is only in iCloud."""
    for path in filter(files.is_in_the_cloud, _named_after(log)):
        yield f"{path.name} may be a copy of this campaign, and is only in iCloud. Download it, so that it is compared."


def id_of(path: Path) -> str | None:
    """The id of the campaign in this file, if it is a log."""
    with suppress(LogError):
        return Log(path).header.id
    return None


def only_in(copy: Path, log: Path) -> list[StoredRecord]:
    """The records of a copy that a log lacks, under any number. Damaged frames in either are passed over."""
    start = _shared_frames(copy, log)
    held = {record.fingerprint for record in salvage.records(log, start)}
    return [record for record in salvage.records(copy, start) if record.fingerprint not in held]


def _shared_frames(one: Path, other: Path) -> int:
    """The offset up to which two files hold the same frames."""
    alike = 0
    for ours, theirs in zip(files.blocks_of(one), files.blocks_of(other), strict=False):
        if ours != theirs:
            break
        alike += len(ours)
    offset = 0
    with files.open_to_read(one) as file:
        while offset + frames.HEAD_BYTES <= alike:
            file.seek(offset)
            after = offset + frames.frame_length(file.read(frames.HEAD_BYTES))
            if after > alike:
                break
            offset = after
    return offset
