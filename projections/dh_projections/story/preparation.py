"""The page that a GM prepares from: where we stopped, what is open, and who has had least of the spotlight."""

from collections import Counter
from collections.abc import Iterator

from attrs import frozen

from dh_events import Campaign
from dh_events import events as e
from dh_events.application.campaign import view_of
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Kind
from dh_events.grammar.words import plain, split
from dh_events.history.timeline import Timeline
from dh_projections.lens import Lens, lens_for
from dh_projections.narration.words import plan_in_words
from dh_projections.sessions import Span, chosen
from dh_projections.steps import Step
from dh_projections.story.gm_notes import summed_up
from dh_projections.story.memory import Remembered, remembered
from dh_projections.story.played import played
from dh_projections.story.recap import recap_of
from dh_projections.story.statements import Statement
from dh_projections.table.state import State, state_of

_SESSIONS_COUNTED = 3
_LAST_SENTENCES = 4


@frozen
class PreparedLine:
    """A story line that was prepared and has yet to happen, with the `line` to enter when it does."""

    number: int
    text: str
    line: str


@frozen
class Share:
    """A PC's action rolls, over those of the last few sessions in which they played."""

    name: str
    rolls: int
    sessions: int


@frozen
class Preparation:
    """All that is the GM's to pick up again. `spotlight` starts with whoever has had least."""

    campaign: str
    title: str
    scene: str
    stopped: tuple[Statement, ...]
    table: State
    threads: tuple[Remembered, ...]
    clues: tuple[Remembered, ...]
    secrets: tuple[Remembered, ...]
    waiting: tuple[PreparedLine, ...]
    encounters: tuple[str, ...]
    spotlight: tuple[Share, ...]


def preparation(campaign: Campaign) -> Preparation:
    """What to prepare the next session from. It is for the GM alone."""

    def read(timeline: Timeline) -> Preparation:
        lens, spans = lens_for("gm", timeline.head), chosen(timeline, "all")
        lists, last = remembered(timeline, lens), recap_of(timeline, spans[-1:], campaign.name, lens, "full")
        recent = {span.number for span in spans[-_SESSIONS_COUNTED:]}
        secrets = (one for kind in ("people", "places", "clues", "loot", "notes") for one in lists[kind] if one.secret)
        return Preparation(
            campaign=campaign.name,
            title=last.title,
            scene=last.previously[-1].title if last.previously else "",
            stopped=last.previously[-1].sentences[-_LAST_SENTENCES:] if last.previously else (),
            table=state_of(timeline.head, timeline.last, lens),
            threads=tuple(thread for thread in lists["threads"] if thread.status == "open"),
            clues=tuple(clue for clue in lists["clues"] if not clue.secret and recent & set(clue.sessions)),
            secrets=tuple(one for one in secrets if recent & set(one.sessions)),
            waiting=tuple(waiting(timeline, lens)),
            encounters=tuple(f"{plan.name}: {plan_in_words(plan)}" for plan in timeline.head.encounters.values()),
            spotlight=tuple(_shares(timeline, spans[-_SESSIONS_COUNTED:])),
        )

    return view_of(campaign).read(read)


def waiting(timeline: Timeline, lens: Lens) -> Iterator[PreparedLine]:
    """The prepared lines. One has happened once its words, or its person or place, are entered in play."""
    timeline.need(1)
    unplayed = {}
    for action in timeline.between():
        for event in action.events:
            match event:
                case e.Prepared(verb, name):
                    unplayed[plain(name if verb in ("npc", "place") else action.said.story)] = action
                case e.NpcMet(name=name) | e.Noted(text=name) if unplayed:
                    unplayed.pop(plain(name), None)
                    unplayed.pop(plain(action.said.story), None)
                case e.ThreadOpened(text=text) | e.SceneStarted(title=text):
                    unplayed.pop(plain(text), None)
    for action in unplayed.values():
        line = split(action.said.line)
        words = line.typed([word for word in line.words if word.key != "prep" or word is not line.words[-1]])
        text = summed_up(Step(action, timeline.head, timeline.head), lens).text
        yield PreparedLine(action.number, text, line.flagged(words, line.story))


def _shares(timeline: Timeline, spans: list[Span]) -> list[Share]:
    rolls: Counter[Id | None] = Counter()
    sessions: Counter[Id] = Counter()
    for span in spans:
        rolled = [step for step in played(timeline, span).steps if step.holds(e.DualityRolled)]
        sessions.update({pc.id for step in rolled for pc in step.before.party})
        for step in rolled:
            for roll in step.events_of(e.DualityRolled):
                rolls.update(() if roll.reaction else (roll.who, roll.partner))
    pcs = [pc for pc in timeline.head.of_kind(Kind.PC) if not pc.gone]
    shares = [Share(pc.name, rolls[pc.id], sessions[pc.id]) for pc in pcs]
    return sorted(shares, key=lambda share: share.rolls / max(share.sessions, 1))
