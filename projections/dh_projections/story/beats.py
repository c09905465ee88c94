"""Each action as a recap would tell it, once, with how much it deserves its place."""

import re
from collections.abc import Iterator, Sequence

from attrs import Factory, define

from dh_events import events as e
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Billing, NoteKind, RestKind, Side
from dh_events.history.records import Attached
from dh_projections.narration.lead_event import leading
from dh_projections.narration.words import capital
from dh_projections.steps import Step
from dh_projections.story.cast import Cast
from dh_projections.story.deeds import Deed, deed_of, is_pc
from dh_projections.story.moments import DEATH, TURNING, Moment, Sort, moments
from dh_projections.story.predicates import predicate_of
from dh_projections.story.prose import quoted, sentence, unstopped
from dh_projections.story.story_sentence import retold

# What a beat weighs before its stakes are added. Whatever weighs less than `WORDED` is filler.
PINNED = 1000
NOTE = 70
WORDED = 40
_GM_MOVE = 62
_ROLL = 52
_QUOTE = 44
_MILESTONE = 34

_RUNS_ON = re.compile(r"(by|with|without|and|but|though|just|only|barely|in|on|at|from|to|for)\b")
_LEANS_BACK = re.compile(r"(he|she|his|her|but|instead)\b", re.I)
_MEETINGS = ("The party meets {}", "{} enters the story", "The party crosses paths with {}")
# The text of these lines is a title, a description or an entry for a list.
_NOT_NARRATIVE = frozenset(
    ["session", "scene", "feature", "card", "token", "clauses", "edit", "pc", "companion", "rule", "import", "plan"]
) | {"rename", "attend", "npc", "thread", "resolve", "countdown", "level", "advance", "swap"}


@define(eq=False)
class Beat:
    """The sentences for one action or one stretch of play. Beats are told in order of `at`.

    `with_it` are those that must be told if this is: a setback's resolution, a fight's start and end.
    """

    at: float
    weight: int
    sentences: list[str]
    actions: tuple[int, ...]
    step: Step | None = None
    deed: Deed = Deed(())
    moments: Sequence[Moment] = ()
    is_worded: bool = False
    with_it: list["Beat"] = Factory(list)

    @property
    def stake(self) -> int:
        """That of its greatest moment."""
        return max((moment.stake for moment in self.moments), default=0)

    @property
    def text(self) -> str:
        """All of it, with its stops."""
        return " ".join(map(sentence, self.sentences))

    def has(self, *sorts: Sort) -> bool:
        """Whether it holds a moment of any of these sorts."""
        return any(moment.sort in sorts for moment in self.moments)


def beats_of(steps: Sequence[Step], cast: Cast) -> list[Beat]:
    """A beat for each of these steps that has anything to tell. Its `at` is the step's index."""
    beats: dict[int, Beat] = {}
    for at, step in enumerate(steps):
        if step.action.said.billing == Billing.OMITTED:
            continue
        beat, tied_to = _beat(at, step, cast), beats.get(step.action.said.on or 0)
        if beat and tied_to and step.holds(e.Noted) and _finishes(beat, tied_to, cast):
            tied_to.actions += beat.actions
            tied_to.weight = max(tied_to.weight, beat.weight)
        elif beat:
            if tied_to is None and _LEANS_BACK.match(beat.sentences[0]):
                tied_to = next((one for one in reversed(beats.values()) if one.is_worded), None)
            beats[step.number] = beat
            if tied_to:
                beat.with_it.append(tied_to)
    return list(beats.values())


def _finishes(note: Beat, beat: Beat, cast: Cast) -> bool:
    """Joins `note on 14: by a fingertip` to the sentence of that action, if that is how it reads."""
    words = note.sentences[0]
    if _RUNS_ON.match(words):
        beat.sentences[0] += f", {words}"
        return True
    if predicate_of(words) and beat.step and len(beat.deed.subjects) == 1:
        beat.sentences.append(f"{cast.names(beat.deed.subjects, beat.step)} {words}")
        return True
    return False


def _beat(at: int, step: Step, cast: Cast) -> Beat | None:
    lead, deed, found = leading(step.action.events), deed_of(step), moments(step, cast)
    parts = [part for part in cast.lens.told_parts(step) if part.said.intent["t"] not in _NOT_NARRATIVE]
    worded = {part.number: text for part in parts if (text := _in_words(step, part, cast, lead))}
    sentences = list(_sentences(step, cast, worded, found))
    is_pinned = step.action.said.billing == Billing.PINNED
    stake = max((moment.stake for moment in found), default=0)
    if worded:
        weight = _weight_of_words(lead, deed, step) + stake // 2
    elif sentences:
        weight = stake + (20 if stake >= TURNING else 0)
    else:
        sentences, weight = list(_milestone(step, cast, lead, is_pinned=is_pinned)), _MILESTONE
    if not sentences:
        return None
    return Beat(at, PINNED if is_pinned else weight, sentences, (step.number,), step, deed, found, bool(worded))


def _weight_of_words(lead: e.Event | None, deed: Deed, step: Step) -> int:
    if isinstance(lead, e.Noted):
        return _QUOTE if lead.kind == NoteKind.QUOTE else NOTE
    if deed.targets:
        return WORDED
    if isinstance(lead, e.MoveMade | e.FearSpent | e.FightStarted | e.FightEnded):
        return _GM_MOVE
    return _ROLL if any(is_pc(id, step) for id in deed.subjects) else _ROLL - 6


def _in_words(step: Step, part: Attached, cast: Cast, lead: e.Event | None) -> str:
    if isinstance(lead, e.BlockLearned | e.EntryLearned):
        return ""
    if not isinstance(lead, e.Noted) or lead.kind in (NoteKind.NOTE, NoteKind.REACTION):
        is_a_description = isinstance(lead, e.CreatureAdded) and not predicate_of(part.said.story)
        return "" if is_a_description else retold(step, part, cast)
    return quotation(step, lead, cast) if lead.kind == NoteKind.QUOTE else ""


def quotation(step: Step, note: e.Noted, cast: Cast) -> str:
    """What somebody said, and who."""
    words = quoted(sentence(cast.lens.story(step).strip('"“” ')))
    speaker = cast.names(note.who, step) or note.text
    return f"{speaker} says, {words}" if speaker else words


def _sentences(step: Step, cast: Cast, worded: dict[int, str], found: list[Moment]) -> Iterator[str]:
    """The GM's words come first, and then each outcome that they may not have told."""
    own = worded.get(step.number)
    later = [text for number, text in worded.items() if number != step.number]
    outcomes = [moment for moment in found if moment.brief]
    if own is None:
        top = max(found, key=lambda moment: moment.stake, default=None)
        opening = [top] if top and not top.brief and not any(one.sort is Sort.DEFEAT for one in outcomes) else []
        last = [moment for moment in outcomes if moment.sort in (Sort.FALL, Sort.DEATH_MOVE)]
        yield from (moment.text for moment in opening + outcomes if moment not in last)
        yield from later
        yield from (moment.brief if outcomes[:-1] and moment.stake < DEATH else moment.text for moment in last)
        return
    subject = f"{cast.names(deed_of(step).subjects, step)} "
    if outcomes and own.startswith(subject) and outcomes[0].brief.startswith(subject):
        targets = cast.names(deed_of(step).targets, step)
        if outcomes[0].sort is Sort.DEFEAT and targets and outcomes[0].brief.endswith(targets) and targets in own:
            own, outcomes = f"{own}, for the finishing blow", outcomes[1:]
        elif not re.search("[,:]", own):
            own = f"{own}, and {outcomes.pop(0).brief.removeprefix(subject)}"
    yield _with_its_stakes(own, subject, step, found)
    yield from later
    yield from (moment.brief for moment in outcomes)


def _with_its_stakes(own: str, subject: str, step: Step, found: list[Moment]) -> str:
    for moment in found:
        if moment.sort is Sort.FEAT and own.startswith(subject):
            roll = step.events_of(e.DualityRolled)[0]
            if moment.text.startswith("Against"):
                return f"Against long odds, {own}"
            return f"With a critical, {own}" if roll.side == Side.CRIT else f"Together, {own}"
    return own


def _milestone(step: Step, cast: Cast, lead: e.Event | None, *, is_pinned: bool) -> Iterator[str]:
    """A sentence for a rest, a new level, a first meeting, a place, or whatever was pinned."""
    if lead is None or not cast.lens.shows(lead, step.before, step.after):
        return
    match lead:
        case e.RestTaken(RestKind.SHORT | RestKind.LONG):
            yield f"The party takes a {lead.kind} rest"
        case e.RestTaken(RestKind.EXTENDED):
            yield "The party settles in for a long stretch of downtime"
        case e.LevelGained(_, level):
            pcs = [gain.who for gain in cast.shown(step, e.LevelGained) if gain.level == level]
            who = "The party" if len(pcs) == len(step.after.party) > 1 else cast.names(pcs, step)
            yield f"{who} {'reach' if pcs[1:] and who != 'The party' else 'reaches'} level {level}"
        case e.NpcMet(who) if who not in step.before.npcs or step.before.npcs[who].secret:
            met_before = [npc for npc in step.before.npcs.values() if not npc.secret]
            yield _MEETINGS[len(met_before) % len(_MEETINGS)].format(cast.lens.name(who, step.after))
        case e.Noted(NoteKind.PLACE, text=place) if not step.action.said.secret:
            scene = step.after.scene
            if scene is None or place.casefold() not in scene.title.casefold():
                yield f"The party comes to {place}"
        case e.DualityRolled() | e.D20Rolled() if is_pinned:
            yield _bare_roll(deed_of(step), step, cast)
        case _ if is_pinned and cast.lens.story(step):
            yield capital(unstopped(cast.lens.story(step)))


def _bare_roll(deed: Deed, step: Step, cast: Cast) -> str:
    verbs = {True: "hits", False: "misses", None: "attacks"}
    if not deed.targets:
        verbs = {True: "succeeds", False: "fails", None: "rolls"}
    verb = predicate_of(verbs[deed.success])
    assert verb
    done = verb.plural if cast.is_several(deed.subjects, step) else verb.text
    return f"{cast.names(deed.subjects, step)} {done} {cast.names(deed.targets, step)}".strip()


def doers_of(beat: Beat) -> tuple[Id, ...]:
    """The PCs who did what the beat's own words tell, unless it failed or befell them."""
    step = beat.step
    if step is None or not beat.is_worded or beat.deed.success is False:
        return ()
    is_an_act = beat.deed.roll is not None or step.holds(e.FeatureUsed, e.DowntimeTaken, e.Pledged)
    return tuple(id for id in beat.deed.subjects if is_an_act and is_pc(id, step))
