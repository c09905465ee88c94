"""Colour, columns, and making users' text safe for a terminal."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

import attrs

T = TypeVar("T")
STYLE = re.compile(r"\x1b\[[0-9;]*m")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_CODES = {"bold": 1, "dim": 2, "struck": 9, "red": 31, "green": 32, "yellow": 33, "violet": 35, "cyan": 36}


def clean(text: str) -> str:
    return _CONTROL.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


def cleaned(value: T) -> T:
    """A view with no control character in any of its text. Renderers are given nothing else."""
    result: Any = value
    if isinstance(value, str):
        result = clean(value)
    elif isinstance(value, dict):
        result = {cleaned(key): cleaned(item) for key, item in value.items()}
    elif isinstance(value, tuple | list):
        result = tuple(map(cleaned, value))
    elif attrs.has(kind := type(value)):
        result = kind(*(cleaned(getattr(value, field.name)) for field in attrs.fields(kind)))
    return result  # type: ignore[no-any-return]


def paint(text: str, *styles: str) -> str:
    return f"\x1b[{';'.join(str(_CODES[style]) for style in styles)}m{text}\x1b[0m" if text and styles else text


def tinted(text: str) -> str:
    return re.sub(r"\b(Hope|Fear)\b", lambda word: paint(word[0], "yellow" if word[0] == "Hope" else "violet"), text)


def width(text: str) -> int:
    letters = (letter for letter in STYLE.sub("", text) if not unicodedata.combining(letter))
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in letters)


def columns(rows: Sequence[Sequence[str]], right: Iterable[int] = (), header: bool = False) -> Iterator[str]:
    right = set(right)
    widths = [max(map(width, cells)) for cells in zip(*rows, strict=True)]
    for at, row in enumerate(rows):
        pads = [" " * (most - width(cell)) for cell, most in zip(row, widths, strict=True)]
        cells = [pad + cell if n in right else cell + pad for n, (cell, pad) in enumerate(zip(row, pads, strict=True))]
        line = "  ".join(cell for cell, most in zip(cells, widths, strict=True) if most).rstrip()
        yield paint(line, "dim") if header and at == 0 else line


def dotted(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))
