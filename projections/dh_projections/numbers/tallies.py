"""Running counts over a stretch of play."""

from collections import Counter, defaultdict

from attrs import Factory, define

from dh_events import events as e
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Cause, Side, Track
from dh_projections.numbers.odds import chance_of_success, chances_of_sides

# Hope that moves for one of these causes was neither earned nor spent.
_NOT_IN_PLAY = (Cause.START, Cause.SET, Cause.LOST, Cause.SCAR)
# For these causes, the Hope that did not fit was lost at the cap.
_GAINS = (Cause.ROLL_WITH_HOPE, Cause.CRITICAL, Cause.GAINED, Cause.PREPARE)


@define
class CreatureTally:
    """What one creature has rolled, gained and suffered. `turns` counts its action rolls, and Tag Teams joined."""

    turns: int = 0
    rolls: int = 0
    sides: Counter[str | None] = Factory(Counter)
    expected_sides: dict[Side, float] = Factory(lambda: dict.fromkeys(Side, 0))
    successes: int = 0
    failures: int = 0
    with_odds: int = 0
    successes_with_odds: int = 0
    expected_successes: float = 0
    hope_earned: int = 0
    hope_spent: int = 0
    hope_lost_at_cap: int = 0
    damage_dealt: int = 0
    damage_taken: int = 0
    hp_marked: int = 0

    def count_roll(self, roll: e.DualityRolled) -> None:
        """Takes in an action roll that it made."""
        self.turns += 1
        self.rolls += 1
        self.sides[roll.side] += 1
        for side, chance_of_side in chances_of_sides(roll.sides).items():
            self.expected_sides[side] += float(chance_of_side)
        if roll.success:
            self.successes += 1
        elif roll.success is False:
            self.failures += 1

        chance = chance_of_success(roll)
        if chance is not None:
            self.with_odds += 1
            self.expected_successes += float(chance)
            if roll.success:
                self.successes_with_odds += 1

    def count_hope(self, change: e.TrackChanged) -> None:
        """Takes in a change to its Hope."""
        if change.cause in _NOT_IN_PLAY:
            return
        if change.amount > 0:
            self.hope_earned += change.amount
        else:
            self.hope_spent -= change.amount
        if change.cause in _GAINS:
            self.hope_lost_at_cap += change.lost


@define
class Tally:
    """The counts for each creature, and for the GM's Fear."""

    creatures: defaultdict[Id, CreatureTally] = Factory(lambda: defaultdict(CreatureTally))
    fear_earned: int = 0
    fear_spent: int = 0
    fear_lost_at_cap: int = 0

    def count(self, event: e.Event) -> None:
        """Takes in an event."""
        match event:
            case e.DualityRolled(reaction=False):
                self.creatures[event.who].count_roll(event)
                if event.partner:
                    self.creatures[event.partner].turns += 1
            case e.TrackChanged(who, Track.HOPE):
                self.creatures[who].count_hope(event)
            case e.TrackChanged(who, Track.HP, amount, cause) if amount > 0 and cause != Cause.SET:
                self.creatures[who].hp_marked += amount
            case e.DamageTaken():
                self.creatures[event.who].damage_taken += event.dealt or 0
                if event.source:
                    self.creatures[event.source].damage_dealt += event.amount or 0
            case e.FearGained():
                self.fear_earned += event.amount
                self.fear_lost_at_cap += event.lost
            case e.FearSpent():
                self.fear_spent += event.amount
