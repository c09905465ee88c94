"""The passage that a GM reads aloud: their own story text, scene by scene, cut to length."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from attrs import frozen

from dh_events import events as e
from dh_events.language.names import listed
from dh_projections.narration.headlines import leading
from dh_projections.narration.words import capital
from dh_projections.sessions import Step
from dh_projections.story.moments import holds, moments, of_kind, tally
from dh_projections.story.prose import Cast, is_predicate, sentence

WORDS = 200
_OUTCOME_TOLD = re.compile(
    r"\b(but|fail\w*|miss\w*|slip\w*|fumbl\w*|not|no|nothing|cannot|can't|vain|wide|loses?)\b", re.I
)
_ARTICLE = re.compile(r"(the|an?) ")
_POINTS_BACK = re.compile(r"\b(its?|him|her|them)\b")
_RUNS_ON = re.compile(r"(by|with|without|and|but|though|just|only|barely|in|on|at|from|to|for)\b")


@frozen
class Statement:
    """A sentence, and the numbers of the actions that it rests on."""

    text: str
    actions: tuple[int, ...]


@frozen
class Passage:
    title: str
    sentences: tuple[Statement, ...]


class Candidate(NamedTuple):
    weight: int
    statement: Statement
    # The PC whose deed it tells, if any.
    actor: str | None = None


def scenes(steps: Sequence[Step], cast: Cast) -> list[tuple[str, list[Step]]]:
    found: list[tuple[str, list[Step]]] = [("", [])]
    for step in steps:
        for scene in of_kind(step, e.SceneStarted):
            found.append((capital(cast.lens.text(scene.title, scene.secret)), []))
        found[-1][1].append(step)
    return found


def previously(parts: Sequence[tuple[str, Sequence[Step]]], cast: Cast) -> tuple[Passage, ...]:
    """Each part gets its best sentence first, and what words are left go to the weightiest."""
    found = [list(candidates(steps, cast)) or list(_bare(steps, cast)) for _, steps in parts]
    ranked = [
        (rank > 0, -candidate.weight + 4 * rank, part, at)
        for part, some in enumerate(found)
        for rank, (at, candidate) in enumerate(sorted(enumerate(some), key=lambda pair: -pair[1].weight))
    ]
    words, chosen, said = 0, set[tuple[int, int]](), set[str]()
    for _, _, part, at in sorted(ranked):
        text = found[part][at].statement.text
        if text not in said and (not chosen or words + len(text.split()) <= WORDS * 1.1):
            words += len(text.split())
            chosen.add((part, at))
            said.add(text)
    passages = (
        Passage(title, tuple(one.statement for at, one in enumerate(found[part]) if (part, at) in chosen))
        for part, (title, _) in enumerate(parts)
    )
    return tuple(passage for passage in passages if passage.sentences)


def candidates(steps: Sequence[Step], cast: Cast) -> Iterator[Candidate]:
    asides = {step.action.said.on: step for step in steps if _is_aside(step, cast)}
    announced: set[str] = set()
    for step in steps:
        if holds(step, e.Attacked):
            foes = [foe.id for foe in step.before.of_kind("foe") if not foe.gone and foe.id not in announced]
            yield from [_arrival(foes, step, cast, joining=bool(announced))] if foes else ()
            announced.update(foes)
        number, found = step.action.number, list(moments(step, cast))
        stake = max((moment.stake for moment in found), default=0)
        text, actor = _told(step, cast)
        # The GM's own words for a death move say enough, unless it ends in death.
        said_enough = text and holds(step, e.DeathMoveMade) and stake < 100
        briefs = [moment for moment in found if moment.brief and not said_enough]
        subject = f"{cast.one(actor, step)} "
        if (
            actor
            and briefs
            and text.startswith(subject)
            and briefs[0].brief.startswith(subject)
            and ", and " not in text
        ):
            text = f"{text.rstrip('.')}, and {briefs.pop(0).brief.removeprefix(subject)}"
        if text and not _is_aside(step, cast):
            aside = asides.get(number)
            text = f"{text.rstrip('.')}, {cast.lens.story(*aside)}" if aside else text
            numbers = (number, aside.action.number) if aside else (number,)
            weight = 50 + stake // 2 + 12 * isinstance(leading(step.action.events), e.Noted)
            yield Candidate(weight, Statement(sentence(text), numbers), actor)
        yield from (Candidate(moment.stake + 20, Statement(moment.brief, (number,))) for moment in briefs)
        if not text and (milestone := _milestone(step, cast)):
            yield Candidate(45, Statement(milestone, (number,)))


def _is_aside(step: Step, cast: Cast) -> bool:
    """Such as `note on 14: by a fingertip`, which only reads as the end of that action's sentence."""
    return bool(step.action.said.on and of_kind(step, e.Noted) and _RUNS_ON.match(cast.lens.story(*step)))


def _arrival(ids: Sequence[str], step: Step, cast: Cast, joining: bool) -> Candidate:
    foes, number = cast.several(ids, step), step.action.number
    opening = ("The party faces {}", "The party comes up against {}", "A fight breaks out with {}")[number % 3]
    text = f"{foes} join{'s' * (len(ids) == 1)} the fight" if joining else opening.format(foes)
    return Candidate(64, Statement(sentence(text), (*dict.fromkeys(int(id.partition(".")[0]) for id in ids), number)))


def _told(step: Step, cast: Cast) -> tuple[str, str | None]:
    """The GM's words as a sentence, and the PC who acts in it."""
    story, lead = cast.lens.story(*step), leading(step.action.events)
    # What is secret is listed apart, since this passage is read to the players.
    if not story or step.action.said.secret:
        return "", None
    match lead:
        case e.SceneStarted() | e.SessionStarted() | e.SessionNamed() | e.ThreadOpened() | e.BlockLearned():
            return "", None
        case e.Noted("ruling" | "loot") | e.NpcMet():
            return "", None
        case None if holds(step, e.SheetChanged, e.RuleSwitched) or _sets(step):
            return "", None
    who = getattr(lead, "source" if isinstance(lead, e.DamageTaken) else "who", None) or getattr(lead, "foes", None)
    who = who or next(
        (one.who for one in step.action.events if isinstance(one, e.TrackChanged | e.ConditionGained)), None
    )
    actor = (who[0] if isinstance(who, tuple) else who) if who else None
    is_pc = actor in step.after.creatures and step.after.creatures[actor or ""].kind == "pc"
    targets = cast.several([attack.target for attack in of_kind(step, e.Attacked)], step)
    attack = f"{cast.one(actor, step)} attacks {targets}" if targets and getattr(lead, "attackers", 1) == 1 else ""
    if not actor or not is_predicate(story):
        stands_alone = not attack or story[0].isupper() or _ARTICLE.match(story)
        return story if stands_alone else f"{attack}: {story}", actor if is_pc else None
    text = f"{attack}, and {story}" if attack and _POINTS_BACK.search(story) else f"{cast.one(actor, step)} {story}"
    if isinstance(lead, e.DualityRolled | e.D20Rolled) and lead.success is False and not _OUTCOME_TOLD.search(story):
        badly = ", but it goes badly" if getattr(lead, "side", None) == "fear" else ", without success"
        text = text.rstrip(".") + (", but misses" if of_kind(step, e.Attacked) else badly)
    return text, actor if is_pc else None


def _sets(step: Step) -> bool:
    return any(getattr(event, "cause", "") == "set" for event in step.action.events)


def _milestone(step: Step, cast: Cast) -> str:
    match leading(step.action.events):
        case e.RestTaken("short" | "long" as kind):
            return f"The party takes a {kind} rest."
        case e.RestTaken("extended"):
            return "The party settles in for a long stretch of downtime."
        case e.LevelGained(_, level):
            who = [one.who for one in of_kind(step, e.LevelGained) if one.level == level]
            if len(who) == len(step.after.party) > 1:
                return f"The party reaches level {level}."
            return f"{cast.several(who, step)} reach{'es' * (len(who) == 1)} level {level}."
        case e.NpcMet(who, secret=False) if who not in step.before.npcs:
            meeting = ("The party meets {}.", "{} enters the story.", "The party crosses paths with {}.")
            return meeting[sum(not npc.secret for npc in step.before.npcs.values()) % 3].format(
                cast.lens.name(who, step.after)
            )
    return ""


def _bare(steps: Sequence[Step], cast: Cast) -> Iterator[Candidate]:
    """For a scene of rolls with no words and no great moments."""
    rolled = [(step, roll) for step in steps for roll in of_kind(step, e.DualityRolled) if not roll.reaction]
    if not rolled:
        return
    names = list(dict.fromkeys(cast.one(roll.who, step) for step, roll in rolled))
    lean = sum(-1 if roll.side == "fear" else 1 for _, roll in rolled)
    mood = "with Hope on their side" if lean > 0 else "with Fear close behind" if lean < 0 else "between Hope and Fear"
    text = f"{listed(names)} press on, {mood}." if names[1:] else tally(names[0], [roll for _, roll in rolled])
    yield Candidate(30, Statement(text, tuple(step.action.number for step, _ in rolled)))
