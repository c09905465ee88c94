"""Views of a campaign, as frozen values. `to_json` gives each in the form that `--json` prints.

An `audience` is "gm" or "players". What the players may not know is left out of the value itself.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from dh_projections.plain_data import to_json

_HOMES = {
    "state": "table",
    "history": "audit",
    "ledger": "audit",
    "rulings": "audit",
    "narrate": "narration",
    "recap": "story",
    "replay": "story",
    "stats": "numbers",
}

if TYPE_CHECKING:
    from dh_projections.audit.history import history
    from dh_projections.audit.ledger import ledger
    from dh_projections.audit.rulings import rulings
    from dh_projections.narration.narrate import narrate
    from dh_projections.numbers.stats import stats
    from dh_projections.story.recap import recap
    from dh_projections.story.replay import replay
    from dh_projections.table.state import state
else:

    def __getattr__(name: str) -> object:
        # Each view loads when first asked for, since a one-line command needs only its own.
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}.{name}"), name)


__all__ = ["history", "ledger", "narrate", "recap", "replay", "rulings", "state", "stats", "to_json"]
