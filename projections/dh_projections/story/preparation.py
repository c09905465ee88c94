"""The page that a GM prepares from: where we stopped, what is open, and who has had least of the spotlight."""

from collections import Counter

from attrs import frozen

from dh_events import Campaign
from dh_events import events as e
from dh_events.application.campaign import view_of
from dh_events.application.view import View
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Kind
from dh_events.grammar.words import plain, split
from dh_events.history.timeline import Timeline
from dh_projections.by_session import by_session, titles
from dh_projections.lens import Lens, lens_for
from dh_projections.narration.words import plan_in_words
from dh_projections.sessions import Span, chosen
from dh_projections.steps import Step, step_from
from dh_projections.story.gm_notes import summed_up
from dh_projections.story.memory import Remembered, remembered
from dh_projections.story.played import played
from dh_projections.story.recap import recap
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


# Some plain words, with the line that prepares them, or with None where they came up in play.
_Words = tuple[str, PreparedLine | None]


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
    view = view_of(campaign)
    with view.steady():
        lists, prepared = remembered(view, "gm"), waiting(view)
        recent = {session.number for session in titles(view)[-_SESSIONS_COUNTED:]}
        counted = range(min(recent), max(recent) + 1)
        shares = view.read_sessions(counted, lambda timeline: _shares(timeline, chosen(timeline, counted)))
        last, table = recap(campaign, audience="gm", length="full"), view.table()
        now = state_of(table, campaign.number, lens_for("gm", table))
    secrets = (one for kind in ("people", "places", "clues", "loot", "notes") for one in lists[kind] if one.secret)
    return Preparation(
        campaign=campaign.name,
        title=last.title,
        scene=last.previously[-1].title if last.previously else "",
        stopped=last.previously[-1].sentences[-_LAST_SENTENCES:] if last.previously else (),
        table=now,
        threads=tuple(thread for thread in lists["threads"] if thread.status == "open"),
        clues=tuple(clue for clue in lists["clues"] if not clue.secret and recent & set(clue.sessions)),
        secrets=tuple(one for one in secrets if recent & set(one.sessions)),
        waiting=tuple(prepared),
        encounters=tuple(f"{plan.name}: {plan_in_words(plan)}" for plan in table.encounters.values()),
        spotlight=tuple(shares),
    )


def waiting(view: View) -> list[PreparedLine]:
    """The prepared lines. One has happened once its words, or its person or place, are entered in play."""
    unplayed: dict[str, PreparedLine] = {}
    for session in by_session(view, "prepared", "gm", _prepared_and_played, list[_Words]):
        for words, line in session.value:
            if line:
                unplayed[words] = line
            else:
                unplayed.pop(words, None)
    return list(unplayed.values())


def _prepared_and_played(timeline: Timeline, span: Span, lens: Lens) -> list[_Words]:
    found: list[_Words] = []
    for action in timeline.between(span.start, span.stop):
        for event in action.events:
            match event:
                case e.Prepared(verb, name):
                    step = step_from(timeline.table_before(timeline.index(action.place)), action)
                    found.append((plain(name if verb in ("npc", "place") else action.said.story), _to_play(step, lens)))
                case e.NpcMet(name=name) | e.Noted(text=name):
                    found += [(plain(name), None), (plain(action.said.story), None)]
                case e.ThreadOpened(text=text) | e.SceneStarted(title=text):
                    found.append((plain(text), None))
    return found


def _to_play(step: Step, lens: Lens) -> PreparedLine:
    line = split(step.action.said.line)
    words = line.typed([word for word in line.words if word.key != "prep" or word is not line.words[-1]])
    return PreparedLine(step.number, summed_up(step, lens).text, line.flagged(words, line.story))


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
