"""A log's file: creating it, reading what is new, and appending under the lock."""

import os
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from io import FileIO
from pathlib import Path
from typing import BinaryIO, NamedTuple
from zlib import crc32

from dh_events import diagnostics, limits
from dh_events.errors import LogError, Refused, failure, newer, pasteable
from dh_events.history.records import Header, StoredRecord
from dh_events.plain_data import Plain
from dh_events.store import codec, files, frames, packing
from dh_events.store.backup_folder import start_backup
from dh_events.store.frames import BadFrame, Fault
from dh_events.store.lock import Lock

MAGIC = "dh-events"
FORMAT = 1

_LARGEST_HEADER_BYTES = 2**20
_CHECKSUM_BLOCK_BYTES = 2**18


class Mark(NamedTuple):
    """A place between frames, with the head of the frame before it."""

    offset: int
    head: bytes


class _Stamp(NamedTuple):
    """Enough about a file to tell that it has changed."""

    inode: int
    size: int
    modified_ns: int


def _stamp_of(stat: os.stat_result) -> _Stamp:
    return _Stamp(stat.st_ino, stat.st_size, stat.st_mtime_ns)


def header_to_plain(header: Header) -> Plain:
    """A header as it is stored."""
    return {"magic": MAGIC, "format": FORMAT, **header._asdict()}


def header_frame(header: Header) -> bytes:
    """The frame with which a log begins."""
    return frames.frame(packing.pack(header_to_plain(header)))


def read_header(payload: bytes) -> Header | None:
    """The header in a file's first frame, or None if that is not a log's."""
    with suppress(*packing.UNREADABLE):
        plain = packing.unpack(payload)
        if plain["magic"] != MAGIC:
            return None
        if plain["format"] != FORMAT:
            raise newer(f"format {plain['format']}")
        switches = dict(plain["switches"])
        if switches.get("features") == "ask":
            # No GM chose this: release 1.1 wrote it into every header.
            del switches["features"]
        return Header(str(plain["id"]), str(plain["name"]), switches)
    return None


def commit_frame(records: list[bytes]) -> bytes:
    """The frame that commits these packed records together."""
    payload = packing.pack_commit(records)
    if len(payload) > limits.COMMIT_BYTES:
        raise Refused("too_large", f"One commit holds at most {limits.COMMIT_BYTES >> 20} MiB.", "Split it in two.")
    return frames.frame(payload)


def create(path: Path, header: Header, records: Sequence[StoredRecord] = (), like: Path | None = None) -> None:
    """Writes a new log, which is no more readable than the log `like`."""
    # The file appears whole or not at all, so each record can have its own frame, and later damage costs only one.
    commits = (commit_frame([packing.pack(codec.record_to_plain(record))]) for record in records)
    data = b"".join([header_frame(header), *commits])
    write_new(path, header, data, mode=files.mode_like(like) if like else files.ANYONE)


def write_new(path: Path, header: Header, data: bytes, *, mode: int) -> None:
    """Writes these frames as a new file, and starts its backup."""
    exists = Refused("exists", f"{path} already exists.", "Choose another name. That file was not touched.")
    require_downloaded(path)
    try:
        if path.exists():
            raise exists
        path.parent.mkdir(parents=True, exist_ok=True)
        with Lock(path).held():
            files.write_whole(path, data, mode=mode)
            start_backup(path, header.id, data)
    except OSError as error:
        if path.is_file():
            raise exists from None
        raise failure("write", path, error) from None


def require_downloaded(path: Path) -> None:
    """Raises `LogError` for a log that is only in iCloud. Writing in its place would make a second copy."""
    if files.is_in_the_cloud(path):
        hint = "Download it: in Finder, right-click it and choose Download Now. Then try again."
        raise LogError("not_downloaded", f"{path} is in iCloud, and is not on this computer yet.", hint)


class Log:
    """One campaign's file. Its commits begin at `start`, and have been read as far as `end`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._name = os.fspath(path)
        self.warnings: list[str] = []
        self._lock = Lock(path)
        self._bad_tail: BadFrame | None = None
        # The file as it was when last read to its end, or appended to.
        self._seen: _Stamp | None = None
        with self._reading() as file:
            self.header, self.start = self._header(file)
        self.end = self.start

    @property
    def has_a_bad_tail(self) -> bool:
        """Whether the bytes after `end` are a frame that cannot be read."""
        return self._bad_tail is not None

    def changed(self) -> bool:
        """Whether there may be anything new to read."""
        return self._seen is None or self._bad_tail is not None or self._stamp() != self._seen

    def read(self, since: Mark) -> Iterator[bytes]:
        """The commits after `since`. Reading them all moves `end` past them."""
        stamp = self._stamp()
        size = stamp.size if stamp else 0
        with self._reading() as file:
            self._verify(file)
            offset, last_head = since
            bad_tail = None
            try:
                for head, payload in frames.scan(file, offset, size):
                    offset += frames.HEAD_BYTES + len(payload)
                    last_head = head
                    yield payload
            except BadFrame as bad:
                if bad.kind is Fault.CORRUPT:
                    raise self._corrupt(bad.offset) from None
                if bad.kind is Fault.DAMAGED:
                    self._warn_of_damage()
                bad_tail = bad
            self.end = Mark(offset, last_head)
            self._seen = stamp
            self._bad_tail = bad_tail

    def read_to_the_end(self) -> None:
        """Verifies every frame, and moves `end` past them."""
        deque(self.read(self.start), maxlen=0)

    def commits(self, since: Mark, until: Mark) -> Iterator[bytes]:
        """The commits between two places that `read` has passed."""
        with self._reading() as file:
            self._verify(file)
            try:
                yield from (payload for _, payload in frames.scan(file, since.offset, until.offset))
            except BadFrame as bad:
                raise self._corrupt(bad.offset) from None

    def bytes_at(self, offset: int, length: int) -> bytes:
        """Some of the bytes that `read` has passed."""
        with self._reading() as file:
            file.seek(offset)
            return file.read(length)

    def verify(self) -> None:
        """Raises `LogError` unless the file still holds what was read from it."""
        with self._reading() as file:
            self._verify(file)

    def rewind(self) -> bool:
        """Forgets all that was read, if the file is still this campaign's. Answers whether it is."""
        with self._reading() as file:
            is_the_same = self._header(file) == (self.header, self.start)
        if is_the_same:
            self.end, self._seen, self._bad_tail = self.start, None, None
        return is_the_same

    def checksum(self, end: int, start: int = 0, crc: int = 0) -> int:
        """The CRC of the file's bytes up to `end`. It can carry on from `crc`, that of the bytes before `start`."""
        with self._reading() as file:
            file.seek(start)
            remaining = end - start
            while remaining > 0:
                block = file.read(min(remaining, _CHECKSUM_BLOCK_BYTES))
                if not block:
                    break
                crc = crc32(block, crc)
                remaining -= len(block)
        return crc

    def locked(self) -> AbstractContextManager[None]:
        """A stretch of work during which no other writer can append."""
        return self._lock.held()

    def append(self, records: list[bytes]) -> None:
        """Commits packed records, and returns once they are on the disk. Take the lock and read to the end first."""
        data = commit_frame(records)
        offset = self.end.offset
        try:
            with files.patiently(lambda: FileIO(self._name, "r+")) as file:
                if self._bad_tail:
                    self._set_aside(file, self._bad_tail)
                before = os.fstat(file.fileno())
                if self._seen is None or before.st_ino != self._seen.inode or before.st_size != offset:
                    message = f"{self.path} was changed by something that did not take its lock."
                    raise LogError("replaced", message, "Nothing was written. Try again.")
                _write(file, offset, data)
                after = os.fstat(file.fileno())
        except OSError as error:
            raise failure("write", self.path, error) from None
        self.end = Mark(offset + len(data), data[: frames.HEAD_BYTES])
        self._seen = _stamp_of(after)

    @contextmanager
    def _reading(self) -> Iterator[BinaryIO]:
        try:
            if self.path.exists() and not self.path.is_file():
                raise self._not_a_log()
            with files.open_to_read(self.path) as file:
                yield file
        except FileNotFoundError:
            require_downloaded(self.path)
            hint = (
                'Check the path, or start one: dhlog new "My Campaign". '
                f"If it was deleted: dhlog --log {pasteable(self.path)} restore"
            )
            raise LogError("no_log", f"There is no campaign at {self.path}.", hint) from None
        except OSError as error:
            raise failure("read", self.path, error) from None

    def _header(self, file: BinaryIO) -> tuple[Header, Mark]:
        end = min(os.fstat(file.fileno()).st_size, _LARGEST_HEADER_BYTES)
        try:
            head, payload = next(frames.scan(file, 0, end), (b"", b""))
        except BadFrame as bad:
            if bad.kind is Fault.CORRUPT:
                raise self._corrupt(0) from None
            raise self._not_a_log() from None
        header = read_header(payload)
        if header is None:
            raise self._not_a_log()
        return header, Mark(frames.frame_length(head), head)

    def _stamp(self) -> _Stamp | None:
        try:
            return _stamp_of(self.path.stat())
        except OSError:
            return None

    def _verify(self, file: BinaryIO) -> None:
        """Raises `LogError` unless the file still holds what was read from it."""
        for offset, head in (self.start, self.end):
            file.seek(offset - frames.frame_length(head))
            if file.read(frames.HEAD_BYTES) != head or file.seek(0, os.SEEK_END) < offset:
                message = f"{self.path} was replaced or cut short while it was open."
                hint = "Nothing was written to it. `dhlog check` says what it has lost, and how to get that back."
                raise LogError("replaced", message, hint)

    def _set_aside(self, file: BinaryIO, bad: BadFrame) -> None:
        """Moves a bad last frame into a file of its own, so that appending destroys nothing."""
        file.seek(bad.offset)
        tail = file.read()
        aside = self.path.with_name(f"{self.path.name}.{bad.kind}-{bad.offset}-{os.urandom(2).hex()}")
        files.write_whole(aside, tail, mode=files.mode_like(self.path))
        file.truncate(bad.offset)
        self._bad_tail = None
        diagnostics.report("tail set aside", kind=bad.kind, offset=bad.offset, bytes=len(tail), file=str(aside))
        if bad.kind is Fault.DAMAGED:
            self.warnings.append(f"The damaged bytes were moved to {aside.name}.")

    def _warn_of_damage(self) -> None:
        warning = (
            f"The last line or script in {self.path.name} is damaged, and is left out. "
            "`history` shows where the log now ends."
        )
        if warning not in self.warnings:
            self.warnings.append(warning)

    def _not_a_log(self) -> LogError:
        return LogError("not_a_log", f"{self.path} is not a dh-events campaign.", "Check the path. It was not touched.")

    def _corrupt(self, offset: int) -> LogError:
        message = f"{self.path} is damaged at byte {offset:,}, with good records after that."
        hint = "It was not touched. `dhlog restore` puts a backup back, and `dhlog repair` saves what it can."
        return LogError("corrupt", message, hint)


def _write(file: BinaryIO, offset: int, data: bytes) -> None:
    try:
        file.seek(offset)
        written = 0
        while written < len(data):
            written += file.write(data[written:])
        files.sync(file)
    except OSError:
        # A second sync can report success for pages that the first one lost, so take the commit back instead.
        with suppress(OSError):
            file.truncate(offset)
        raise
