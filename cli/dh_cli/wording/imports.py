"""Words for what an import read."""

from collections import Counter

from dh_events.grammar.names import listed
from dh_events.verbs.setup.imports import Import

_PLURALS = {
    "class": "classes",
    "subclass": "subclasses",
    "ancestry": "ancestries",
    "community": "communities",
    "armor": "armors",
}


def what_was_read(intent: Import) -> str:
    """Such as `3 stat blocks, 1 PC and 12 cards`."""
    counts = {"stat block": len(intent.blocks), "PC": len(intent.characters)} | Counter(
        entry.kind for entry in intent.entries
    )
    return listed(
        f"{count} {kind if count == 1 else _PLURALS.get(kind, f'{kind}s')}" for kind, count in counts.items() if count
    )
