"""The table's state, and how events change it. Private: projections give frozen views of it."""

from dh_events.state.evolve import evolve, fold
from dh_events.state.table import FEAR_CAP, HOPE_CAP, MARKED, Countdown, Creature, Table

__all__ = ["FEAR_CAP", "HOPE_CAP", "MARKED", "Countdown", "Creature", "Table", "evolve", "fold"]
