"""Frames: `93 | ce header-crc | ce payload-crc | c6 length | payload`, a msgpack array of three at a fixed width."""

import re
import struct
from collections.abc import Iterator
from typing import BinaryIO
from zlib import crc32

HEAD = 16
_HEAD = struct.Struct(">2sIBIBI")
_COVERED = struct.Struct(">BIBI")
_START = b"\x93\xce"
_CANDIDATE = re.compile(rb"(?=\x93\xce.{4}\xce.{4}\xc6.{4})", re.DOTALL)


class BadFrame(Exception):
    """`kind` is torn (a write that never finished), damaged (the last frame), or corrupt (good frames follow)."""

    def __init__(self, kind: str, offset: int) -> None:
        self.kind = kind
        self.offset = offset


def frame(payload: bytes) -> bytes:
    covered = _COVERED.pack(0xCE, crc32(payload), 0xC6, len(payload))
    return b"".join([_START, crc32(covered).to_bytes(4), covered, payload])


def scan(file: BinaryIO, offset: int, end: int) -> Iterator[tuple[bytes, bytes]]:
    """The head and payload of each frame from `offset` to `end`."""
    file.seek(offset)
    read, unpack = file.read, _HEAD.unpack
    while offset < end:
        head = read(HEAD)
        if len(head) < HEAD or offset + HEAD > end:
            raise BadFrame("torn", offset)
        start, head_crc, _, payload_crc, _, length = unpack(head)
        if start != _START or crc32(head[6:]) != head_crc:
            raise _damage(file, offset, offset + 1, end)
        after = offset + HEAD + length
        if after > end or len(payload := read(length)) < length:
            raise BadFrame("torn", offset)
        if crc32(payload) != payload_crc:
            raise _damage(file, offset, after, end)
        yield head, payload
        offset = after


def _damage(file: BinaryIO, offset: int, search_from: int, end: int) -> BadFrame:
    file.seek(search_from)
    return BadFrame("corrupt" if any(salvage(file.read(end - search_from))) else "damaged", offset)


def salvage(data: bytes) -> Iterator[tuple[int, bytes]]:
    """Every whole frame in these bytes, wherever it starts, with its offset."""
    after = 0
    for found in _CANDIDATE.finditer(data):
        at = found.start()
        _, head_crc, _, payload_crc, _, length = _HEAD.unpack_from(data, at)
        if at >= after and crc32(data[at + 6 : at + HEAD]) == head_crc and at + HEAD + length <= len(data):
            payload = data[at + HEAD : at + HEAD + length]
            if crc32(payload) == payload_crc:
                after = at + HEAD + length
                yield at, payload
