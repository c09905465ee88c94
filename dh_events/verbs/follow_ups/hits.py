"""Follow-ups that change a hit: `armor`, `reduce`, `redirect` and `wither`."""

from dh_events.events import FollowedUp
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Cause, FollowUpKind, Kind
from dh_events.grammar.phrases import Grammar, bare_number, one_word, read
from dh_events.grammar.reader import CREATURES, Reader
from dh_events.remedies import Fix, Remedy
from dh_events.rules.draft import Draft
from dh_events.rules.harm.damage import Hit, Strike
from dh_events.rules.harm.pipeline import AltersHits, SoftensHits
from dh_events.rules.harm.severity import armor_objection, severity
from dh_events.rules.pools import Cost, pay_all
from dh_events.verbs.choosers import payers
from dh_events.verbs.follow_ups.hosts import attacked, last_hit
from dh_events.verbs.phrases.damage import FROM
from dh_events.verbs.phrases.shared import COST
from dh_events.verbs.verb import Choosers, FollowUp, Verb, intent


def _damaging_hit(draft: Draft, strike: Strike, who: Id) -> Hit | None:
    """The hit on this creature, if it has its damage. Otherwise the follow-up in hand lies dormant."""
    hit = strike.on(who)
    if hit is None:
        draft.lie_dormant("no_hit", "That action does not hit them.")
        return None
    if hit.blow is None:
        name = hit.target.name
        draft.lie_dormant("no_damage", f"The hit on {name} has no damage yet.", Remedy(Fix.GIVE_DAMAGE_FIRST, name))
        return None
    return hit


@intent("armor")
class MarkArmor(FollowUp, SoftensHits):
    """Armor Slots marked against a hit."""

    who: Id
    slots: int = 1
    costs: tuple[Cost, ...] = ()

    def soften(self, draft: Draft, strike: Strike) -> None:
        """Adds the slots to the hit, if they can be marked and it would still mark a Hit Point."""
        hit = _damaging_hit(draft, strike, self.who)
        if hit is None or hit.blow is None:
            return
        objection = armor_objection(hit.target, hit.blow, hit.armor + self.slots)
        if objection and draft.lie_dormant(
            objection.code, objection.message, objection.remedy, forceable=objection.forceable
        ):
            return
        if severity(draft, hit, hit.blow) <= hit.armor:
            message = f"That hit marks none of {hit.target.name}'s HP."
            draft.lie_dormant("no_damage", message, Remedy(Fix.LEAVE_OUT_ARMOR))
            return
        draft.emit(FollowedUp(draft.part.number, FollowUpKind.ARMOR, self.who, amount=self.slots))
        pay_all(draft, hit.target, self.costs, cause=Cause.FEATURE)
        hit.armor += self.slots

    def acts_for(self) -> Choosers:
        """The armor's wearer, and whoever pays."""
        return payers(self.who, self.costs)


def _read_armor(reader: Reader) -> MarkArmor:
    who = reader.subject(*CREATURES)
    slots = read(reader, Grammar(COST, [bare_number("slots")]))
    armor_slots = slots.get("slots", 1)
    if armor_slots == 0:
        reader.fail("out_of_range", "That marks no armor.", "Leave the number out to mark one slot.")
    return MarkArmor(last_hit(reader, who).host, who, armor_slots, costs=slots.many("costs"))


ARMOR = Verb("armor", _read_armor, "Marks an Armor Slot against the last hit on that PC.", examples=("armor rune",))


@intent("reduce")
class Reduce(FollowUp, AltersHits):
    """Damage taken off a hit before it meets the target's thresholds, or `steps` of severity after."""

    who: Id
    amount: int
    costs: tuple[Cost, ...] = ()
    half: bool = False
    steps: int = 0

    def alter(self, draft: Draft, strike: Strike) -> None:
        """Takes the amount off the hit. A cost in held dice spends the one that shows that amount."""
        hit = _damaging_hit(draft, strike, self.who)
        if hit is None or hit.blow is None:
            return
        if hit.blow.amount is None and not self.steps:
            message = "That hit was given in HP, so it has no damage to reduce."
            draft.lie_dormant("no_damage", message, Remedy(Fix.AMEND_ACTION))
            return
        draft.emit(FollowedUp(draft.part.number, FollowUpKind.REDUCE, self.who, amount=self.amount))
        pay_all(draft, hit.target, self.costs, cause=Cause.FEATURE, face=self.amount)
        hit.reduced += self.amount
        hit.halvings += self.half
        hit.softened += self.steps

    def acts_for(self) -> Choosers:
        """The target, and whoever pays."""
        return payers(self.who, self.costs)


def _read_reduce(reader: Reader) -> Reduce:
    who = reader.subject(*CREATURES)
    slots = read(reader, Grammar({**COST, **one_word("by", "half", "severity")}, [bare_number("amount")]))
    if "amount" not in slots and "by" not in slots:
        reader.missing("the amount, `half` or `severity`")
    host, costs = last_hit(reader, who).host, slots.many("costs")
    if slots.get("by") == "severity":
        return Reduce(host, who, 0, costs, steps=slots.get("amount", 1))
    return Reduce(host, who, slots.get("amount", 0), costs, half="by" in slots)


REDUCE = Verb(
    "reduce",
    _read_reduce,
    "Takes some damage off the last hit.",
    examples=("reduce rune 3", "reduce rune half", "reduce rune severity cost 1 stress  # by one threshold"),
)


@intent("redirect")
class Redirect(FollowUp, AltersHits):
    """A hit taken by `who` in place of its target."""

    who: Id
    away_from: Id
    costs: tuple[Cost, ...] = ()

    def alter(self, draft: Draft, strike: Strike) -> None:
        """Moves the hit. The first target's armor does not go with it."""
        hit = strike.on(self.away_from)
        if hit is None or strike.on(self.who) or self.who not in draft.table.creatures:
            draft.lie_dormant("no_hit", "That hit cannot move to them: it misses, or already hits them.")
            return
        draft.emit(FollowedUp(draft.part.number, FollowUpKind.REDIRECT, self.who))
        hit.target = draft.able(draft.creature(self.who))
        hit.armor = 0
        pay_all(draft, hit.target, self.costs, cause=Cause.FEATURE)

    def acts_for(self) -> Choosers:
        """Whoever steps in, and whoever pays."""
        return payers(self.who, self.costs)


def _read_redirect(reader: Reader) -> Redirect:
    who = reader.subject(*CREATURES)
    slots = read(reader, Grammar({**COST, **FROM}))
    host, targets = last_hit(reader, slots.get("from"))
    if reader.host:
        # The hit has been moved already, so only the attack still says whose it was.
        targets = attacked(reader) or targets
    if "from" not in slots and len(targets) != 1:
        reader.fail("two_readings", f"Whose hit in #{host} moves?", "Add `from NAME`.")
    return Redirect(host, who, away_from=slots.get("from") or targets[0], costs=slots.many("costs"))


REDIRECT = Verb(
    "redirect",
    _read_redirect,
    "Moves the last hit to somebody else.",
    examples=("redirect tabby cost 1 stress", "redirect tabby from rune"),
)


@intent("wither")
class RollWither(FollowUp, AltersHits):
    """The Fear die that a PC rolled for the Wither token that a hit gave them."""

    who: Id
    face: int

    def alter(self, draft: Draft, strike: Strike) -> None:
        """Gives the hit the die's face."""
        hit = _damaging_hit(draft, strike, self.who)
        if hit is None:
            return
        if not (strike.attacker and strike.attacker.sheet.withered):
            draft.lie_dormant("no_token", "That hit did not come from anything Withered.")
            return
        draft.emit(FollowedUp(draft.part.number, FollowUpKind.WITHER, self.who, amount=self.face))
        hit.wither = self.face

    def acts_for(self) -> Choosers:
        """The PC who rolls."""
        return {self.who}


def _read_wither(reader: Reader) -> RollWither:
    who = reader.subject(Kind.PC)
    face = read(reader, Grammar(patterns=[bare_number("face")])).get("face", 0)
    if not 1 <= face <= 12:
        reader.missing("the Fear die's face, from 1 to 12")
    return RollWither(last_hit(reader, who).host, who, face)


WITHER = Verb("wither", _read_wither, "The Fear die rolled for a new Wither token.", examples=("wither rune 7",))
