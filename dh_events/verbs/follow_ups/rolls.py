"""Follow-ups that change a roll already made: `reroll`, `bonus`, `success` and `fail`."""

from attrs import evolve

from dh_events.events import DualityRolled, FollowedUp
from dh_events.events.ids import Id
from dh_events.events.vocabulary import FollowUpKind, Kind, Side
from dh_events.grammar.phrases import Grammar, bare_number, read
from dh_events.grammar.reader import Reader, Slot
from dh_events.remedies import Fix, Remedy
from dh_events.rules.dice.attempt import AltersRoll, Attempt
from dh_events.rules.dice.roll import Roll
from dh_events.rules.draft import Draft
from dh_events.rules.features.feature_uses import use
from dh_events.rules.pools import Cost, pay_all
from dh_events.verbs.choosers import judges, payers, roll_choosers
from dh_events.verbs.follow_ups.hosts import last_roll
from dh_events.verbs.phrases import roll as roll_phrases
from dh_events.verbs.phrases.shared import COST
from dh_events.verbs.verb import Choosers, FollowUp, Verb, intent


@intent("reroll")
class Reroll(FollowUp, AltersRoll):
    """A new result for a roll. `roll` holds only what is restated."""

    who: Id
    roll: Roll = Roll()

    def alter(self, draft: Draft, attempt: Attempt) -> None:
        """Pays for the reroll, and puts what it restates in place of the old."""
        if attempt.roller.id != self.who:
            draft.lie_dormant("not_theirs", "That is somebody else's roll.")
            return
        draft.emit(FollowedUp(draft.part.number, FollowUpKind.REROLL, self.who))
        for name in self.roll.uses:
            use(draft, attempt.roller, name, priced=not self.roll.costs)
        pay_all(draft, attempt.roller, self.roll.costs, cause="reroll")

        old = attempt.roll
        new = old.rerolled(self.roll)
        attempt.roll = new
        if self.roll.silent or new.states_dice:
            attempt.thrower = draft.part
            attempt.throws = self.roll.silent
        if self.roll.total is not None:
            # An announced total includes every bonus so far.
            attempt.bonus = 0
        elif old.total is not None and new.total is None and not (new.side or new.trait or new.modifier):
            draft.tell("The first result was a bare total, so no modifier was added to the new dice.")

    def acts_for(self) -> Choosers:
        """All whose choices the new roll makes, and whoever pays."""
        roll = self.roll
        return judges(roll) | roll_choosers(self.who, roll) | payers(self.who, roll.costs, roll.then)


def _read_reroll(reader: Reader) -> Reroll:
    roller = reader.table.creatures[reader.subject(Kind.PC, Kind.FOE)]
    slots = read(reader, roll_phrases.GRAMMAR)
    host = last_roll(reader, roller.id)
    first = _duality_roll_of(reader, host)
    if first and roller.kind is Kind.PC:
        slots.setdefault("hope_die", first.sides[0])
        slots.setdefault("fear_die", first.sides[1])
    # The line is checked as the kind of roll that the first was, but cannot change that kind.
    roll = roll_phrases.build(reader, slots, roller, reaction=first is None or first.reaction)
    return Reroll(host, roller.id, evolve(roll, reaction=False))


def _duality_roll_of(reader: Reader, host: int) -> DualityRolled | None:
    events = [event for action in reader.earlier() if action.number == host for event in action.events]
    return next((event for event in events if isinstance(event, DualityRolled)), None)


REROLL = Verb(
    "reroll",
    _read_reroll,
    "A new result for the last roll. All that is not restated stays.",
    examples=("reroll rune 8/7 cost 2 hope", "reroll rune 17 hope"),
)


@intent("bonus")
class AddBonus(FollowUp, AltersRoll):
    """An amount added to a roll after the fact."""

    who: Id
    amount: int
    costs: tuple[Cost, ...] = ()

    def alter(self, draft: Draft, attempt: Attempt) -> None:
        """Adds the amount to the roll. A cost in held dice spends the one that shows that amount."""
        roll = attempt.roll
        if attempt.roller.id != self.who:
            draft.lie_dormant("not_theirs", "That is somebody else's roll.")
        elif roll.total is None and not roll.faces and not attempt.throws:
            draft.lie_dormant("no_total", "That roll has no total to add to.", Remedy(Fix.SAY_SUCCESS))
        else:
            draft.emit(FollowedUp(draft.part.number, FollowUpKind.BONUS, self.who, amount=self.amount))
            pay_all(draft, attempt.roller, self.costs, cause="bonus", face=self.amount)
            attempt.bonus += self.amount

    def acts_for(self) -> Choosers:
        """The roller, and whoever pays."""
        return payers(self.who, self.costs)


def _signed_amount(reader: Reader) -> Slot | None:
    amount = reader.maybe_signed()
    return None if amount is None else Slot("amount", amount)


def _read_bonus(reader: Reader) -> AddBonus:
    who = reader.subject(Kind.PC, Kind.FOE)
    slots = read(reader, Grammar(COST, [_signed_amount, bare_number("amount")]))
    if "amount" not in slots:
        reader.missing("an amount such as +3")
    return AddBonus(last_roll(reader, who), who, slots["amount"], costs=slots.many("costs"))


BONUS = Verb("bonus", _read_bonus, "Adds to the last roll after the fact.", examples=("bonus rune +3",))


@intent("verdict")
class GiveVerdict(FollowUp, AltersRoll):
    """The GM's word, after the fact, on whether a roll succeeded."""

    success: bool

    def alter(self, draft: Draft, attempt: Attempt) -> None:
        """Gives the roll its verdict. Only `force` makes a critical fail."""
        fails_a_critical = not self.success and _shows_a_critical(attempt)
        if fails_a_critical and draft.lie_dormant("critical", "A critical cannot fail.", forceable=True):
            return
        draft.emit(FollowedUp(draft.part.number, FollowUpKind.SUCCESS if self.success else FollowUpKind.FAIL))
        attempt.roll = evolve(attempt.roll, verdict=self.success)


def _shows_a_critical(attempt: Attempt) -> bool:
    if attempt.roll.side == Side.CRIT:
        return True
    faces = attempt.roll.faces or [face for _, face in attempt.thrower.said.thrown.get("duality", ())]
    return attempt.roller.kind is Kind.PC and len(set(faces)) == 1


def _read_verdict(reader: Reader) -> GiveVerdict:
    read(reader)
    return GiveVerdict(last_roll(reader), success=reader.verb == "success")


SUCCESS = Verb("success", _read_verdict, "The last roll succeeded.", examples=("success",))
FAIL = Verb("fail", _read_verdict, "The last roll failed.", examples=("fail",))
