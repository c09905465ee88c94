"""Reads which sessions are meant, from a command's argument or a page's address."""

import re

from dh_events import NotUnderstood
from dh_projections.sessions import Sessions


def sessions_meant(text: str | None) -> Sessions:
    """The sessions that a number, a range or `all` stands for. With no text, the choice is left to the view."""
    if text is None:
        return None
    if text.casefold() == "all":
        return "all"
    numbers = re.fullmatch(r"([0-9]{1,9})(?:[-–]([0-9]{1,9}))?", text)
    if numbers is None:
        hint = "Give a number, a range such as 2-4, or `all`."
        raise NotUnderstood("bad_option", f"`{text[:40]}` is not a session.", hint)
    first = int(numbers[1])
    last = int(numbers[2] or first)
    return range(first, last + 1)
