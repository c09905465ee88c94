"""A disposable cache beside the log. One that is missing, stale or damaged is simply not used."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from dh_events import diagnostics, limits
from dh_events.plain_data import structure, unstructure
from dh_events.state import Table
from dh_events.store import codec, frames
from dh_events.store.log import Log, Mark

# Raise this whenever `Table` or `evolve` changes.
FOLD_VERSION = 1


class Snapshot(NamedTuple):
    """The table before record `first`, and the packed records from there to `end`."""

    base: Table
    first: int
    records: tuple[bytes, ...]
    end: Mark
    checksum: int


def path_of(log: Log) -> Path:
    return log.path.with_name(f"{log.path.name}.snapshot")


def _stamp(log: Log) -> tuple[str, int, int]:
    return log.header.id, FOLD_VERSION, limits.REACH


def read(log: Log) -> Snapshot | None:
    with suppress(OSError, frames.BadFrame, *codec.UNREADABLE), path_of(log).open("rb") as file:
        ((_, payload),) = frames.scan(file, 0, os.fstat(file.fileno()).st_size)
        stamp, base, first, records, end, checksum = codec.unpack(payload)
        if stamp == _stamp(log) and log.checksum(end[0]) == checksum:
            return Snapshot(structure(base, Table), first, records, Mark(*end), checksum)
        diagnostics.report("snapshot out of date", file=str(path_of(log)))
    return None


def write(log: Log, snapshot: Snapshot) -> None:
    path = path_of(log)
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}")
    try:
        # It holds all the log's secrets, so it is no more readable than the log.
        draft.touch(log.path.stat().st_mode & 0o777)
        draft.write_bytes(frames.frame(codec.pack([_stamp(log), unstructure(snapshot.base), *snapshot[1:]])))
        draft.replace(path)
    except OSError as error:
        diagnostics.report("snapshot not written", error=str(error))
        with suppress(OSError):
            draft.unlink()
