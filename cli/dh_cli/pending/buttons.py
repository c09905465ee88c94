"""A button, as data."""

from typing import NamedTuple
from urllib.parse import urlencode


class Button(NamedTuple):
    """It sends a `line`, opens a `pad`, or gives the desk a `reply` about one of its cues.

    `says` is its name for a screen reader, where the label alone would not tell it from others. Where there are no
    pads, somebody types the rest of the line that the pad `starts`.
    """

    label: str
    line: str = ""
    pad: str = ""
    reply: str = ""
    says: str = ""
    starts: str = ""


def pad_address(name: str, **values: object) -> str:
    """What a button names to open this pad."""
    return f"{name}?{urlencode(values)}" if values else name
