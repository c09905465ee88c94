"""Follow-ups that change a roll already made: reroll, bonus, a late verdict, and joining a group action."""

from attrs import evolve, frozen

from dh_events import events as e
from dh_events.language.phrases import Grammar, bare_number, read
from dh_events.language.reader import Reader, Slot
from dh_events.rules.dice import action_roll, totals
from dh_events.rules.dice.roll import Attempt, Roll
from dh_events.rules.draft import Draft
from dh_events.rules.features import using as features
from dh_events.rules.pools import Cost, pay_all
from dh_events.verbs.follow_ups.hosts import closed, open_actions
from dh_events.verbs.phrases import roll as roll_phrases
from dh_events.verbs.phrases.shared import COST, payers
from dh_events.verbs.verb import FollowUp, Verb, intent


@frozen(repr=False)
class RollFollowUp(FollowUp):
    def alter(self, draft: Draft, attempt: Attempt) -> None:
        raise NotImplementedError


def attempt(draft: Draft, who: str, roll: Roll, throws: bool) -> Attempt:
    made = Attempt(draft.creature(who), roll, draft.own, throws)
    for follow_up in draft.each_follow_up(RollFollowUp):
        follow_up.alter(draft, made)
    return made


def choosers(who: str, roll: Roll) -> set[str | None]:
    gm_only = roll.foe_experiences or roll.press or roll.free
    others = {die.who for die in roll.helpers + roll.plus} | {roll.tag}
    return {who, *filter(None, others)} | ({None} if gm_only else set())


def judges(roll: Roll) -> set[str | None]:
    """Where a roll already has something to beat, only the GM may say otherwise."""
    return set() if roll.vs is None and roll.verdict is None else {None}


@intent("reroll")
class Reroll(RollFollowUp):
    who: str
    roll: Roll = Roll()

    def alter(self, draft: Draft, attempt: Attempt) -> None:
        if attempt.roller.id != self.who:
            draft.lie_dormant("not_theirs", "That is somebody else's roll.")
            return
        draft.emit(e.FollowedUp(draft.part.number, "reroll", self.who))
        for name in self.roll.uses:
            features.use(draft, attempt.roller, name, priced=not self.roll.costs)
        pay_all(draft, attempt.roller, self.roll.costs, "reroll")
        old, roll = attempt.roll, attempt.roll.rerolled(self.roll)
        if self.roll.silent:
            attempt.thrower, attempt.throws = draft.part, True
        elif roll.faces or roll.total is not None or roll.side == "crit":
            attempt.thrower, attempt.throws = draft.part, False
        if self.roll.total is not None:
            attempt.bonus = 0
        elif old.total is not None and roll.total is None and not roll.side and not (roll.trait or roll.modifier):
            draft.tell("The first result was a bare total, so no modifier was added to the new dice.")
        attempt.roll = roll

    def acts_for(self) -> set[str | None]:
        return judges(self.roll) | choosers(self.who, self.roll) | payers(self.who, self.roll.costs, self.roll.then)


@intent("bonus")
class AddBonus(RollFollowUp):
    who: str
    amount: int
    costs: tuple[Cost, ...] = ()

    def alter(self, draft: Draft, attempt: Attempt) -> None:
        roll = attempt.roll
        if attempt.roller.id != self.who:
            draft.lie_dormant("not_theirs", "That is somebody else's roll.")
        elif roll.total is None and not roll.faces and not attempt.throws:
            draft.lie_dormant("no_total", "That roll has no total to add to.", "Say `success` if it now succeeds.")
        else:
            draft.emit(e.FollowedUp(draft.part.number, "bonus", self.who, self.amount))
            pay_all(draft, attempt.roller, self.costs, "bonus", self.amount)
            attempt.bonus += self.amount

    def acts_for(self) -> set[str | None]:
        return payers(self.who, self.costs)


@intent("verdict")
class GiveVerdict(RollFollowUp):
    success: bool

    def alter(self, draft: Draft, attempt: Attempt) -> None:
        roll = attempt.roll
        faces = roll.faces or [face for _, face in attempt.thrower.said.thrown.get("duality", ())]
        critical = roll.side == "crit" or (attempt.roller.kind == "pc" and len(set(faces)) == 1)
        if not self.success and critical and draft.lie_dormant("critical", "A critical cannot fail.", forceable=True):
            return
        draft.emit(e.FollowedUp(draft.part.number, "success" if self.success else "fail"))
        attempt.roll = evolve(roll, verdict=self.success)


@intent("join")
class JoinGroup(RollFollowUp):
    """A helper's reaction that came after the leader's roll."""

    who: str
    roll: Roll = Roll()

    def alter(self, draft: Draft, attempt: Attempt) -> None:
        if attempt.roller.id != self.roll.leader or attempt.roll.group_of is None:
            draft.lie_dormant("no_group", "That is not a group action.")
            return
        if any(isinstance(event, e.FollowedUp) and event.who == self.who for event in draft.events):
            draft.lie_dormant("said_twice", "That PC has already joined this group action.")
            return
        helper = Attempt(draft.able(draft.creature(self.who)), self.roll, draft.part, self.roll.silent)
        rolled = totals.duality(draft, helper, (), action_roll.prepare(draft, helper))
        success = action_roll.judge(helper, rolled.total, rolled.side == "crit", self.roll.vs or attempt.roll.vs)
        if success is None:
            message = "A group action needs to know whether this reaction succeeded."
            draft.object("no_outcome", self.who, message, "Add `vs N`, `success` or `fail`.", forceable=False)
        draft.emit(e.FollowedUp(draft.part.number, "group", self.who, 1 if success else -1))
        attempt.joined += 1 if success else -1

    def acts_for(self) -> set[str | None]:
        return choosers(self.who, self.roll) | payers(self.who, self.roll.costs)


def waiting_group(line: Reader, leader: str) -> int | None:
    """The leader's group roll, if no other action roll has come since."""
    for action in open_actions(line):
        for event in action.events:
            if isinstance(event, e.DualityRolled) and not event.reaction:
                waits = event.who == leader and action.said.intent.get("roll", {}).get("group_of") == ()
                return action.number if waits else None
    return None


def _last_roll(line: Reader, who: str | None) -> int:
    if line.host is not None:
        return line.host
    latest = True
    for action in line.earlier():
        rolled = next((event for event in action.events if isinstance(event, e.DualityRolled | e.D20Rolled)), None)
        if rolled is None:
            continue
        if who in (None, rolled.who) and line.line.on in (None, action.number):
            if latest or line.line.force:
                return action.number
            closed(line, f"Another roll has been made since #{action.number}.", action.number)
        latest = False
    whose = f" by {line.table.name_of(who)}" if who else ""
    closed(line, f"There is no open roll{whose} to change.", line.line.on)


def _reroll(line: Reader) -> Reroll:
    roller = line.table.creatures[line.subject("pc", "foe")]
    found = read(line, Grammar(roll_phrases.KEYWORDS, roll_phrases.PATTERNS, roll_phrases.mend))
    host = _last_roll(line, roller.id)
    earlier = [event for action in line.earlier() if action.number == host for event in action.events]
    first = next((event for event in earlier if isinstance(event, e.DualityRolled)), None)
    if first:
        dice = {"hope_die": first.sides[0], "fear_die": first.sides[1]}
        found.update({die: sides for die, sides in dice.items() if die not in found})
    reaction = first is None or first.reaction
    return Reroll(host, roller.id, evolve(roll_phrases.build(line, found, roller, reaction), reaction=False))


def _signed(line: Reader) -> Slot | None:
    return None if (amount := line.maybe_signed()) is None else Slot("amount", amount)


def _bonus(line: Reader) -> AddBonus:
    who = line.subject("pc", "foe")
    found = read(line, Grammar(COST, [_signed, bare_number("amount")]))
    if "amount" not in found:
        line.missing("an amount such as +3")
    return AddBonus(_last_roll(line, who), who, found["amount"], found.many("costs"))


def _verdict(line: Reader) -> GiveVerdict:
    read(line)
    return GiveVerdict(_last_roll(line, None), line.words[0].key == "success")


REROLL = Verb(
    "reroll",
    _reroll,
    "A new result for the last roll. All that is not restated stays.",
    ("reroll rune 8/7 cost 2 hope", "reroll rune 17 hope"),
)
BONUS = Verb("bonus", _bonus, "Adds to the last roll after the fact.", ("bonus rune +3",))
SUCCESS = Verb("success", _verdict, "The last roll succeeded.", ("success",))
FAIL = Verb("fail", _verdict, "The last roll failed.", ("fail",))
