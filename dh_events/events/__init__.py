"""The facts that a log holds. These classes are public, for writing projections."""

from dh_events.events.base import Event
from dh_events.events.creatures import Advanced, AttendanceChanged, BlockLearned, CreatureAdded, DeathMoveMade, LevelGained, PhaseChanged, Removed, Renamed, SheetChanged, StatusChanged
from dh_events.events.play import DowntimeTaken, MoveMade, Noted, NpcMet, Overruled, RestTaken, RuleSwitched, SceneEnded, SceneStarted, SessionEnded, SessionNamed, SessionStarted, SpotlightSwung, ThreadOpened, ThreadResolved
from dh_events.events.resources import ConditionEnded, ConditionGained, CountdownCancelled, CountdownFired, CountdownStarted, CountdownTicked, DiceHeld, FearGained, FearSet, FearSpent, FeatureUsed, TrackChanged
from dh_events.events.rolls import Attacked, D20Rolled, DamageTaken, DiceRolled, DualityRolled, FollowedUp, HitLeftOpen
from dh_events.events.sheets import Feature, Sheet, Token

__all__ = ['Advanced', 'Attacked', 'AttendanceChanged', 'BlockLearned', 'ConditionEnded', 'ConditionGained', 'CountdownCancelled', 'CountdownFired', 'CountdownStarted', 'CountdownTicked', 'CreatureAdded', 'D20Rolled', 'DamageTaken', 'DeathMoveMade', 'DiceHeld', 'DiceRolled', 'DowntimeTaken', 'DualityRolled', 'Event', 'FearGained', 'FearSet', 'FearSpent', 'Feature', 'FeatureUsed', 'FollowedUp', 'HitLeftOpen', 'LevelGained', 'MoveMade', 'Noted', 'NpcMet', 'Overruled', 'PhaseChanged', 'Removed', 'Renamed', 'RestTaken', 'RuleSwitched', 'SceneEnded', 'SceneStarted', 'SessionEnded', 'SessionNamed', 'SessionStarted', 'Sheet', 'SheetChanged', 'SpotlightSwung', 'StatusChanged', 'ThreadOpened', 'ThreadResolved', 'Token', 'TrackChanged']
