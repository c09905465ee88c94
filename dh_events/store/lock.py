"""The writers' lock. The system lets go of it when its holder dies."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import lock_descriptor, unlock_descriptor

from dh_events.errors import LogError, failure

WAIT_SECONDS = 10.0


class Lock:
    """On a bare descriptor, since taking a `FileLock` costs as much as the sync that it guards."""

    def __init__(self, log: Path) -> None:
        self._log = log
        # Resolved, so that two names for one log share one lock.
        self._path = f"{log.resolve()}.lock"

    @contextmanager
    def held(self) -> Iterator[None]:
        try:
            descriptor = self._take()
        except OSError as error:
            raise failure("write", self._log, error) from None
        try:
            yield
        finally:
            unlock_descriptor(descriptor)
            os.close(descriptor)

    def _take(self) -> int:
        descriptor = os.open(self._path, os.O_RDWR | os.O_CREAT, 0o666)
        deadline = time.monotonic() + WAIT_SECONDS
        try:
            while not lock_descriptor(descriptor, blocking=False):
                if time.monotonic() > deadline:
                    message = f"Another program has held {self._log.name} for {WAIT_SECONDS:g} seconds."
                    raise LogError("locked", message, "Nothing was written. Let it finish or close it, then try again.")
                time.sleep(0.005)
        except BaseException:
            os.close(descriptor)
            raise
        return descriptor
