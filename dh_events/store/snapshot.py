"""The cache from which a log opens: its latest records, and the table before them."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, cast

from dh_events import diagnostics, limits
from dh_events.events import BlockLearned, EntryLearned
from dh_events.plain_data import Plain, structure, unstructure
from dh_events.state import Table
from dh_events.store import caches, codec, packing
from dh_events.store.log import Log, Mark

# Raise this whenever `Table` or `evolve` changes, and with each release, since views are kept under it too.
FOLD_VERSION = 8


class Snapshot(NamedTuple):
    """The table before record `first`, and the packed records from there to `end`.

    `checksum` is that of the log's bytes up to `end`.
    """

    base: Table
    first: int
    records: tuple[bytes, ...]
    end: Mark
    checksum: int


def path_of(log: Log) -> Path:
    """Where this log's snapshot is kept."""
    return caches.path_of(log, "snapshot")


def read(log: Log) -> Snapshot | None:
    """The log's snapshot, if it has one that can be trusted."""
    with suppress(*packing.UNREADABLE):
        stamp, base, first, records, end, checksum = caches.read(log, "snapshot")
        if stamp == _stamp(log) and log.checksum(end[0]) == checksum:
            table = _table_from(base)
            return Snapshot(base=table, first=first, records=records, end=Mark(*end), checksum=checksum)
        diagnostics.report("snapshot out of date", file=str(path_of(log)))
    return None


def _table_from(plain: Plain) -> Table:
    blocks, library = plain.pop("blocks", {}), plain.pop("library", {})
    block, entry = codec.builder(BlockLearned), codec.builder(EntryLearned)
    table = structure(plain, Table)
    table.blocks = {name: cast(BlockLearned, block(**stored)) for name, stored in blocks.items()}
    for kind, shelf in library.items():
        table.library[kind] = {name: cast(EntryLearned, entry(**stored)) for name, stored in shelf.items()}
    return table


def write(log: Log, snapshot: Snapshot) -> None:
    """Replaces the log's snapshot."""
    plain = [_stamp(log), unstructure(snapshot.base), snapshot.first, snapshot.records, snapshot.end, snapshot.checksum]
    caches.write(log, "snapshot", plain)


def _stamp(log: Log) -> tuple[str, int, int]:
    """All that a snapshot depends on, besides the log's bytes."""
    return log.header.id, FOLD_VERSION, limits.REACH
