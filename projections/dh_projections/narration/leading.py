"""The event that an action is named for."""

from collections.abc import Sequence

from dh_events import events as e

# An action is named for the first of these that it holds.
_PRECEDENCE: tuple[type[e.Event], ...] = (
    e.DualityRolled,
    e.D20Rolled,
    e.DeathMoveMade,
    e.RestTaken,
    e.DowntimeTaken,
    e.LevelGained,
    e.Advanced,
    e.DamageTaken,
    e.FeatureUsed,
    e.SceneStarted,
    e.SessionNamed,
    e.SessionStarted,
    e.SessionEnded,
    e.SceneEnded,
    e.FightStarted,
    e.FightEnded,
    e.Pledged,
    e.CreatureAdded,
    e.BlockLearned,
    e.CountdownStarted,
    e.Noted,
    e.NpcMet,
    e.ThreadOpened,
    e.ThreadResolved,
    e.PhaseChanged,
    e.MoveMade,
    e.DiceRolled,
)


def leading(events: Sequence[e.Event]) -> e.Event | None:
    """The event that an action is named for, or None where its changes say it all."""
    first_of: dict[type[e.Event], e.Event] = {}
    for event in events:
        if not (isinstance(event, e.SessionStarted) and event.implicit):
            first_of.setdefault(type(event), event)

    for kind in _PRECEDENCE:
        if kind in first_of:
            return first_of[kind]

    # Fear that was spent on no creature, and not to seize the spotlight, is an action in itself.
    spend = first_of.get(e.FearSpent)
    if isinstance(spend, e.FearSpent) and spend.who is None and e.SpotlightSwung not in first_of:
        return spend
    return None
