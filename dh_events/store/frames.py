"""Frames: `93 | ce header-crc | ce payload-crc | c6 length | payload`, a msgpack array of three at a fixed width."""

import re
import struct
from collections.abc import Iterator
from typing import BinaryIO
from zlib import crc32

from dh_events.events.vocabulary import Term

HEAD_BYTES = 16

# msgpack's markers: an array of three and then a 32-bit number; a 32-bit number; bytes with a 32-bit length.
_START = b"\x93\xce"
_UINT_32 = 0xCE
_BIN_32 = 0xC6
_HEAD = struct.Struct(">2sIBIBI")
# The part of a head that its own checksum covers.
_COVERED = struct.Struct(">BIBI")
_COVERED_FROM = HEAD_BYTES - _COVERED.size
_POSSIBLE_HEAD = re.compile(rb"(?=\x93\xce.{4}\xce.{4}\xc6.{4})", re.DOTALL)


class Fault(Term):
    """What is wrong with a frame."""

    # A write that never finished.
    TORN = "torn"
    # It fails its checksum, and is the last frame.
    DAMAGED = "damaged"
    # It fails its checksum, and good frames follow.
    CORRUPT = "corrupt"


class BadFrame(Exception):
    """A frame that cannot be read, and the offset at which it starts."""

    def __init__(self, kind: Fault, offset: int) -> None:
        # Pickling rebuilds an exception from the arguments given here.
        super().__init__(kind, offset)
        self.kind = kind
        self.offset = offset


def frame(payload: bytes) -> bytes:
    """The frame that holds this payload."""
    covered = _COVERED.pack(_UINT_32, crc32(payload), _BIN_32, len(payload))
    return b"".join([_START, crc32(covered).to_bytes(4), covered, payload])


def frame_length(head: bytes) -> int:
    """The size of the whole frame that has this head."""
    return HEAD_BYTES + int.from_bytes(head[-4:])


def scan(file: BinaryIO, offset: int, end: int) -> Iterator[tuple[bytes, bytes]]:
    """The head and payload of each frame from `offset` to `end`. The first bad one raises `BadFrame`."""
    file.seek(offset)
    while offset < end:
        head = file.read(HEAD_BYTES)
        if len(head) < HEAD_BYTES or offset + HEAD_BYTES > end:
            raise BadFrame(Fault.TORN, offset)
        start, head_crc, _, payload_crc, _, length = _HEAD.unpack(head)
        if start != _START or crc32(head[_COVERED_FROM:]) != head_crc:
            raise BadFrame(_checksum_fault(file, offset + 1, end), offset)

        after = offset + HEAD_BYTES + length
        if after > end:
            raise BadFrame(Fault.TORN, offset)
        payload = file.read(length)
        if len(payload) < length:
            raise BadFrame(Fault.TORN, offset)
        if crc32(payload) != payload_crc:
            raise BadFrame(_checksum_fault(file, after, end), offset)
        yield head, payload
        offset = after


def _checksum_fault(file: BinaryIO, search_from: int, end: int) -> Fault:
    file.seek(search_from)
    good_frames_follow = any(salvage(file.read(end - search_from)))
    return Fault.CORRUPT if good_frames_follow else Fault.DAMAGED


def salvage(data: bytes) -> Iterator[tuple[int, bytes]]:
    """The offset and payload of every whole frame in these bytes, wherever it starts."""
    after = 0
    for possible in _POSSIBLE_HEAD.finditer(data):
        offset = possible.start()
        if offset < after:
            continue
        payload = _payload_at(data, offset)
        if payload is not None:
            after = offset + HEAD_BYTES + len(payload)
            yield offset, payload


def _payload_at(data: bytes, offset: int) -> bytes | None:
    """The payload of the frame that starts here, if it is whole and passes both checksums."""
    _, head_crc, _, payload_crc, _, length = _HEAD.unpack_from(data, offset)
    start = offset + HEAD_BYTES
    if crc32(data[offset + _COVERED_FROM : start]) != head_crc or start + length > len(data):
        return None
    payload = data[start : start + length]
    return payload if crc32(payload) == payload_crc else None
