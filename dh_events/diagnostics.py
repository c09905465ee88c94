"""Diagnostics, which go wherever the running program has configured structlog to send them."""

import sys
from typing import NamedTuple


class Progress(NamedTuple):
    """Long work that is under way. `total` is 0 where it is not known."""

    what: str
    done: int
    total: int


# The latest word from long work, for a front end to show.
working: Progress | None = None


def report(event: str, **details: object) -> None:
    """Logs an event, if the program has configured structlog. Unconfigured, it would print to standard output."""
    # structlog takes longer to import than a line takes to run, and a program that has configured it has imported it.
    if "structlog" not in sys.modules:
        return
    import structlog

    if structlog.is_configured():
        structlog.get_logger("dh_events").info(event, **details)


def progress(what: str, done: int, total: int) -> None:
    """Notes how far long work has got."""
    global working
    working = Progress(what, done, total)
