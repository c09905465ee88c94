"""Diagnostics for `--verbose`. structlog takes longer to import than a line takes to run, so it loads on demand."""

import sys
from typing import Any

_logger: Any = None
# What long work is under way and how far it has got, for an interface to show.
working: tuple[str, int, int] | None = None


def enable() -> None:
    import structlog

    global _logger
    _logger = structlog.wrap_logger(
        structlog.PrintLogger(sys.stderr),
        processors=[
            structlog.processors.TimeStamper(fmt="iso"),
            structlog.processors.KeyValueRenderer(key_order=["timestamp", "event"]),
        ],
    )


def report(event: str, **details: object) -> None:
    if _logger is not None:
        _logger.info(event, **details)


def progress(what: str, done: int, total: int) -> None:
    global working
    working = what, done, total
