"""Words for a number that rose or fell: Fear, a countdown, or a creature's track."""

from typing import NamedTuple

from dh_events import events as e
from dh_events.events.vocabulary import Cause, Track
from dh_events.state import Creature
from dh_projections.narration.narrator import Narrator
from dh_projections.narration.words import cause_words, track_label, with_details

# Causes that the rest of the receipt already makes plain.
_EVIDENT = {
    Cause.ADVANCEMENT,
    Cause.ARMOR,
    Cause.BREATH,
    Cause.CLEARED,
    Cause.COMPLICATION,
    Cause.CRITICAL,
    Cause.DAMAGE,
    Cause.DEATH_MOVE,
    Cause.DOWNTIME,
    Cause.GAINED,
    Cause.LEVEL,
    Cause.LOST,
    Cause.MARKED,
    Cause.PREPARE,
    Cause.REST,
    Cause.ROLL,
    Cause.ROLL_WITH_FEAR,
    Cause.ROLL_WITH_HOPE,
    Cause.SPENT,
    Cause.TICK,
}
# Causes that only set a track up.
_BOOKKEEPING = (Cause.START, Cause.REFILL, Cause.PHASE_CHANGE, Cause.ADVANCEMENT)


class Movement(NamedTuple):
    """A number that moved by `amount` from `start`. `cut` says what did not fit, if anything."""

    label: str
    start: int
    amount: int
    cause: str
    cut: str = ""

    def with_totals(self) -> str:
        """Its words with the number before and after, such as "Fear 3 -> 4"."""
        if not self.amount:
            return self._explained(f"stays {self.start}")
        return self._explained(f"{self.start} -> {self.start + self.amount}")

    def without_totals(self) -> str:
        """Its words with only the difference, such as "Fear +1"."""
        return self._explained(f"{self.amount:+}" if self.amount else "unchanged")

    def _explained(self, text: str) -> str:
        why = "" if self.cause in _EVIDENT else cause_words(self.cause)
        return with_details(f"{self.label} {text}", [why, self.cut])


def movement_of(event: e.Event, narrator: Narrator) -> Movement | None:
    """How an event moved a number, if it moved one that is worth telling."""
    table = narrator.table
    match event:
        case e.FearGained(amount, cause, lost):
            return Movement("Fear", start=table.fear, amount=amount, cause=cause, cut=_over(lost))
        case e.FearSpent(amount, cause, lost):
            return Movement("Fear", start=table.fear, amount=-amount, cause=cause, cut=_short(lost))
        case e.FearSet(amount, cause):
            why = "1 for each PC" if cause == Cause.START else cause
            return Movement("Fear", start=table.fear, amount=amount, cause=why)
        case e.CountdownTicked(id, amount, cause) if id in table.countdowns:
            return Movement(narrator.name(id), start=table.countdowns[id].value, amount=amount, cause=cause)
        case e.TrackChanged(who) if who in table.creatures and narrator.sees_numbers(who):
            return _track_movement(event, table.creatures[who], narrator.name(who))
    return None


def _track_movement(change: e.TrackChanged, creature: Creature, name: str) -> Movement | None:
    label = track_label(change.track)
    if label is None or _goes_without_saying(change, creature):
        return None
    start = creature.value(change.track)
    return Movement(f"{name} {label}", start=start, amount=change.amount, cause=change.cause, cut=_cut(change, start))


def _goes_without_saying(change: e.TrackChanged, creature: Creature) -> bool:
    if change.track == Track.STRESS:
        return False
    if creature.sheet.minion:
        return change.cause != Cause.SET
    return change.cause in _BOOKKEEPING


def _cut(change: e.TrackChanged, start: int) -> str:
    if change.track in (Track.HP, Track.STRESS):
        return ""
    if change.amount >= 0 and start + change.amount > 0:
        return _over(change.lost)
    if change.track == Track.ARMOR:
        return ""
    return _short(change.lost)


def _over(lost: int) -> str:
    return f"{lost} lost at the cap" if lost else ""


def _short(lost: int) -> str:
    return f"{lost} short" if lost else ""
