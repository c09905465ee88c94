"""The table, and how events change it."""

from dh_events.state.creature import Creature, Thresholds
from dh_events.state.evolve import evolve, fold
from dh_events.state.table import Countdown, Table
from dh_events.state.tracks import FEAR_CAP, HOPE_CAP, MARKED

__all__ = ["FEAR_CAP", "HOPE_CAP", "MARKED", "Countdown", "Creature", "Table", "Thresholds", "evolve", "fold"]
