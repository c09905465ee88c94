"""All that reaches the terminal goes through here, where users' text loses its control characters."""

import json
import os
import re
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TextIO, TypeVar

from dh_cli.terminal import receipts
from dh_cli.terminal.text import STYLE, clean, cleaned, paint
from dh_events import CampaignError, diagnostics
from dh_projections import to_json

T = TypeVar("T")
_writing = threading.Lock()
_progress_shown = False


def write(lines: Iterable[str], stream: TextIO | None = None) -> None:
    stream = stream or sys.stdout
    text = "".join(f"{line}\n" for line in lines)
    with _writing:
        _clear_progress()
        stream.write(text if stream.isatty() and not os.environ.get("NO_COLOR") else STYLE.sub("", text))
        stream.flush()


def write_exactly(lines: list[str]) -> None:
    """For a file that must rebuild its source. Only at a terminal is it made safe to look at."""
    if sys.stdout.isatty():
        write(map(clean, lines))
    else:
        sys.stdout.writelines(f"{line}\n" for line in lines)


def write_json(value: object) -> None:
    text = json.dumps(to_json(value), ensure_ascii=False)
    write([re.sub("[\x7f-\x9f\u2028-\u202e\u2066-\u2069]", lambda found: f"\\u{ord(found[0]):04x}", text)])


def show(view: T, render: Callable[[T], Iterable[str]], as_json: bool) -> None:
    if as_json:
        write_json(view)
    else:
        write(render(cleaned(view)))


def warn(text: str) -> None:
    write([paint("Warning: ", "yellow") + clean(text)], sys.stderr)


def fail(error: CampaignError, as_json: bool) -> None:
    if as_json:
        write_json(error.to_json())
    else:
        write(receipts.error(error), sys.stderr)


def _clear_progress() -> None:
    global _progress_shown
    diagnostics.working = None
    if _progress_shown:
        sys.stderr.write("\r\x1b[K")
        sys.stderr.flush()
        _progress_shown = False


@contextmanager
def showing_progress() -> Iterator[None]:
    """At a terminal, work that has gone on for a second says how far it has got."""
    done = threading.Event()

    def watch() -> None:
        global _progress_shown
        busy, seen = 0, None
        while not done.wait(0.2):
            with _writing:
                working = diagnostics.working
                busy, seen = busy + 1 if working is not seen else 0, working
                if working and busy >= 5:
                    what, count, total = working
                    sys.stderr.write(f"\r\x1b[K{what}… " + (f"{count / total:.0%}" if total else f"{count:,}"))
                    sys.stderr.flush()
                    _progress_shown = True
                elif not busy and _progress_shown:
                    _clear_progress()

    if sys.stderr.isatty():
        threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        done.set()
        with _writing:
            _clear_progress()
