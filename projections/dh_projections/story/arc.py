"""A session in a line."""

from collections.abc import Iterator, Sequence

from dh_events import events as e
from dh_events.english import number_word
from dh_events.events.vocabulary import Billing, CountdownKind, NoteKind, Side, Status
from dh_events.grammar.names import listed
from dh_projections.steps import E, Step
from dh_projections.story.cast import Cast
from dh_projections.story.fights import Result
from dh_projections.story.previously import Told
from dh_projections.story.prose import amount_of, quoted, sentence
from dh_projections.story.statements import Statement

_MOST_CLAUSES = 3
# What the party did, and the actions that show it.
Clause = tuple[str, Sequence[int]]


def arc(told: Sequence[Told], titles: Sequence[str], cast: Cast) -> Statement | None:
    """Where the party went, and the few things that mattered most."""
    steps = [step for one in told for step in one.chapter.steps if step.action.said.billing != Billing.OMITTED]
    losses = list(_losses(steps, cast))
    clauses = [*_fights(told), *_gains(steps, cast)][: _MOST_CLAUSES - len(losses)] + losses
    clauses = clauses or list(_fortunes(steps, cast))
    if not clauses:
        return None
    words = [text for text, _ in clauses]
    deeds = f"{', '.join(words[:-1])}, and {words[-1]}" if len(words) > 2 else " and ".join(words)
    journey = f"From {quoted(titles[0])} to {quoted(titles[-1])}, " if len(set(titles)) > 1 else ""
    return Statement(sentence(f"{journey}the party {deeds}"), tuple(sorted({n for _, ns in clauses for n in ns})))


def _each(steps: Sequence[Step], kind: type[E], cast: Cast) -> list[tuple[Step, E]]:
    return [(step, event) for step in steps for event in cast.shown(step, kind) if not step.action.said.secret]


def _fights(told: Sequence[Told]) -> Iterator[Clause]:
    fights = [
        (fight, one.chapter.steps[fight.first].number)
        for one in told
        for fight in one.fights
        if fight.first < len(one.chapter.steps)
    ]
    won = [(fight, number) for fight, number in fights if fight.result is Result.WON]
    if len(won) == 1:
        fight, number = won[0]
        yield f"wins a {'hard ' if fight.is_hard else ''}fight against {fight.against}", [number]
    elif won:
        yield f"wins {amount_of(len(won), 'fight')}", [number for _, number in won]
    verbs = {Result.LOST: "is beaten by", Result.UNFINISHED: "is left fighting", Result.BROKEN_OFF: "clashes with"}
    for fight, number in [pair for pair in fights if pair not in won][-1:]:
        yield f"{verbs[fight.result]} {fight.against}", [number]


def _gains(steps: Sequence[Step], cast: Cast) -> Iterator[Clause]:
    resolved = [step.number for step, _ in _each(steps, e.ThreadResolved, cast)]
    clues = [step.number for step, note in _each(steps, e.Noted, cast) if note.kind == NoteKind.CLUE]
    opened = [
        step.number
        for step, thread in _each(steps, e.ThreadOpened, cast)
        if str(thread.thread) in steps[-1].after.threads
    ]
    met = [step.number for step, npc in _each(steps, e.NpcMet, cast) if npc.who not in step.before.npcs]
    if clues:
        yield f"turns up {_some(clues, 'clue')}", clues
    if resolved:
        yield f"gets to the bottom of {_some(resolved, 'question')}", resolved
    for step, fired in _each(steps, e.CountdownFired, cast)[-1:]:
        countdown = step.before.countdowns.get(fired.countdown)
        if countdown:
            name = cast.name(countdown.id, step)
            is_progress = countdown.kind == CountdownKind.PROGRESS
            yield (f"sees {name} through" if is_progress else f"runs out of time on {name}"), [step.number]
    for step, gained in _each(steps, e.LevelGained, cast)[-1:]:
        if all(pc.sheet.level == gained.level for pc in step.after.party):
            yield f"reaches level {gained.level}", [step.number]
    if met:
        yield "meets somebody new" if len(met) == 1 else f"meets {number_word(len(met))} new faces", met
    if opened:
        yield f"is left with {_some(opened, 'new question')}", opened


def _some(things: Sequence[int], noun: str) -> str:
    return f"a {noun}" if len(things) == 1 else amount_of(len(things), noun)


def _losses(steps: Sequence[Step], cast: Cast) -> Iterator[Clause]:
    changes = [
        (step, one.who) for step in steps for one in cast.shown(step, e.StatusChanged) if one.status == Status.DEAD
    ]
    if changes:
        yield f"loses {listed(cast.name(who, step) for step, who in changes)}", [step.number for step, _ in changes]


def _fortunes(steps: Sequence[Step], cast: Cast) -> Iterator[Clause]:
    """With no more than rolls to go on, there is an arc only if there were enough of them."""
    rolled = _each(steps, e.DualityRolled, cast)
    if len(rolled) >= 6:
        fears = sum(roll.side == Side.FEAR for _, roll in rolled)
        mood = "Fear close behind" if 2 * fears > len(rolled) else "Hope on their side"
        yield f"presses on, with {mood}", [step.number for step, _ in rolled]
