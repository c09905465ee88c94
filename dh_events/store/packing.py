"""Plain data to msgpack bytes and back. A commit is an array of records that are written all together or not at all."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgpack
from cattrs import ForbiddenExtraKeysError

from dh_events import limits
from dh_events.plain_data import Plain

# What decoding raises on data that passed its checksum, yet is not what this version writes.
UNREADABLE = (
    ArithmeticError,
    AssertionError,
    AttributeError,
    LookupError,
    TypeError,
    ValueError,
    ForbiddenExtraKeysError,
    msgpack.UnpackException,
)

_LARGE_COMMIT_BYTES = 65_536
# How msgpack begins an array whose length takes two bytes, or four. A shorter one has its length in the first byte.
_ARRAY_16 = 0xDC
_ARRAY_32 = 0xDD


def pack(plain: object) -> bytes:
    """The bytes that store this plain data."""
    return msgpack.packb(plain) or b""


def unpack(payload: bytes) -> Any:
    """The plain data in these bytes, with every array as a tuple."""
    return msgpack.unpackb(payload, use_list=False)


def pack_commit(records: list[bytes]) -> bytes:
    """One commit of these records, each already packed."""
    return msgpack.Packer().pack_array_header(len(records)) + b"".join(records)


def unpack_commit(payload: bytes) -> Iterable[Plain]:
    """The records of a commit, as plain data."""
    if len(payload) < _LARGE_COMMIT_BYTES:
        records: Iterable[Plain] = msgpack.unpackb(payload, use_list=False)
        return records
    # A whole script is one commit. Unpacked at once, it would take ten times its size in memory.
    return _one_by_one(payload)


def _one_by_one(payload: bytes) -> Iterator[Plain]:
    unpacker = msgpack.Unpacker(use_list=False, max_buffer_size=max(limits.COMMIT_BYTES, len(payload)))
    unpacker.feed(payload)
    for _ in range(unpacker.read_array_header()):
        yield unpacker.unpack()


def commit_length(payload: bytes) -> int:
    """How many records a commit holds, from its array header alone."""
    marker = payload[0]
    if marker >= _ARRAY_32:
        return int.from_bytes(payload[1:5])
    if marker == _ARRAY_16:
        return int.from_bytes(payload[1:3])
    return marker & 0x0F
