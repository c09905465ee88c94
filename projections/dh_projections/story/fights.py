"""A fight, told as one: how it began, where it turned and how it ended."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from dh_events import events as e
from dh_events.events.ids import Id, made_by
from dh_events.events.vocabulary import Billing, Kind, Status, Track
from dh_events.state import Table
from dh_projections.narration.words import capital
from dh_projections.steps import Step
from dh_projections.story.beats import NOTE, PINNED, WORDED, Beat
from dh_projections.story.cast import Cast
from dh_projections.story.deeds import Deed, is_a, is_pc
from dh_projections.story.moments import TURNING, Sort

_FRAME = NOTE + 8
_ENDS = (e.FightEnded, e.SceneEnded, e.SceneStarted, e.RestTaken, e.SessionEnded)
_TURNS = (Sort.DEFEAT, Sort.FEAT, Sort.RESCUE, Sort.BLOW, Sort.DEATH_MOVE)
# How our own sentences open, where that is not with a name.
_OURS = re.compile(r"(With a critical|Against long odds|A critical|Striking together|In a Tag Team|Together)\b")
# How many blows are told in the GM's words before the rest count as filler.
_BLOWS_TOLD = 2


class Result(Enum):
    """How a fight came out."""

    WON = auto()
    LOST = auto()
    BROKEN_OFF = auto()
    UNFINISHED = auto()


class Fight(NamedTuple):
    """A fight, from one step's index to another's. `foes` has the index at which each foe first took part."""

    first: int
    last: int
    foes: dict[Id, int]
    result: Result
    is_hard: bool
    # The toughest foes' name.
    against: str


def fights_in(steps: Sequence[Step], cast: Cast) -> Iterator[Fight]:
    """A fight runs from its first blow until no foe in it stands, or until it or its scene is ended."""
    first, last = 0, 0
    foes: dict[Id, int] = {}
    for at, step in enumerate(steps):
        engaged = list(_engaged(step, cast))
        if engaged and not foes:
            first = at
        for foe in engaged:
            foes.setdefault(foe, at)
        if not foes:
            continue
        if engaged or any(_stands(foe, step.before) != _stands(foe, step.after) for foe in foes):
            last = at
        is_cleared = not any(_stands(foe, step.after) for foe in foes)
        if step.holds(*_ENDS) or (is_cleared and not _goes_on(steps[at + 1 :], cast)):
            yield _fight(steps, cast, first, last, foes, is_over=not step.holds(e.SessionEnded))
            foes = {}
    if foes:
        yield _fight(steps, cast, first, last, foes, is_over=False)


def _engaged(step: Step, cast: Cast) -> Iterator[Id]:
    ids = [id for attack in cast.shown(step, e.Attacked) for id in (attack.who, attack.target)]
    ids += [id for hit in cast.shown(step, e.DamageTaken) for id in (hit.who, hit.source) if id]
    if ids:
        ids += [foe for move in cast.shown(step, e.MoveMade) for foe in move.foes]
    creatures = step.before.creatures
    return (id for id in ids if is_a(Kind.FOE, id, step) and not (id in creatures and creatures[id].sheet.ally))


def _stands(foe: Id, table: Table) -> bool:
    return foe in table.creatures and not table.creatures[foe].gone


def _goes_on(later: Sequence[Step], cast: Cast) -> bool:
    """Whether more blows fall before the scene is over."""
    for step in later:
        if step.holds(*_ENDS):
            return False
        if any(_engaged(step, cast)):
            return True
    return False


def _fight(steps: Sequence[Step], cast: Cast, first: int, last: int, foes: dict[Id, int], *, is_over: bool) -> Fight:
    table = steps[last].after
    if not any(_stands(foe, table) for foe in foes):
        result = Result.WON if any(_was_felled(foe, steps[first : last + 1]) for foe in foes) else Result.BROKEN_OFF
    elif table.party and all(pc.status is not Status.UP for pc in table.party):
        result = Result.LOST
    else:
        result = Result.BROKEN_OFF if is_over else Result.UNFINISHED
    sheets = {foe: (steps[at].before.creatures.get(foe) or steps[at].after.creatures[foe]) for foe, at in foes.items()}
    chief = max(sheets.values(), key=lambda foe: (foe.sheet.hp or 0) if not foe.sheet.minion else 0)
    band = [
        foe.id
        for foe in sheets.values()
        if foe.block == chief.block and foe.id in steps[foes[chief.id]].before.creatures
    ]
    is_hard = _low_point(steps, first, last) is not None
    return Fight(first, last, foes, result, is_hard, cast.names(band or [chief.id], steps[foes[chief.id]]))


def _was_felled(foe: Id, steps: Sequence[Step]) -> bool:
    changes = (change for step in steps for change in step.events_of(e.StatusChanged))
    return any(change.who == foe and change.status == Status.DEFEATED for change in changes)


def _low_point(steps: Sequence[Step], first: int, last: int) -> tuple[int, Id] | None:
    """Where the fight came nearest to costing a PC, if it took one to within two Hit Points of falling."""
    hurts = []
    for at in range(first, last + 1):
        for hit in steps[at].events_of(e.DamageTaken):
            pc = steps[at].after.creatures.get(hit.who)
            if pc and pc.kind is Kind.PC and pc.sheet.hp and hit.hp:
                hurts.append((pc.sheet.hp - pc.value(Track.HP), -at, pc.id))
    left, before, who = min(hurts, default=(99, 0, Id("")))
    return (-before, who) if left <= 2 else None


def frame(fight: Fight, steps: Sequence[Step], beats: list[Beat], cast: Cast) -> None:
    """Gives a fight's beats their start, turn and end, and makes filler of its ordinary blows."""
    within = [beat for beat in beats if fight.first <= beat.at <= fight.last]
    blows = [beat for beat in within if beat.deed.targets and beat.stake < TURNING and beat.weight < PINNED]
    for beat in sorted(blows, key=lambda beat: -beat.weight)[_BLOWS_TOLD:]:
        beat.weight = min(beat.weight, WORDED if beat.is_worded else 12)
    start, *joinings = _arrivals(fight, steps, cast)
    end = _end(fight, steps, within, cast)
    added = [start, *joinings, *_turn(fight, steps, within, cast), *([] if end in within else [end])]
    for beat in (*within, *added):
        beat.with_it += [start, end]
    for beat in within:
        about = {*beat.deed.subjects, *beat.deed.targets}
        beat.with_it += [one for one in joinings if about & set(one.deed.subjects)]
    _gather_small_fry(steps, [beat for beat in within if beat is not end], beats, cast)
    beats += added


def _arrivals(fight: Fight, steps: Sequence[Step], cast: Cast) -> Iterator[Beat]:
    """Foes that were in sight at the first blow began it. The rest joined it, in the groups that they came in."""
    opening = steps[fight.first]

    def was_there(foe: Id) -> bool:
        return fight.foes[foe] == fight.first or (
            foe in opening.before.creatures and cast.lens.has_in_view(foe, opening.before)
        )

    present = [foe for foe in fight.foes if was_there(foe)]
    names, is_several = cast.names(sorted(present, key=made_by), opening), cast.is_several(present, opening)
    attacker = next((attack.who for attack in opening.events_of(e.Attacked)), None)
    if attacker in fight.foes:
        text = f"{names} {'set' if is_several else 'sets'} upon the party"
    else:
        text = ("The party faces {}", "The party takes on {}")[opening.number % 2].format(names)
    yield Beat(fight.first - 0.5, _FRAME, [text], (opening.number,))

    for line in dict.fromkeys(made_by(foe) for foe in fight.foes if foe not in present):
        group = tuple(foe for foe in fight.foes if made_by(foe) == line and foe not in present)
        at = min(fight.foes[foe] for foe in group)
        text = f"{cast.names(group, steps[at])} {'join' if cast.is_several(group, steps[at]) else 'joins'} the fight"
        yield Beat(at - 0.5, WORDED + 10, [text], (steps[at].number,), deed=Deed(group))


def _turn(fight: Fight, steps: Sequence[Step], within: list[Beat], cast: Cast) -> Iterator[Beat]:
    """A hard fight that is won turns at the party's first great deed after its lowest point."""
    low = _low_point(steps, fight.first, fight.last)
    if low is None:
        return
    at, pc = low
    is_told = any(beat.at == at and beat.has(Sort.FALL, Sort.SAVED, Sort.SHIELD, Sort.WOUND) for beat in within)
    lowest = next((beat for beat in within if beat.at == at), None)
    if lowest and is_told:
        lowest.weight = max(lowest.weight, _FRAME - 20)
    elif steps[at].action.said.billing != Billing.OMITTED and cast.lens.sees(pc, steps[at].after):
        yield Beat(at + 0.5, _FRAME - 20, [f"{cast.name(pc, steps[at])} is close to falling"], (steps[at].number,))
    deeds = (beat for beat in within if at < beat.at < fight.last and beat.stake >= 25 and beat.step)
    turn = next((beat for beat in deeds if any(one.doers and one.sort in _TURNS for one in beat.moments)), None)
    if turn and fight.result is Result.WON:
        words = turn.sentences[0]
        turn.sentences[0] = f"Then the fight turns: {words[0].lower() + words[1:] if _OURS.match(words) else words}"
        turn.weight = max(turn.weight, _FRAME - 4)


def _end(fight: Fight, steps: Sequence[Step], within: list[Beat], cast: Cast) -> Beat:
    step = steps[fight.last]
    left = [foe for foe in fight.foes if _stands(foe, step.after)]
    names = cast.names(left, step)
    gone = [removed.who for removed in cast.shown(step, e.Removed) if removed.who in fight.foes]
    final = next((beat for beat in within if beat.at == fight.last), None)
    match fight.result:
        case Result.WON:
            text = "The fight is won"
        case Result.LOST:
            text = "The party is beaten"
        case Result.UNFINISHED:
            text = f"The fight is not over: {names} still {'stand' if cast.is_several(left, step) else 'stands'}"
        case Result.BROKEN_OFF:
            text = f"The fight breaks off, with {names} unbeaten" if left else "The fight is over"
    if final and (final.has(Sort.DEFEAT) or gone) and not left:
        if len(fight.foes) > 1:
            final.sentences = [_the_last(words, fight, step) for words in final.sentences]
        final.sentences.append(text)
        final.weight = max(final.weight, _FRAME)
        return final
    leaving = [f"{capital(cast.names(gone, step))} {'leave' if gone[1:] else 'leaves'} the field"]
    is_flight = gone and any(_stands(foe, step.before) for foe in gone) and not step.holds(*_ENDS)
    return Beat(fight.last + 0.7, _FRAME, [*(leaving if is_flight else []), text], (step.number,))


def _the_last(words: str, fight: Fight, step: Step) -> str:
    """Turns "a Wolf" into "the last Wolf"."""
    for block in {foe.block for foe in step.before.creatures.values() if foe.id in fight.foes and foe.block}:
        words = re.sub(rf"\b[Aa]n? (?={re.escape(block)}\b)", "the last ", words)
    return words


def _gather_small_fry(steps: Sequence[Step], within: list[Beat], beats: list[Beat], cast: Cast) -> None:
    """Lesser foes that fall with no words of their own fall in one sentence."""
    small = [beat for beat in within if beat.has(Sort.DEFEAT) and not beat.is_worded and beat.weight < WORDED]
    small = [beat for beat in small if all(moment.sort in (Sort.DEFEAT, Sort.BLOW) for moment in beat.moments)]
    if len(small) < 2:
        return
    changes = [change for beat in small if beat.step for change in cast.shown(beat.step, e.StatusChanged)]
    step = steps[int(small[-1].at)]
    doers = [id for beat in small for moment in beat.moments for id in moment.doers if is_pc(id, step)]
    foes = cast.names([change.who for change in changes if change.who in step.before.creatures], step)
    if not foes:
        return
    verb = "cut down" if len(set(doers)) > 1 else "cuts down"
    text = f"{cast.names(doers, step)} {verb} {foes}" if doers else f"{foes} fall"
    for beat in small:
        beat.weight = 0
    actions = tuple(number for beat in small for number in beat.actions)
    beats.append(Beat(small[-1].at, WORDED + 4, [text], actions, with_it=list(small[0].with_it)))
