"""How far long work has got, in words."""

from dh_events.diagnostics import Progress


def how_far(working: Progress) -> str:
    """Such as `Reading the log… 40%`."""
    if working.total:
        return f"{working.what}… {working.done / working.total:.0%}"
    return f"{working.what}… {working.done:,}" if working.done else f"{working.what}…"
