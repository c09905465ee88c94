"""The one way out to the terminal, where users' text loses its control characters."""

import json
import os
import re
import sys
from collections.abc import Callable, Iterable
from typing import TextIO, TypeVar

from dh_cli.terminal import progress, receipts
from dh_cli.terminal.console import takes_escapes
from dh_cli.terminal.text import STYLE, paint
from dh_cli.wording.text import clean, cleaned
from dh_events import CampaignError
from dh_projections import to_json

T = TypeVar("T")
_CONTROLS_THAT_JSON_ALLOWS = "[\x7f-\x9f\u2028-\u202e\u2066-\u2069]"


class OutputLost(Exception):
    """Standard output could not be written, for this `cause`."""

    def __init__(self, cause: OSError) -> None:
        super().__init__(cause)
        self.cause = cause


def is_interactive() -> bool:
    """Whether somebody is at a terminal, to see a question and answer it."""
    return sys.stdin.isatty() and sys.stdout.isatty()


def write(rows: Iterable[str], stream: TextIO | None = None) -> None:
    """Writes rows of text that is already clean, in colour only where that is wanted."""
    stream = stream or sys.stdout
    text = "".join(f"{row}\n" for row in rows)
    if not takes_escapes(stream) or os.environ.get("NO_COLOR"):
        text = STYLE.sub("", text)
    _send(text, stream)


def _send(text: str, stream: TextIO) -> None:
    try:
        with progress.out_of_the_way():
            stream.write(text)
            stream.flush()
    except OSError as error:
        # Python flushes again as it exits, and would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        if stream is not sys.stderr:
            raise OutputLost(error) from None


def write_exactly(rows: list[str]) -> None:
    """Writes a file that must rebuild its source. Only at a terminal is it made safe to look at."""
    if sys.stdout.isatty():
        write(map(clean, rows))
    else:
        _send("".join(f"{row}\n" for row in rows), sys.stdout)


def write_json(value: object) -> None:
    """Writes a value as one row of JSON."""
    write([json_row(value)])


def json_row(value: object) -> str:
    """A value as one row of JSON, with every control character escaped."""
    text = json.dumps(to_json(value), ensure_ascii=False)
    return re.sub(_CONTROLS_THAT_JSON_ALLOWS, lambda control: f"\\u{ord(control[0]):04x}", text)


def show(view: T, render: Callable[[T], Iterable[str]], *, as_json: bool) -> None:
    """Writes a view, as JSON or as its renderer words it."""
    if as_json:
        write_json(view)
    else:
        write(render(cleaned(view)))


def report(facts: object, sentences: Iterable[str], *, as_json: bool) -> None:
    """Writes what a command did: the facts for a program, or plain sentences for a person."""
    if as_json:
        write_json(facts)
    else:
        write(map(clean, sentences))


def warn(*warnings: str) -> None:
    """Writes each warning to standard error."""
    for warning in warnings:
        write([paint("Warning: ", "yellow") + clean(warning)], sys.stderr)


def fail(error: CampaignError, *, as_json: bool) -> None:
    """Writes an error: as JSON to standard output, or in words to standard error."""
    if as_json:
        write_json(error.to_json())
    else:
        write(receipts.error(error), sys.stderr)
