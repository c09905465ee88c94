"""The event that an action is named for."""

from collections.abc import Iterator, Sequence

from dh_events import events as e
from dh_events.events.vocabulary import FollowUpKind

# An action is named for the first of these that it holds.
_PRECEDENCE: tuple[type[e.Event], ...] = (
    e.DualityRolled,
    e.D20Rolled,
    e.DeathMoveMade,
    e.RestTaken,
    e.RestEnded,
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
    e.WeaponsSwapped,
    e.CreatureAdded,
    e.SecrecyChanged,
    e.EncounterPlanned,
    e.BlockLearned,
    e.EntryLearned,
    e.CountdownStarted,
    e.Noted,
    e.Prepared,
    e.LeftUnsorted,
    e.NpcMet,
    e.NamesJoined,
    e.ThreadOpened,
    e.ThreadResolved,
    e.PhaseChanged,
    e.MoveMade,
    e.DiceRolled,
)


def _its_own(events: Sequence[e.Event]) -> Iterator[e.Event]:
    """An action's events, less those that could be taken for its point and only came along with it."""
    is_asked_for = is_taken_up = is_set_off = False
    for event in events:
        match event:
            case e.FollowedUp(kind=FollowUpKind.REACTION):
                is_asked_for = True
            case e.FollowedUp(kind=FollowUpKind.FEATURE):
                is_taken_up = is_set_off = True
            case e.FeatureApplied():
                is_set_off = True
            case e.DualityRolled() | e.D20Rolled() if is_asked_for:
                is_asked_for = False
            case e.FeatureUsed() if is_taken_up:
                is_taken_up = False
            case e.SessionStarted(implicit=True):
                pass
            case e.DiceRolled(purpose) if not purpose.startswith("fate"):
                pass
            case e.CreatureAdded() | e.CountdownStarted() if is_set_off:
                pass
            case e.BlockLearned() | e.EntryLearned() if isinstance(events[0], e.SheetChanged | e.ItemMoved):
                pass
            case _:
                yield event


def feature_of_roll(events: Sequence[e.Event]) -> e.FeatureUsed | None:
    """The feature whose own roll an action is named for."""
    lead = leading(events)
    used = next((event for event in events if isinstance(event, e.FeatureUsed) and event.rolls), None)
    return used if isinstance(lead, e.DualityRolled | e.D20Rolled) else None


def leading(events: Sequence[e.Event]) -> e.Event | None:
    """The event that an action is named for, or None where its changes say it all."""
    first_of: dict[type[e.Event], e.Event] = {}
    for event in _its_own(events):
        first_of.setdefault(type(event), event)
    if e.FeatureUsed in first_of:
        first_of.pop(e.DamageTaken, None)

    for kind in _PRECEDENCE:
        if kind in first_of:
            return first_of[kind]

    # Fear that was spent on no creature, and not to seize the spotlight, is an action in itself.
    spend = first_of.get(e.FearSpent)
    if isinstance(spend, e.FearSpent) and spend.who is None and e.SpotlightSwung not in first_of:
        return spend
    return None
