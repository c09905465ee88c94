"""Views of a campaign, as frozen values. `to_json` gives each in the form that `--json` prints.

An `audience` is "gm" or "players". What the players may not know is left out of the value itself.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from dh_projections._json import to_json

if TYPE_CHECKING:
    from dh_projections._history import history
    from dh_projections._ledger import ledger
    from dh_projections._narrate import narrate
    from dh_projections._recap import recap
    from dh_projections._replay import replay
    from dh_projections._rulings import rulings
    from dh_projections._state import state
    from dh_projections._stats import stats
else:

    def __getattr__(name: str) -> object:
        # Each view loads when first asked for, since a one-line command needs only its own.
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}._{name}"), name)


__all__ = ["history", "ledger", "narrate", "recap", "replay", "rulings", "state", "stats", "to_json"]
