"""Reads what is still whole in a file that may be damaged: a backup, or another copy of a log."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from dh_events.history.records import StoredRecord
from dh_events.store import codec, files, frames, packing
from dh_events.store.frames import BadFrame, Fault


def payloads(path: Path, start: int = 0) -> Iterator[tuple[int, bytes]]:
    """The offset and payload of each whole frame from `start` on, including those that follow damage."""
    with files.open_to_read(path) as file:
        offset = start
        try:
            for _, payload in frames.scan(file, start, os.fstat(file.fileno()).st_size):
                yield offset, payload
                offset += frames.HEAD_BYTES + len(payload)
        except BadFrame:
            file.seek(offset)
            yield from ((offset + at, payload) for at, payload in frames.salvage(file.read()))


def records(path: Path, start: int = 0) -> Iterator[StoredRecord]:
    """The records in the whole frames from `start` on."""
    for offset, payload in payloads(path, start):
        is_the_header = offset == 0
        if not is_the_header:
            with suppress(*packing.UNREADABLE):
                yield from map(codec.record_from_plain, packing.unpack_commit(payload))


def is_damaged(path: Path) -> bool:
    """Whether a frame fails its checksum. A write that never finished, or left only zeros, is not damage."""
    with files.open_to_read(path) as file:
        try:
            for _ in frames.scan(file, 0, os.fstat(file.fileno()).st_size):
                pass
        except BadFrame as bad:
            file.seek(bad.offset)
            return bad.kind is not Fault.TORN and any(file.read())
    return False


def undamaged(path: Path, spares: Sequence[Path] = ()) -> bytes | None:
    """A file's frames, with each damaged one taken from a spare copy. None if no spare has one that is needed."""
    if not is_damaged(path):
        return b"".join(frames.frame(payload) for _, payload in payloads(path))
    data = b"".join(files.blocks_of(path))
    own = dict(payloads(path))
    others = [dict(payloads(spare)) for spare in spares]
    whole = bytearray()
    while (offset := len(whole)) < len(data):
        if offset in own:
            whole += frames.frame(own[offset])
            continue
        offered = (frames.frame(other[offset]) for other in others if offset in other)
        found = next((frame for frame in offered if _is_same_frame(frame, data[offset : offset + len(frame)])), None)
        if found is None:
            return None
        whole += found
    return bytes(whole)


def _is_same_frame(good: bytes, damaged: bytes) -> bool:
    """The head holds the payload's checksum, so either half that survives identifies the frame."""
    head = frames.HEAD_BYTES
    return good[:head] == damaged[:head] or good[head:] == damaged[head:]
