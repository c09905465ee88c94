"""The moments of a session, and what was at stake in each."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from dh_events import events as e
from dh_events.events.ids import Id
from dh_events.events.vocabulary import CountdownKind, DeathChoice, Kind, Side, Status, Track
from dh_projections.numbers.odds import chance_of_success
from dh_projections.steps import E, Step
from dh_projections.story.cast import Cast
from dh_projections.story.prose import is_predicate, number_word, sentence, times

# The stake of a PC's death, which is the highest, and the least stake of a turning point.
DEATH = 100
_TURNING = 40
# What a moment gains when the GM gave it a story.
_STORY_BONUS = 3
# A success is against long odds at this chance or, where its chance is not known, at this Difficulty.
_LONG_ODDS = 0.34
_HARD = 18
_GRIEVOUS_HP = 3
_FELLS = ("brings down", "defeats", "finishes off", "fells")


class Moment(NamedTuple):
    """Something worth retelling in the action with this number. The higher its `stake`, the more so.

    `brief` is the outcome alone, with no dice. `pcs` are those whose moment it is, and `mortal` marks a PC's fall.
    """

    stake: int
    text: str
    brief: str = ""
    pcs: tuple[Id, ...] = ()
    mortal: bool = False
    number: int = 0

    @property
    def matter(self) -> str:
        """What it is about. A PC's fall, death move and death are one matter."""
        return self.pcs[0] if self.mortal else self.text


def moments(step: Step, cast: Cast) -> Iterator[Moment]:
    """The moments of one action that the audience may know of, as sentences."""
    finder = _Finder(step, cast)
    bonus = _STORY_BONUS if finder.story else 0
    for moment in finder.all():
        yield moment._replace(
            stake=moment.stake + bonus,
            text=sentence(moment.text),
            brief=sentence(moment.brief) if moment.brief else "",
            number=step.number,
        )


def turning_points(steps: Sequence[Step], cast: Cast, most: int) -> list[Moment]:
    """The moments with the highest stakes, highest first. No action or matter has more than one."""
    turning = []
    for step in steps:
        best = max(moments(step, cast), key=lambda moment: moment.stake, default=None)
        if best and best.stake >= _TURNING:
            turning.append(best)
    by_matter: dict[str, Moment] = {}
    for moment in sorted(turning, key=lambda moment: (-moment.stake, moment.number)):
        by_matter.setdefault(moment.matter, moment)
    return list(by_matter.values())[:most]


def rolls_in_brief(name: str, rolls: Sequence[e.DualityRolled]) -> str:
    """A sentence about the rolls of a PC who had no moment of their own."""
    successes = [roll for roll in rolls if roll.success]
    if successes:
        return f"{name} comes through {times(len(successes))}."
    if any(roll.side in (Side.HOPE, Side.CRIT) for roll in rolls):
        return f"{name} steps up {times(len(rolls))}, and finds Hope in it."
    return f"{name} steps up {times(len(rolls))}."


class _Finder:
    """Looks through one action for moments. Their words are not yet sentences."""

    def __init__(self, step: Step, cast: Cast) -> None:
        self.step = step
        self.cast = cast
        self.story = cast.lens.story(step).rstrip(".")
        self.statuses = {change.who: change.status for change in self.shown(e.StatusChanged)}
        self.felled = [who for who, status in self.statuses.items() if status == Status.DEFEATED]
        self.roll = next(iter(self.shown(e.DualityRolled)), None)

    def shown(self, kind: type[E]) -> list[E]:
        return self.cast.lens.shown(self.step, kind)

    def name(self, id: Id) -> str:
        return self.cast.name(id, self.step)

    def quoting(self, text: str) -> str:
        """The text, followed by the GM's story where that stands by itself."""
        return f"{text}: {self.story}" if self.story and not is_predicate(self.story) else text

    def all(self) -> Iterator[Moment]:
        if self.felled:
            yield self._defeat()
        if self.roll and self.roll.success:
            yield from self._success(self.roll)
        yield from self._wounds()
        yield from self._countdowns()
        yield from self._gm_moves()
        yield from self._death_moves()
        yield from self._falls()

    def _defeat(self) -> Moment:
        sheets = [self.step.after.creatures[foe].sheet for foe in self.felled]
        weight = sum(2 if sheet.minion else 8 + 2 * (sheet.hp or 0) for sheet in sheets)
        stake = 20 + min(weight, 30)
        foes = self.cast.names(self.felled, self.step)
        roll = self.roll
        if roll is None:
            text = f"{foes} falls" if len(self.felled) == 1 else f"{foes} fall"
            return Moment(stake, text, brief=text)

        pcs = _rollers(roll)
        who = self.cast.names(pcs, self.step)
        brief = f"{who} {self._felling(roll)}"
        if roll.side == Side.CRIT:
            return Moment(70 + min(weight, 15), f"A critical from {who} fells {foes}", brief=brief, pcs=pcs)
        if roll.partner:
            return Moment(stake + 10, f"Striking together, {brief}", brief=brief, pcs=pcs)
        return Moment(stake, brief, brief=brief, pcs=pcs)

    def _felling(self, roll: e.DualityRolled) -> str:
        verb = "bring down" if roll.partner else _FELLS[self.step.number % len(_FELLS)]
        return f"{verb} {self.cast.names(self.felled, self.step)}"

    def _targets_hit(self) -> str:
        return self.cast.names([attack.target for attack in self.shown(e.Attacked) if attack.hit], self.step)

    def _deed(self, roll: e.DualityRolled) -> str:
        """What a successful roll did, in words that read on from the names of those who made it."""
        if is_predicate(self.story) and not roll.partner:
            return self.story
        if self.felled:
            return self._felling(roll)
        targets = self._targets_hit()
        if targets:
            return f"hit {targets}" if roll.partner else f"hits {targets}"
        return "succeed" if roll.partner else "succeeds"

    def _success(self, roll: e.DualityRolled) -> Iterator[Moment]:
        pcs = _rollers(roll)
        who = self.cast.names(pcs, self.step)
        deed = self._deed(roll)
        chance = chance_of_success(roll)
        damage = max((hit.amount or 0 for hit in self.shown(e.DamageTaken)), default=0)
        if chance is not None and chance <= _LONG_ODDS:
            odds = f"long odds ({_percent(chance)})" if self.cast.lens.gm else "long odds"
            stake = 50 + round(100 * (_LONG_ODDS - chance))
            yield Moment(stake, self.quoting(f"Against {odds}, {who} {deed}"), pcs=pcs)
        elif roll.side == Side.CRIT:
            yield Moment(38, self.quoting(_critical(roll, who, deed)), pcs=pcs)
        elif chance is None and (roll.difficulty or 0) >= _HARD:
            yield Moment(50, self.quoting(f"Against long odds, {who} {deed}"), pcs=pcs)
        elif roll.partner:
            yield Moment(40, self.quoting(f"In a Tag Team, {who} {deed}"), pcs=pcs)
        elif damage:
            text = f"{who} deals {damage} damage to {self._targets_hit()} in one blow"
            yield Moment(min(12 + damage // 2, 30), text, pcs=pcs)

    def _wounds(self) -> Iterator[Moment]:
        for hit in self.shown(e.DamageTaken):
            pc = self.step.before.creatures.get(hit.who)
            if pc is None or pc.kind != Kind.PC:
                continue
            name = self.name(pc.id)
            from_foe = f" from {self.name(hit.source)}" if hit.source else ""
            would_have_fallen = pc.sheet.hp and hit.hp < pc.sheet.hp - pc.value(Track.HP) <= hit.severity
            if hit.armor and would_have_fallen:
                text = f"Armor turns a blow{from_foe}, and saves {name}'s last Hit Point"
                yield Moment(75, text, brief=f"{name} barely stays standing", pcs=(pc.id,))
            elif pc.id in self.statuses:
                # The fall is the moment, and not the wound.
                continue
            elif hit.hp >= _GRIEVOUS_HP:
                brief = f"{name} takes a grievous wound"
                yield Moment(3 * _GRIEVOUS_HP, brief + from_foe, brief=brief, pcs=(pc.id,))
            elif hit.hp:
                yield Moment(3 * hit.hp, f"{name} takes a wound{from_foe}", pcs=(pc.id,))

    def _countdowns(self) -> Iterator[Moment]:
        for fired in self.shown(e.CountdownFired):
            countdown = self.step.before.countdowns.get(fired.countdown)
            if countdown is None:
                continue
            name = self.cast.lens.name(countdown.id, self.step.before)
            pcs: tuple[Id, ...] = ()
            if countdown.kind != CountdownKind.PROGRESS:
                text = f"Time runs out on “{name}”"
            elif self.roll:
                text = f"{self.name(self.roll.who)} completes “{name}”"
                pcs = (self.roll.who,)
            else:
                text = f"The party completes “{name}”"
            yield Moment(35 if fired.loops else 55, text, brief=text, pcs=pcs)

    def _gm_moves(self) -> Iterator[Moment]:
        for phase in self.shown(e.PhaseChanged):
            text = f"{self.name(phase.who)} rises again"
            if phase.name != self.cast.lens.name(phase.who, self.step.before):
                text += f", as {phase.name}"
            yield Moment(60, text, brief=text)
        spent = sum(spend.amount for spend in self.shown(e.FearSpent))
        if spent >= 3:
            yield Moment(30 + 5 * spent, self.quoting(f"The GM spends {number_word(spent)} Fear at once"))

    def _death_moves(self) -> Iterator[Moment]:
        for made in self.shown(e.DeathMoveMade):
            stake = DEATH if self.statuses.get(made.who) == Status.DEAD else 90
            text = f"{self.name(made.who)} {self._death_move(made)}"
            yield Moment(stake, text, brief=text, pcs=(made.who,), mortal=True)

    def _death_move(self, made: e.DeathMoveMade) -> str:
        status = self.statuses.get(made.who)
        if made.move == DeathChoice.RISK:
            return "risks it all, and dies" if status == Status.DEAD else "risks it all, and rises to fight on"
        if made.move == DeathChoice.BLAZE:
            return "chooses a blaze of glory"
        changes = [change for change in self.shown(e.TrackChanged) if change.who == made.who]
        if not any(change.track == Track.SCARS and change.amount > 0 for change in changes):
            return "clings to life"
        if status == Status.RETIRED:
            return "clings to life, though the last scar ends the journey"
        return "clings to life, at the cost of a scar"

    def _falls(self) -> Iterator[Moment]:
        attackers = {hit.who: hit.source for hit in self.shown(e.DamageTaken)}
        made_a_move = {made.who for made in self.shown(e.DeathMoveMade)}
        for who, status in self.statuses.items():
            name = self.name(who)
            if status == Status.DOWN and self.step.after.creatures[who].kind == Kind.PC:
                attacker = attackers.get(who)
                text = f"{self.name(attacker)} strikes {name} down" if attacker else f"{name} falls"
                yield Moment(65, text, brief=text, pcs=(who,), mortal=True)
            elif status == Status.DEAD and who not in made_a_move:
                yield Moment(DEATH, f"{name} dies in a blaze of glory", brief=f"{name} dies", pcs=(who,), mortal=True)


def _rollers(roll: e.DualityRolled) -> tuple[Id, ...]:
    return (roll.who, roll.partner) if roll.partner else (roll.who,)


def _critical(roll: e.DualityRolled, who: str, deed: str) -> str:
    # "With a critical, Isra succeeds" would say one thing twice, whether the verb is ours or the GM's.
    if not deed.startswith("succeed"):
        return f"With a critical, {who} {deed}"
    return f"{who} roll a critical" if roll.partner else f"{who} rolls a critical"


def _percent(chance: Fraction) -> str:
    return f"{round(100 * float(chance), 1):g}%, or {chance.numerator} in {chance.denominator}"
