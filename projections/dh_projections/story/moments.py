"""Finds the moments of a session, and what was at stake in each."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple, TypeVar

from dh_events import events as e
from dh_projections.numbers.odds import chance_of_success
from dh_projections.sessions import Step
from dh_projections.story.prose import Cast, amount_of, is_predicate, number_word, sentence

E = TypeVar("E")
TURNING = 40
_LONG_ODDS, _HARD = 0.34, 18
_FELLS = ("brings down", "defeats", "finishes off", "fells")


class Moment(NamedTuple):
    """`brief` is the outcome alone, with no dice. `pcs` are those whose moment it is."""

    stake: int
    number: int
    text: str
    brief: str
    pcs: tuple[str, ...] = ()
    mortal: bool = False

    @property
    def matter(self) -> str:
        """A PC's fall, death move and death are one turning point."""
        return self.pcs[0] if self.mortal else self.text


def of_kind(step: Step, kind: type[E]) -> list[E]:
    return [event for event in step.action.events if isinstance(event, kind)]


def holds(step: Step, *kinds: type[e.Event]) -> bool:
    return any(isinstance(event, kinds) for event in step.action.events)


def best_moment(step: Step, cast: Cast) -> Moment | None:
    return max(moments(step, cast), key=lambda moment: moment.stake, default=None)


def moments(step: Step, cast: Cast) -> Iterator[Moment]:
    found = _Moments(step, cast)
    for mortal, some in ((False, (*found.deeds(), *found.wounds(), *found.tides())), (True, tuple(found.deaths()))):
        for stake, text, brief, pcs in some:
            stake += 3 * bool(found.story)
            yield Moment(stake, step.action.number, sentence(text), brief and sentence(brief), pcs, mortal)


Found = Iterator[tuple[int, str, str, tuple[str, ...]]]


class _Moments:
    def __init__(self, step: Step, cast: Cast) -> None:
        self.step = step
        self.cast = cast
        self.story = cast.lens.story(*step).rstrip(".")
        self.statuses = {event.who: event.status for event in of_kind(step, e.StatusChanged)}

    def name(self, id: str | None) -> str:
        return self.cast.one(id, self.step)

    def quoting(self, text: str) -> str:
        return f"{text}: {self.story}" if self.story and not is_predicate(self.story) else text

    def deaths(self) -> Found:
        scarred = {one.who for one in of_kind(self.step, e.TrackChanged) if one.track == "scars" and one.amount > 0}
        moves = {move.who: move.move for move in of_kind(self.step, e.DeathMoveMade)}
        for who, move in moves.items():
            name, status = self.name(who), self.statuses.get(who)
            if move == "risk":
                text = f"{name} risks it all, and {'dies' if status == 'dead' else 'rises to fight on'}"
            elif move == "blaze":
                text = f"{name} chooses a blaze of glory"
            else:
                cost = ", though the last scar ends the journey" if status == "retired" else ", at the cost of a scar"
                text = f"{name} clings to life" + cost * (who in scarred)
            yield 100 if status == "dead" else 90, text, text, (who,)
        sources = {hit.who: hit.source for hit in of_kind(self.step, e.DamageTaken)}
        for who, status in self.statuses.items():
            if status == "down" and self.step.after.creatures[who].kind == "pc":
                text = (
                    f"{self.name(sources[who])} strikes {self.name(who)} down"
                    if sources.get(who)
                    else f"{self.name(who)} falls"
                )
                yield 65, text, text, (who,)
            elif status == "dead" and who not in moves:
                yield 100, f"{self.name(who)} dies in a blaze of glory", f"{self.name(who)} dies", (who,)

    def wounds(self) -> Found:
        for hit in of_kind(self.step, e.DamageTaken):
            pc = self.step.before.creatures.get(hit.who)
            if pc is None or pc.kind != "pc":
                continue
            name, left = self.name(hit.who), (pc.sheet.hp or 99) - pc.value("hp")
            foe = self.name(hit.source) if hit.source else ""
            if hit.armor and hit.hp < left <= hit.severity:
                blow = f"a blow from {foe}" if foe else "a blow"
                yield (
                    75,
                    f"Armor turns {blow}, and saves {name}'s last Hit Point",
                    f"{name} barely stays standing",
                    (hit.who,),
                )
            elif hit.hp and hit.who not in self.statuses:
                text = f"{name} takes a {'grievous ' * (hit.hp >= 3)}wound"
                yield 3 * min(hit.hp, 3), text + f" from {foe}" * bool(foe), text * (hit.hp >= 3), (hit.who,)

    def deeds(self) -> Found:
        step = self.step
        felled = [who for who, status in self.statuses.items() if status == "defeated"]
        foes = self.cast.several(felled, step)
        weight = sum(
            2 if (sheet := step.after.creatures[who].sheet).minion else 8 + 2 * (sheet.hp or 0) for who in felled
        )
        roll = next(iter(of_kind(step, e.DualityRolled)), None)
        if roll is None:
            if felled:
                yield (
                    20 + min(weight, 30),
                    f"{foes} fall{'s' * (len(felled) == 1)}",
                    f"{foes} fall{'s' * (len(felled) == 1)}",
                    (),
                )
            return
        pcs = tuple(filter(None, [roll.who, roll.partner]))
        who = self.cast.several(pcs, step)
        targets = self.cast.several([attack.target for attack in of_kind(step, e.Attacked) if attack.hit], step)
        fells = "bring down" if roll.partner else _FELLS[step.action.number % len(_FELLS)]
        deed = self.story if is_predicate(self.story) and not roll.partner else ""
        deed = deed or (f"{fells} {foes}" if felled else f"hit{'s' * (not roll.partner)} {targets}" if targets else "")
        deed = deed or f"succeed{'s' * (not roll.partner)}"
        brief = f"{who} {fells} {foes}" * bool(felled)
        chance = chance_of_success(roll)
        if felled and roll.side == "crit":
            yield 70 + min(weight, 15), f"A critical from {who} fells {foes}", brief, pcs
        elif felled:
            together = "Striking together, " * bool(roll.partner)
            yield 20 + min(weight, 30) + 10 * bool(roll.partner), together + brief, brief, pcs
        if not roll.success:
            return
        if chance <= _LONG_ODDS if chance is not None else (roll.difficulty or 0) >= _HARD and roll.side != "crit":
            odds = f" ({_percent(chance)})" if chance is not None and self.cast.lens.gm else ""
            stake = 50 + (round(100 * (_LONG_ODDS - chance)) if chance is not None else 0)
            yield stake, self.quoting(f"Against long odds{odds}, {who} {deed}"), "", pcs
        elif roll.side == "crit":
            bare = deed.startswith("succeed")
            yield (
                38,
                self.quoting(
                    f"{who} roll{'s' * (not roll.partner)} a critical" if bare else f"With a critical, {who} {deed}"
                ),
                "",
                pcs,
            )
        elif roll.partner:
            yield 40, self.quoting(f"In a Tag Team, {who} {deed}"), "", pcs
        elif dealt := max((hit.amount or 0 for hit in of_kind(step, e.DamageTaken)), default=0):
            yield min(12 + dealt // 2, 30), f"{who} deals {dealt} damage to {targets} in one blow", "", pcs

    def tides(self) -> Found:
        step, lens = self.step, self.cast.lens
        for fired in of_kind(step, e.CountdownFired):
            countdown = step.before.countdowns.get(fired.countdown)
            if countdown and lens.sees(fired.countdown, step.before):
                name, rolls = lens.name(fired.countdown, step.before), of_kind(step, e.DualityRolled)
                text = f"Time runs out on “{name}”"
                if countdown.kind == "progress":
                    text = f"{self.name(rolls[0].who) if rolls else 'The party'} completes “{name}”"
                pcs = (rolls[0].who,) if rolls and countdown.kind == "progress" else ()
                yield 35 if fired.loops else 55, text, text, pcs
        for phase in of_kind(step, e.PhaseChanged):
            text = f"{self.name(phase.who)} rises again" + f", as {phase.name}" * (
                phase.name != lens.name(phase.who, step.before)
            )
            yield 60, text, text, ()
        if (spent := sum(one.amount for one in of_kind(step, e.FearSpent))) >= 3:
            yield 30 + 5 * spent, self.quoting(f"The GM spends {number_word(spent)} Fear at once"), "", ()


def _percent(chance: Fraction) -> str:
    return f"{round(100 * float(chance), 1):g}%, or {chance.numerator} in {chance.denominator}"


def tally(name: str, rolls: list[e.DualityRolled]) -> str:
    """For a PC with no moment of their own."""
    won = sum(roll.success is True for roll in rolls)
    hopeful = sum(roll.side in ("hope", "crit") for roll in rolls)
    if won:
        return f"{name} comes through {'once' if won == 1 else 'twice' if won == 2 else amount_of(won, 'time')}."
    times = "once" if len(rolls) == 1 else "twice" if len(rolls) == 2 else amount_of(len(rolls), "time")
    return f"{name} steps up {times}{', and finds Hope in it' * bool(hopeful)}."
