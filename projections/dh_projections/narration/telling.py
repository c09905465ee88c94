"""An action in words."""

from typing import NamedTuple

from dh_events import events as e
from dh_projections.lens import Lens
from dh_projections.narration.effects import effects
from dh_projections.narration.headlines import Headline, leading
from dh_projections.narration.words import capital
from dh_projections.sessions import Step

_KINDS: dict[type[e.Event], str] = {
    e.DualityRolled: "roll", e.D20Rolled: "roll", e.DiceRolled: "roll", e.DeathMoveMade: "death", e.RestTaken: "rest",
    e.DowntimeTaken: "rest", e.LevelGained: "level", e.Advanced: "level", e.DamageTaken: "damage",
    e.FeatureUsed: "feature", e.SceneStarted: "scene", e.SceneEnded: "scene", e.SessionNamed: "session",
    e.SessionStarted: "session", e.SessionEnded: "session", e.CreatureAdded: "setup", e.BlockLearned: "setup",
    e.CountdownStarted: "countdown", e.Noted: "story", e.NpcMet: "story", e.ThreadOpened: "story",
    e.ThreadResolved: "story", e.PhaseChanged: "move", e.MoveMade: "move",
    # For actions with no leading event, by their last.
    e.CountdownTicked: "countdown", e.CountdownFired: "countdown", e.CountdownCancelled: "countdown",
    e.ConditionGained: "condition", e.ConditionEnded: "condition", e.SpotlightSwung: "move", e.SheetChanged: "setup",
    e.Renamed: "setup", e.Removed: "setup", e.AttendanceChanged: "setup", e.RuleSwitched: "setup",
}  # fmt: skip
KINDS = tuple(sorted({*_KINDS.values(), "attack", "resource"}))


class Telling(NamedTuple):
    """The headline is empty when the audience may know nothing of the action."""

    headline: str
    story: str
    changes: tuple[str, ...]


def tell(step: Step, lens: Lens) -> Telling:
    headline = Headline(step, lens).text()
    changes = [phrase.text for phrase in effects(step, lens)]
    story = lens.story(step.action, step.before, step.after)
    if not headline and changes:
        opening = any(isinstance(event, e.SessionStarted) for event in step.action.events)
        own = [at for at, text in enumerate(changes) if not (opening and text.endswith(("opens", "each PC)")))]
        headline = changes.pop(own[0] if own else 0)
        headline = capital(headline) if headline.startswith(("spotlight", "session")) else headline
    fallback = "No change" if lens.gm else "Note" if story else ""
    return Telling(headline or fallback, story, tuple(changes))


def kind_of(events: tuple[e.Event, ...]) -> str:
    if any(isinstance(event, e.Attacked) for event in events):
        return "attack"
    if any(isinstance(event, e.TrackChanged) for event in events) and not leading(events):
        return "resource"
    return _KINDS.get(type(leading(events) or (events or (e.Event(),))[-1]), "resource")
