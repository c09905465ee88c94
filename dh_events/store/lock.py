"""The writers' lock. The system lets go of it when its holder dies."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from dh_events.errors import LogError, failure
from dh_events.store import files

if sys.platform == "win32":
    from filelock import lock_descriptor, unlock_descriptor

    def _try_to_lock(descriptor: int) -> bool:
        return lock_descriptor(descriptor, blocking=False)

    def _let_go(descriptor: int) -> None:
        unlock_descriptor(descriptor)
        os.close(descriptor)

else:
    # This is the one call that filelock would make, and importing it is a tenth of a one-line command's time.
    import fcntl

    def _try_to_lock(descriptor: int) -> bool:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True

    def _let_go(descriptor: int) -> None:
        # A child that was forked meanwhile shares the descriptor, so closing it is not enough.
        fcntl.flock(descriptor, fcntl.LOCK_UN)
        os.close(descriptor)


WAIT_SECONDS = 10.0
_RETRY_SECONDS = 0.005


class Lock:
    """The right to write to one log, held by locking a file beside it."""

    def __init__(self, log: Path) -> None:
        self._log = log
        # Resolved, so that two names for one log share one lock.
        self._path = f"{log.resolve()}.lock"

    @contextmanager
    def held(self) -> Iterator[None]:
        """A stretch of work under the lock. It waits up to `WAIT_SECONDS` for another holder to finish."""
        try:
            descriptor = self._take()
        except OSError as error:
            raise failure("write", self._log, error) from None
        try:
            yield
        finally:
            _let_go(descriptor)

    def _take(self) -> int:
        descriptor = files.patiently(lambda: os.open(self._path, os.O_RDWR | os.O_CREAT, files.ANYONE))
        deadline = time.monotonic() + WAIT_SECONDS
        try:
            while not _try_to_lock(descriptor):
                if time.monotonic() > deadline:
                    message = f"Another program has held {self._log.name} for {WAIT_SECONDS:g} seconds."
                    raise LogError("locked", message, "Nothing was written. Let it finish or close it, then try again.")
                time.sleep(_RETRY_SECONDS)
        except BaseException:
            os.close(descriptor)
            raise
        return descriptor
