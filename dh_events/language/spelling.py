"""Writes a name into an exact line."""

from dh_events.language.names import quoted
from dh_events.language.phrases import RESERVED

_OTHER_KEYWORDS = frozenset({"with", "force", "secret", "on", "gm", "players"})


def typed(name: str) -> str:
    """A name as a line must hold it, so that a PC called Hope is never read as the keyword."""
    if quoted(name) != name:
        return quoted(name)
    if name.casefold() in RESERVED or name.casefold() in _OTHER_KEYWORDS:
        return f"@{name}"
    return name
