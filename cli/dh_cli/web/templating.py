"""The templates of the live screens and the pads, which build on those of the pages."""

from dh_cli.pages.templating import Templates
from dh_events.language.names import quoted
from dh_events.language.phrases import RESERVED

_OTHER_KEYWORDS = ("with", "force", "secret", "on", "gm", "players")


def _typed(name: str) -> str:
    """A name as a line must hold it, so that a PC called Hope is never read as the keyword."""
    if quoted(name) != name:
        return quoted(name)
    if name.casefold() in RESERVED or name.casefold() in _OTHER_KEYWORDS:
        return f"@{name}"
    return name


TEMPLATES = Templates("dh_cli.web", "dh_cli.pages")
TEMPLATES.environment.filters["typed"] = _typed
