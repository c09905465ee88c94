"""The line at a terminal that says how far long work has got."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from dh_cli.terminal.console import takes_escapes
from dh_cli.wording.progress import how_far
from dh_events import diagnostics

_ERASE_LINE = "\r\x1b[K"
_SECONDS_A_LOOK = 0.2
_LOOKS_BEFORE_SHOWING = 5

_writing = threading.Lock()
_on_screen = threading.Event()


@contextmanager
def shown() -> Iterator[None]:
    """Within this, work that has gone on for a second says how far it has got."""
    done = threading.Event()
    if takes_escapes(sys.stderr):
        threading.Thread(target=_watch, args=[done], daemon=True).start()
    try:
        yield
    finally:
        done.set()
        with _writing:
            _clear()


@contextmanager
def out_of_the_way() -> Iterator[None]:
    """Erases the line, and keeps it from coming back while something else is written."""
    with _writing:
        _clear()
        yield


def _watch(done: threading.Event) -> None:
    busy_looks = 0
    last_seen = None
    while not done.wait(_SECONDS_A_LOOK):
        with _writing:
            working = diagnostics.working
            busy_looks = 0 if working is last_seen else busy_looks + 1
            last_seen = working
            if working and busy_looks >= _LOOKS_BEFORE_SHOWING:
                _draw(working)
            elif busy_looks == 0 and _on_screen.is_set():
                _clear()


def _draw(working: diagnostics.Progress) -> None:
    sys.stderr.write(_ERASE_LINE + how_far(working))
    sys.stderr.flush()
    _on_screen.set()


def _clear() -> None:
    diagnostics.working = None
    if _on_screen.is_set():
        sys.stderr.write(_ERASE_LINE)
        sys.stderr.flush()
        _on_screen.clear()
