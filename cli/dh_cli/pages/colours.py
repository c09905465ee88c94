"""A colour for each PC, the same on the screens and in a replay."""

from collections.abc import Iterable
from itertools import cycle

# They keep clear of Hope's gold and Fear's violet.
_HUES = (200, 12, 145, 330, 85, 228, 175, 28)


def hues_of(ids: Iterable[str]) -> dict[str, int]:
    """The hue of each of these PCs, who are in the order in which they joined."""
    return dict(zip(ids, cycle(_HUES)))
