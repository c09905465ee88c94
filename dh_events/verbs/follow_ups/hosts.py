"""Finds the action that a follow-up belongs to."""

from collections.abc import Iterator
from typing import NoReturn

from dh_events.errors import Refused
from dh_events.language.reader import OpenAction, Reader


def open_actions(line: Reader) -> Iterator[OpenAction]:
    """Those that this line could join, latest first."""
    wanted = line.host or line.line.on
    return (action for action in line.earlier() if wanted in (None, action.number))


def closed(line: Reader, message: str, number: int | None = None) -> NoReturn:
    hint = f"To add it to an earlier action: insert after {number or 'N'} {line.line.typed(line.words)}"
    raise Refused("nothing_open", message, hint)
