"""Running counts over a stretch of play."""

import re
from operator import add

from attrs import Factory, astuple, define

from dh_events import events as e
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Cause, Side, Track
from dh_events.grammar.words import head_and_rest
from dh_events.history.records import Revision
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
    with_hope: int = 0
    with_fear: int = 0
    criticals: int = 0
    expected_hope: float = 0
    expected_fear: float = 0
    expected_criticals: float = 0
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

    def __add__(self, other: "CreatureTally") -> "CreatureTally":
        return CreatureTally(*map(add, astuple(self), astuple(other)))

    def count_roll(self, roll: e.DualityRolled) -> None:
        """Takes in an action roll that it made."""
        self.turns += 1
        self.rolls += 1
        self.with_hope += roll.side == Side.HOPE
        self.with_fear += roll.side == Side.FEAR
        self.criticals += roll.side == Side.CRIT
        chances = chances_of_sides(roll.sides)
        self.expected_hope += float(chances[Side.HOPE])
        self.expected_fear += float(chances[Side.FEAR])
        self.expected_criticals += float(chances[Side.CRIT])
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
    """The counts for each creature, and for the GM's Fear. `names` are those of the party, by id."""

    creatures: dict[str, CreatureTally] = Factory(dict)
    names: dict[str, str] = Factory(dict)
    fear_curve: list[int] = Factory(list)
    fear_earned: int = 0
    fear_spent: int = 0
    fear_lost_at_cap: int = 0

    def of(self, id: str) -> CreatureTally:
        """One creature's counts."""
        if id not in self.creatures:
            self.creatures[id] = CreatureTally()
        return self.creatures[id]

    def take_in(self, later: "Tally") -> None:
        """Adds the counts of the play that came next."""
        self.creatures |= {id: self.of(id) + counts for id, counts in later.creatures.items()}
        self.names |= later.names
        self.fear_curve += later.fear_curve[1:] if self.fear_curve else later.fear_curve
        self.fear_earned += later.fear_earned
        self.fear_spent += later.fear_spent
        self.fear_lost_at_cap += later.fear_lost_at_cap

    def count(self, event: e.Event, action: Revision) -> None:
        """Takes in an event of this action."""
        match event:
            case e.DualityRolled(reaction=False):
                self.of(event.who).count_roll(event)
                if event.partner:
                    self.of(event.partner).turns += 1
            case e.TrackChanged(who, Track.HOPE):
                self.of(who).count_hope(event)
            case e.TrackChanged(who, Track.HP, amount, cause) if amount > 0 and cause != Cause.SET:
                self.of(who).hp_marked += amount
            case e.DamageTaken():
                self.of(event.who).damage_taken += event.dealt or 0
                for dealer, share in _shares(event, action):
                    self.of(dealer).damage_dealt += share
            case e.FearGained():
                self.fear_earned += event.amount
                self.fear_lost_at_cap += event.lost
            case e.FearSpent():
                self.fear_spent += event.amount


def _shares(hit: e.DamageTaken, action: Revision) -> list[tuple[Id, int]]:
    """Who dealt how much of a hit. A Tag Team shares it as the line says, and otherwise evenly."""
    dealt = hit.dealt or 0
    rolls = (event for event in action.events if isinstance(event, e.DualityRolled))
    roll = next((roll for roll in rolls if roll.partner and roll.who == hit.source), None)
    if roll is None or roll.partner is None or not hit.amount:
        return [(hit.source, dealt)] if hit.source else []
    # Only the sum of `9 and 7` is stored as a fact, in every log since the first, so the parts come from the line.
    heads = " ".join(head_and_rest(part.said.line)[0] for part in action.parts() if not part.struck)
    pairs = re.findall(r"\b([0-9]{1,9}) +and +([0-9]{1,9})\b", heads, re.IGNORECASE)
    second = next((int(b) for a, b in pairs if int(a) + int(b) == hit.amount), hit.amount // 2)
    partners = dealt * second // hit.amount
    return [(roll.who, dealt - partners), (roll.partner, partners)]
