"""Colour, widths and columns."""

import re
from collections.abc import Container, Iterator, Sequence
from typing import Literal

Style = Literal["bold", "dim", "struck", "red", "green", "yellow", "violet", "cyan"]

# Matches what `paint` adds.
STYLE = re.compile(r"\x1b\[[0-9;]*m")
_CODES: dict[Style, int] = {
    "bold": 1,
    "dim": 2,
    "struck": 9,
    "red": 31,
    "green": 32,
    "yellow": 33,
    "violet": 35,
    "cyan": 36,
}
_TINTS: dict[str, Style] = {"Hope": "yellow", "Fear": "violet"}
# Each of these takes one cell: our own marks, curly quotes, and whatever comes before the combining accents.
_ONE_CELL_MARKS = frozenset("·—■□◆◇●○–×…─−→‘’“”")
_FIRST_COMBINING = "\u0300"


def paint(text: str, *styles: Style) -> str:
    """The text in these styles. `output` takes them off again where colour is not wanted."""
    if not text or not styles:
        return text
    codes = ";".join(str(_CODES[style]) for style in styles)
    return f"\x1b[{codes}m{text}\x1b[0m"


def tinted(text: str) -> str:
    """The text with Hope and Fear in their colours."""
    return re.sub(r"\b(Hope|Fear)\b", lambda word: paint(word[0], _TINTS[word[0]]), text)


def width(text: str) -> int:
    """How many cells of a terminal the text takes."""
    text = STYLE.sub("", text)
    if text.isascii() or all(letter < _FIRST_COMBINING or letter in _ONE_CELL_MARKS for letter in text):
        return len(text)
    # Importing this takes longer than entering a line, so only text that needs it pays.
    import wcwidth

    return wcwidth.width(text)


def columns(rows: Sequence[Sequence[str]], *, right: Container[int] = (), header: bool = False) -> Iterator[str]:
    """Rows with their cells lined up. The columns in `right` are set to the right, and empty ones are left out."""
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    for row_index, row in enumerate(rows):
        cells = [
            _padded(cell, widths[index], to_right=index in right) for index, cell in enumerate(row) if widths[index]
        ]
        text = "  ".join(cells).rstrip()
        if header and row_index == 0:
            text = paint(text, "dim")
        yield text


def _padded(cell: str, cells_wide: int, *, to_right: bool) -> str:
    padding = " " * (cells_wide - width(cell))
    return padding + cell if to_right else cell + padding
