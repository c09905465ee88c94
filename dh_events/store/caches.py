"""The disposable files beside a log. One that is missing, stale or damaged is simply not used."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from dh_events import diagnostics
from dh_events.store import files, frames, packing
from dh_events.store.log import Log


def path_of(log: Log, kind: str) -> Path:
    """Where this log's cache of this kind is kept."""
    return Path(f"{log.path}.{kind}")


def read(log: Log, kind: str) -> Any:
    """The plain data in a cache, or None. The caller checks that it is still this log's."""
    with suppress(OSError, frames.BadFrame, *packing.UNREADABLE), path_of(log, kind).open("rb") as file:
        [(_, payload)] = frames.scan(file, 0, os.fstat(file.fileno()).st_size)
        return packing.unpack(payload)
    return None


def write(log: Log, kind: str, plain: object) -> None:
    """Replaces a cache. Failing to is no error, since that only costs speed."""
    data = frames.frame(packing.pack(plain))
    try:
        path_of(log, kind).parent.mkdir(0o700, exist_ok=True)
        files.write_whole(path_of(log, kind), data, mode=files.mode_like(log.path), replace=True, durable=False)
    except OSError as error:
        diagnostics.report(f"{kind} not written", error=str(error))
