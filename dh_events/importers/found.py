"""What a format's reader gives."""

from collections.abc import Callable
from typing import NamedTuple

from dh_events.importers.fields import Raw


class Found(NamedTuple):
    """One block or character. `read` gives its plain mapping, and may add warnings or raise `Unreadable`."""

    label: str
    read: Callable[[list[str]], Raw]
    is_pc: bool = False


def plainly(label: str, raw: Raw, is_pc: bool = False) -> Found:
    return Found(label, lambda warn: raw, is_pc)
