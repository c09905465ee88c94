"""Views of a campaign, as frozen values. `to_json` gives each in the form that `--json` prints.

An `audience` is "gm" or "players". What the players may not know is left out of the value itself.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "history",
    "ledger",
    "memory",
    "narrate",
    "preparation",
    "recap",
    "replay",
    "rulings",
    "state",
    "stats",
    "to_json",
]

_MODULES = {
    "history": "audit.history",
    "ledger": "audit.ledger",
    "memory": "story.memory",
    "preparation": "story.preparation",
    "narrate": "receipts",
    "recap": "story.recap",
    "replay": "story.replay",
    "rulings": "audit.rulings",
    "state": "table.state",
    "stats": "numbers.stats",
    "to_json": "plain_data",
}

if TYPE_CHECKING:
    from dh_projections.audit.history import history
    from dh_projections.audit.ledger import ledger
    from dh_projections.audit.rulings import rulings
    from dh_projections.numbers.stats import stats
    from dh_projections.plain_data import to_json
    from dh_projections.receipts import narrate
    from dh_projections.story.memory import memory
    from dh_projections.story.preparation import preparation
    from dh_projections.story.recap import recap
    from dh_projections.story.replay import replay
    from dh_projections.table.state import state
else:

    def __getattr__(name: str) -> object:
        # Each view loads when first asked for, since a one-line command needs only its own.
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
