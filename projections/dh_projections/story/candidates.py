"""The sentences that a recap could use, each with how much it deserves its place."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dh_events import events as e
from dh_events.events.ids import Id, made_by
from dh_events.events.vocabulary import Cause, Kind, NoteKind, RestKind, Side
from dh_events.language.names import listed
from dh_projections.narration.leading import leading
from dh_projections.steps import Step
from dh_projections.story.cast import Cast
from dh_projections.story.moments import DEATH, moments, rolls_in_brief
from dh_projections.story.prose import is_predicate, sentence

# These are matched against the GM's own words, to see how they will join ours.
_OUTCOME_TOLD = re.compile(
    r"\b(but|fail\w*|miss\w*|slip\w*|fumbl\w*|not|no|nothing|cannot|can't|vain|wide|loses?)\b", re.I
)
_ARTICLE = re.compile(r"(the|an?) ")
_POINTS_BACK = re.compile(r"\b(its?|him|her|them)\b")
_RUNS_ON = re.compile(r"(by|with|without|and|but|though|just|only|barely|in|on|at|from|to|for)\b")

_FIGHTS = ("The party faces {}", "The party comes up against {}", "A fight breaks out with {}")
_MEETINGS = ("The party meets {}.", "{} enters the story.", "The party crosses paths with {}.")


class Candidate(NamedTuple):
    """A sentence, and the numbers of the actions that it rests on. `pc` is the PC whose deed it tells, if any."""

    weight: int
    text: str
    actions: tuple[int, ...]
    pc: Id | None = None


def candidates(steps: Sequence[Step], cast: Cast) -> Iterator[Candidate]:
    """The sentences that these steps offer, in the order of play."""
    asides = {step.action.said.on: step for step in steps if _is_aside(step, cast)}
    announced: set[Id] = set()
    for step in steps:
        if step.holds(e.Attacked):
            foes = [foe.id for foe in step.before.of_kind(Kind.FOE) if not foe.gone and foe.id not in announced]
            if foes:
                yield _arrival(foes, step, cast, joining=bool(announced))
            announced.update(foes)
        yield from _of_action(step, cast, aside=asides.get(step.number))


def bare_rolls(steps: Sequence[Step], cast: Cast) -> Iterator[Candidate]:
    """A sentence for a scene of rolls with no words and no great moments."""
    rolled = [(step, roll) for step in steps for roll in cast.lens.shown(step, e.DualityRolled) if not roll.reaction]
    if not rolled:
        return
    rolls = [roll for _, roll in rolled]
    names = list(dict.fromkeys(cast.name(roll.who, step) for step, roll in rolled))
    text = rolls_in_brief(names[0], rolls) if len(names) == 1 else f"{listed(names)} press on, {_mood(rolls)}."
    yield Candidate(30, text, tuple(step.number for step, _ in rolled))


def _mood(rolls: Sequence[e.DualityRolled]) -> str:
    lean = sum(-1 if roll.side == Side.FEAR else 1 for roll in rolls)
    if lean > 0:
        return "with Hope on their side"
    if lean < 0:
        return "with Fear close behind"
    return "between Hope and Fear"


def _is_aside(step: Step, cast: Cast) -> bool:
    """Whether it is a note like `note on 14: by a fingertip`, which only reads as the end of that action's sentence."""
    return bool(step.action.said.on and step.holds(e.Noted) and _RUNS_ON.match(cast.lens.story(step)))


def _arrival(foes: Sequence[Id], step: Step, cast: Cast, *, joining: bool) -> Candidate:
    names = cast.names(foes, step)
    if joining:
        text = f"{names} joins the fight" if len(foes) == 1 else f"{names} join the fight"
    else:
        text = _FIGHTS[step.number % len(_FIGHTS)].format(names)
    added_by = dict.fromkeys(made_by(foe) for foe in foes)
    return Candidate(64, sentence(text), (*added_by, step.number))


def _of_action(step: Step, cast: Cast, *, aside: Step | None) -> Iterator[Candidate]:
    """The GM's words for an action, and its outcomes. With no words, it may still be a milestone."""
    lead = leading(step.action.events)
    actor = _actor(step, lead)
    pc = actor if _is_pc(actor, step) else None
    text = _retold(step, cast, lead=lead, actor=actor)

    own_moments = list(moments(step, cast))
    stake = max((moment.stake for moment in own_moments), default=0)
    outcomes = [moment for moment in own_moments if moment.brief]
    if text and step.holds(e.DeathMoveMade) and stake < DEATH:
        # The GM's own words for a death move say enough, unless it ends in death.
        outcomes = []
    if pc and outcomes:
        subject = f"{cast.name(pc, step)} "
        if text.startswith(subject) and outcomes[0].brief.startswith(subject) and ", and " not in text:
            text = f"{text.rstrip('.')}, and {outcomes.pop(0).brief.removeprefix(subject)}"

    if text and not _is_aside(step, cast):
        actions = [step.number]
        if aside:
            text = f"{text.rstrip('.')}, {cast.lens.story(aside)}"
            actions.append(aside.number)
        weight = 62 if isinstance(lead, e.Noted) else 50
        yield Candidate(weight + stake // 2, sentence(text), actions=tuple(actions), pc=pc)
    for outcome in outcomes:
        yield Candidate(outcome.stake + 20, outcome.brief, (step.number,))
    if not text:
        milestone = _milestone(step, cast, lead)
        if milestone:
            yield Candidate(45, milestone, (step.number,))


def _actor(step: Step, lead: e.Event | None) -> Id | None:
    """Whoever the leading event says acted, or else the first creature that the action changed."""
    actor: Id | None
    match lead:
        case e.DamageTaken():
            actor = lead.source
        case e.Noted(who=creatures) | e.MoveMade(foes=creatures):
            actor = creatures[0] if creatures else None
        case _:
            actor = getattr(lead, "who", None)
    changed = (event.who for event in step.action.events if isinstance(event, e.TrackChanged | e.ConditionGained))
    return actor or next(changed, None)


def _is_pc(id: Id | None, step: Step) -> bool:
    return any(pc.id == id for pc in step.after.of_kind(Kind.PC))


def _retold(step: Step, cast: Cast, *, lead: e.Event | None, actor: Id | None) -> str:
    """The GM's words for an action, with a subject where they need one."""
    story = cast.lens.story(step)
    # What is secret is listed apart, since these sentences are read to the players.
    if not story or step.action.said.secret or not _is_narrative(step, lead):
        return ""
    if actor is None:
        return story

    name = cast.name(actor, step)
    targets = cast.names([attack.target for attack in cast.lens.shown(step, e.Attacked)], step)
    as_a_group = isinstance(lead, e.D20Rolled) and lead.attackers != 1
    attack = f"{name} attacks {targets}" if targets and not as_a_group else ""
    if not is_predicate(story):
        stands_alone = story[0].isupper() or _ARTICLE.match(story)
        return f"{attack}: {story}" if attack and not stands_alone else story

    text = f"{attack}, and {story}" if attack and _POINTS_BACK.search(story) else f"{name} {story}"
    if isinstance(lead, e.DualityRolled | e.D20Rolled) and lead.success is False and not _OUTCOME_TOLD.search(story):
        return f"{text.rstrip('.')}, {_failure(step, lead)}"
    return text


def _is_narrative(step: Step, lead: e.Event | None) -> bool:
    """Whether an action's story tells what happened, and is not a title, a reason or an entry for a list."""
    match lead:
        case e.SceneStarted() | e.SessionStarted() | e.SessionNamed() | e.BlockLearned():
            return False
        case e.Noted(NoteKind.RULING | NoteKind.LOOT) | e.NpcMet() | e.ThreadOpened():
            return False
        case None:
            set_by_hand = any(getattr(event, "cause", None) == Cause.SET for event in step.action.events)
            return not set_by_hand and not step.holds(e.SheetChanged, e.RuleSwitched)
    return True


def _failure(step: Step, roll: e.DualityRolled | e.D20Rolled) -> str:
    if step.holds(e.Attacked):
        return "but misses"
    if isinstance(roll, e.DualityRolled) and roll.side == Side.FEAR:
        return "but it goes badly"
    return "without success"


def _milestone(step: Step, cast: Cast, lead: e.Event | None) -> str:
    """A sentence for a rest, a new level or a first meeting."""
    if lead is None or not cast.lens.shows(lead, step.before, step.after):
        return ""
    match lead:
        case e.RestTaken(RestKind.SHORT | RestKind.LONG):
            return f"The party takes a {lead.kind} rest."
        case e.RestTaken(RestKind.EXTENDED):
            return "The party settles in for a long stretch of downtime."
        case e.LevelGained(_, level):
            pcs = [gain.who for gain in cast.lens.shown(step, e.LevelGained) if gain.level == level]
            if len(pcs) == 1:
                return f"{cast.names(pcs, step)} reaches level {level}."
            if len(pcs) == len(step.after.party):
                return f"The party reaches level {level}."
            return f"{cast.names(pcs, step)} reach level {level}."
        case e.NpcMet(who) if who not in step.before.npcs:
            met_before = [npc for npc in step.before.npcs.values() if not npc.secret]
            return _MEETINGS[len(met_before) % len(_MEETINGS)].format(cast.lens.name(who, step.after))
    return ""
