"""An action in words, and the kind of action that it is."""

from typing import NamedTuple

from dh_events import events as e
from dh_events.events.vocabulary import Cause, Term
from dh_projections.lens import UNSEEN, Lens
from dh_projections.narration.effects import Phrase, effects
from dh_projections.narration.headlines import headline_of
from dh_projections.narration.lead_event import leading
from dh_projections.narration.words import capital
from dh_projections.steps import Step


class Telling(NamedTuple):
    """An action or a record in words. The headline is empty when the audience may know nothing of it."""

    headline: str = ""
    story: str = ""
    changes: tuple[str, ...] = ()


def tell(step: Step, lens: Lens) -> Telling:
    """An action in words. One with no headline of its own takes its first change as one."""
    headline = headline_of(step, lens)
    phrases = effects(step, lens)
    story = lens.story(step)
    if not headline and phrases and lens.has_a_hidden_doer(step):
        headline = "GM move"
    elif not headline and phrases:
        headline = _as_headline(phrases.pop(_first_of_its_own(phrases, step)))
    elif not headline and lens.gm:
        headline = "No change"
    elif not headline and story:
        headline = "Note"
    if headline.startswith(UNSEEN):
        headline = capital(headline)
    return Telling(headline, story, tuple(phrase.text for phrase in phrases))


def _first_of_its_own(phrases: list[Phrase], step: Step) -> int:
    """The index of the first phrase that is not about a session which the action happened to open, or else 0."""
    if not step.holds(e.SessionStarted):
        return 0
    return next((index for index, phrase in enumerate(phrases) if not _opens_a_session(phrase.event)), 0)


def _opens_a_session(event: e.Event) -> bool:
    return isinstance(event, e.SessionStarted) or (isinstance(event, e.FearSet) and event.cause == Cause.START)


def _as_headline(phrase: Phrase) -> str:
    """A phrase as a headline. Most open with a name, which is left as it was spelt."""
    match phrase.event:
        case e.SpotlightSwung() | e.SessionStarted() | e.RuleSwitched("spotlight_tokens") | e.ItemMoved(who=None):
            return capital(phrase.text)
    return phrase.text


class ActionKind(Term):
    """What sort of thing an action is, for filtering a history and marking a replay."""

    ATTACK = "attack"
    CONDITION = "condition"
    COUNTDOWN = "countdown"
    DAMAGE = "damage"
    DEATH = "death"
    FEATURE = "feature"
    LEVEL = "level"
    MOVE = "move"
    RESOURCE = "resource"
    REST = "rest"
    ROLL = "roll"
    SCENE = "scene"
    SESSION = "session"
    SETUP = "setup"
    STORY = "story"


KINDS = tuple(kind.value for kind in ActionKind)

_TELLTALES: dict[ActionKind, tuple[type[e.Event], ...]] = {
    ActionKind.CONDITION: (e.ConditionGained, e.ConditionEnded),
    ActionKind.COUNTDOWN: (e.CountdownStarted, e.CountdownTicked, e.CountdownFired, e.CountdownCancelled),
    ActionKind.DAMAGE: (e.DamageTaken,),
    ActionKind.DEATH: (e.DeathMoveMade,),
    ActionKind.FEATURE: (e.FeatureUsed,),
    ActionKind.LEVEL: (e.LevelGained, e.Advanced),
    ActionKind.MOVE: (e.MoveMade, e.PhaseChanged, e.SpotlightSwung),
    ActionKind.REST: (e.RestTaken, e.RestEnded, e.DowntimeTaken),
    ActionKind.ROLL: (e.DualityRolled, e.D20Rolled, e.DiceRolled, e.Pledged),
    ActionKind.SCENE: (e.SceneStarted, e.SceneEnded, e.FightStarted, e.FightEnded),
    ActionKind.SESSION: (e.SessionStarted, e.SessionNamed, e.SessionEnded),
    ActionKind.SETUP: (
        e.CreatureAdded,
        e.SecrecyChanged,
        e.EncounterPlanned,
        e.BlockLearned,
        e.EntryLearned,
        e.SheetChanged,
        e.WeaponsSwapped,
        e.Renamed,
        e.Removed,
        e.AttendanceChanged,
        e.RuleSwitched,
    ),
    ActionKind.STORY: (e.Noted, e.Prepared, e.LeftUnsorted, e.NpcMet, e.NamesJoined, e.ThreadOpened, e.ThreadResolved),
}


def kind_of(events: tuple[e.Event, ...]) -> ActionKind:
    """The kind of the action with these events. It goes by the leading event, or else by the last."""
    if any(isinstance(event, e.Attacked) for event in events):
        return ActionKind.ATTACK
    telltale = leading(events)
    if telltale is None:
        if not events or any(isinstance(event, e.TrackChanged) for event in events):
            return ActionKind.RESOURCE
        telltale = events[-1]
    for kind, telltales in _TELLTALES.items():
        if isinstance(telltale, telltales):
            return kind
    return ActionKind.RESOURCE
