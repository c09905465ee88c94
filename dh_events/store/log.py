"""The file: creating it, reading what is new, and appending under the lock."""

import os
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple
from zlib import crc32

from dh_events import diagnostics, limits
from dh_events.errors import LogError, Refused, failure, newer
from dh_events.history.records import Header, StoredRecord
from dh_events.store import codec, files, frames
from dh_events.store.frames import BadFrame
from dh_events.store.lock import Lock

MAGIC = "dh-events"
FORMAT = 1


class Mark(NamedTuple):
    """A place between frames, with the head of the frame before it."""

    offset: int
    head: bytes


def header_frame(header: Header) -> bytes:
    return frames.frame(codec.pack({"magic": MAGIC, "format": FORMAT, **header._asdict()}))


def read_header(payload: bytes) -> Header | None:
    with suppress(*codec.UNREADABLE):
        plain = codec.unpack(payload)
        if plain["magic"] == MAGIC:
            if plain["format"] != FORMAT:
                raise newer(f"format {plain['format']}")
            return Header(str(plain["id"]), str(plain["name"]), dict(plain["switches"]))
    return None


def create(path: Path, header: Header, records: Sequence[StoredRecord] = (), like: Path | None = None) -> None:
    """The file appears whole or not at all, so each record gets its own frame, and later damage costs only one."""
    commits = (commit_frame([codec.pack(codec.record_to_plain(record))]) for record in records)
    data = b"".join([header_frame(header), *commits])
    exists = Refused("exists", f"{path} already exists.", "Choose another name. That file was not touched.")
    try:
        if path.exists():
            raise exists
        path.parent.mkdir(parents=True, exist_ok=True)
        with Lock(path).held():
            files.write_whole(path, data, mode=files.mode_like(like) if like else files.ANYONE)
    except OSError as error:
        raise exists if path.is_file() else failure("write", path, error) from None


class Log:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.warnings: list[str] = []
        self._lock = Lock(path)
        self._bad_tail: BadFrame | None = None
        self._seen: tuple[int, int, int] | None = None
        with self._reading() as file:
            self.header, self.start = self._header(file)
        self.end = self.start

    @contextmanager
    def _reading(self) -> Iterator[BinaryIO]:
        try:
            if self.path.exists() and not self.path.is_file():
                raise self._not_a_log()
            with self.path.open("rb") as file:
                yield file
        except FileNotFoundError:
            hint = 'Check the path, or start one: dhlog new "My Campaign"'
            raise LogError("no_log", f"There is no campaign at {self.path}.", hint) from None
        except OSError as error:
            raise failure("read", self.path, error) from None

    def _not_a_log(self) -> LogError:
        return LogError("not_a_log", f"{self.path} is not a dh-events campaign.", "Check the path. It was not touched.")

    def _header(self, file: BinaryIO) -> tuple[Header, Mark]:
        try:
            for head, payload in frames.scan(file, 0, min(os.fstat(file.fileno()).st_size, 2**20)):
                if header := read_header(payload):
                    return header, Mark(frames.HEAD + len(payload), head)
                break
        except BadFrame as bad:
            if bad.kind == "corrupt":
                raise self._corrupt(0) from None
        raise self._not_a_log()

    def _corrupt(self, offset: int) -> LogError:
        message = f"{self.path} is damaged at byte {offset:,}, with good records after that."
        return LogError("corrupt", message, "It was not touched. `dhlog repair` saves what it can into a new file.")

    def _stamp(self) -> tuple[int, int, int] | None:
        try:
            stat = self.path.stat()
        except OSError:
            return None
        return stat.st_ino, stat.st_size, stat.st_mtime_ns

    def changed(self) -> bool:
        return self._seen is None or self._bad_tail is not None or self._stamp() != self._seen

    def read(self, since: Mark) -> Iterator[bytes]:
        """The commits after `since`. Reading them all moves `end` past them."""
        stamp = self._stamp()
        with self._reading() as file:
            self._verify(file)
            offset, head = since
            bad_tail = None
            try:
                for head, payload in frames.scan(file, offset, stamp[1] if stamp else 0):  # noqa: B007
                    offset += frames.HEAD + len(payload)
                    yield payload
            except BadFrame as bad:
                if bad.kind == "corrupt":
                    raise self._corrupt(bad.offset) from None
                bad_tail = bad
                warning = f"The last line or script in {self.path.name} is damaged, and is left out."
                warning += " `history` shows where the log now ends."
                if bad.kind == "damaged" and warning not in self.warnings:
                    self.warnings.append(warning)
            self.end, self._seen, self._bad_tail = Mark(offset, head), stamp, bad_tail

    def _verify(self, file: BinaryIO) -> None:
        """That the file still holds what was read from it."""
        for offset, head in (self.start, self.end):
            file.seek(offset - frames.HEAD - int.from_bytes(head[-4:]))
            if file.read(frames.HEAD) != head or file.seek(0, os.SEEK_END) < offset:
                message = f"{self.path} was replaced or cut short while it was open."
                raise LogError("replaced", message, "Nothing was written to it. Check that file, then start again.")

    def checksum(self, end: int, start: int = 0, crc: int = 0) -> int:
        with self._reading() as file:
            file.seek(start)
            while start < end and (block := file.read(min(end - start, 2**18))):
                crc, start = crc32(block, crc), start + len(block)
        return crc

    def locked(self) -> AbstractContextManager[None]:
        return self._lock.held()

    def append(self, records: list[bytes]) -> None:
        """Call it under the lock, having read to the end. It returns once the commit is on the disk."""
        data = commit_frame(records)
        offset = self.end.offset
        try:
            with self.path.open("r+b", buffering=0) as file:
                if self._bad_tail:
                    self._set_aside(file, self._bad_tail)
                stat = os.fstat(file.fileno())
                if self._seen is None or (stat.st_ino, stat.st_size) != (self._seen[0], offset):
                    message = f"{self.path} was changed by something that did not take its lock."
                    raise LogError("replaced", message, "Nothing was written. Try again.")
                _write(file, offset, data)
                stat = os.fstat(file.fileno())
        except OSError as error:
            raise failure("write", self.path, error) from None
        self.end = Mark(offset + len(data), data[: frames.HEAD])
        self._seen = stat.st_ino, stat.st_size, stat.st_mtime_ns

    def _set_aside(self, file: BinaryIO, bad: BadFrame) -> None:
        file.seek(bad.offset)
        tail = file.read()
        aside = self.path.with_name(f"{self.path.name}.{bad.kind}-{bad.offset}-{os.urandom(2).hex()}")
        files.write_whole(aside, tail, mode=files.mode_like(self.path))
        file.truncate(bad.offset)
        self._bad_tail = None
        diagnostics.report("tail set aside", kind=bad.kind, offset=bad.offset, bytes=len(tail), file=str(aside))
        if bad.kind == "damaged":
            self.warnings.append(f"The damaged bytes were moved to {aside.name}.")


def commit_frame(records: list[bytes]) -> bytes:
    payload = codec.pack_commit(records)
    if len(payload) > limits.COMMIT_BYTES:
        raise Refused("too_large", f"One commit holds at most {limits.COMMIT_BYTES >> 20} MiB.", "Split it in two.")
    return frames.frame(payload)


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
