"""Plain data to msgpack bytes and back. A commit is an array of records that are written all together or not at all."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

import msgpack
from cattrs import ForbiddenExtraKeysError

from dh_events import limits
from dh_events.plain_data import Plain

T = TypeVar("T")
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
ONE_RECORD = 0x91


def pack(plain: object) -> bytes:
    """The bytes that store this plain data."""
    return msgpack.packb(plain) or b""


def unpack(payload: bytes) -> Any:
    """The plain data in these bytes, with every array as a tuple."""
    return msgpack.unpackb(payload, use_list=False)


def pack_commit(records: list[bytes]) -> bytes:
    """One commit of these records, each already packed."""
    head = bytes([ONE_RECORD]) if len(records) == 1 else msgpack.Packer().pack_array_header(len(records))
    return head + b"".join(records)


def unpack_commit(payload: bytes) -> Iterable[Plain]:
    """The records of a commit, as plain data."""
    if len(payload) < _LARGE_COMMIT_BYTES:
        records: Iterable[Plain] = msgpack.unpackb(payload, use_list=False)
        return records
    # A whole script is one commit. Unpacked at once, it would take ten times its size in memory.
    return _one_by_one(payload)


def _one_by_one(payload: bytes) -> Iterator[Plain]:
    unpacker = _unpacker_of(payload)
    for _ in range(unpacker.read_array_header()):
        yield unpacker.unpack()


def commit_head(payload: bytes) -> tuple[int, int]:
    """How many records a commit holds, and the offset of the first, from its array header alone."""
    marker = payload[0]
    if marker >= _ARRAY_32:
        return int.from_bytes(payload[1:5]), 5
    if marker == _ARRAY_16:
        return int.from_bytes(payload[1:3]), 3
    return marker & 0x0F, 1


def split_commit(payload: bytes) -> list[bytes]:
    """The records of a commit, each still packed."""
    count, start = commit_head(payload)
    return [payload[start:]] if count == 1 else split_run(payload[start:], count, left=count, gap=0)


def unpack_run(data: bytes, count: int, *, left: int, gap: int) -> Iterator[Plain]:
    """So many records, from bytes that start with `left` records of one commit. `gap` bytes come before each other."""
    unpacker = _unpacker_of(data)
    return _each_record(unpacker, unpacker.unpack, count, left=left, gap=gap)


def split_run(data: bytes, count: int, *, left: int, gap: int) -> list[bytes]:
    """As `unpack_run`, with each record still packed."""
    unpacker = _unpacker_of(data)

    def cut() -> bytes:
        start = unpacker.tell()
        unpacker.skip()
        return data[start : unpacker.tell()]

    return list(_each_record(unpacker, cut, count, left=left, gap=gap))


def _each_record(unpacker: msgpack.Unpacker, take: Callable[[], T], count: int, *, left: int, gap: int) -> Iterator[T]:
    for _ in range(count):
        while not left:
            unpacker.read_bytes(gap)
            left = unpacker.read_array_header()
        left -= 1
        yield take()


def _unpacker_of(data: bytes) -> msgpack.Unpacker:
    unpacker = msgpack.Unpacker(use_list=False, read_size=1024, max_buffer_size=max(limits.COMMIT_BYTES, len(data)))
    unpacker.feed(data)
    return unpacker
