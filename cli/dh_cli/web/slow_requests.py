"""Requests that are taking a while, for the GM's screen to show."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from dh_cli.wording.progress import how_far
from dh_events import diagnostics

_PATIENCE_SECONDS = 1


class Working:
    """When each request that is still being answered began."""

    def __init__(self) -> None:
        self._began: dict[object, float] = {}

    @contextmanager
    def on_a_request(self) -> Iterator[None]:
        """The answering of one request."""
        request = object()
        self._began[request] = time.monotonic()
        try:
            yield
        finally:
            del self._began[request]
            if not self._began:
                diagnostics.working = None

    def in_words(self) -> str:
        """How far the work has got, once any has gone on for a second."""
        if time.monotonic() - min(self._began.copy().values(), default=time.monotonic()) < _PATIENCE_SECONDS:
            return ""
        return how_far(diagnostics.working or diagnostics.Progress("Working", 0, 0))
