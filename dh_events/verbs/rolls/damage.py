"""`damage`: it completes an attack's open hit, or is damage with no attack."""

from dh_events.errors import Refused
from dh_events.events import DamageTaken, FeatureUsed, FollowedUp
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Cause, FollowUpKind
from dh_events.grammar.phrases import Grammar, Slots, flag, read, targets
from dh_events.grammar.reader import CREATURES, Reader
from dh_events.remedies import Fix, Remedy
from dh_events.rules.attacks import targets_among
from dh_events.rules.draft import Draft
from dh_events.rules.effects import hooks
from dh_events.rules.harm import pipeline
from dh_events.rules.harm.damage import Damage, Hit, Strike
from dh_events.rules.pools import Cost, pay_all
from dh_events.verbs.choosers import damage_choosers, payers
from dh_events.verbs.follow_ups.hosts import OpenHit, only_open_target, open_actions, open_hit
from dh_events.verbs.phrases import damage as damage_phrases
from dh_events.verbs.phrases.shared import COST, some_targets
from dh_events.verbs.verb import Choosers, FollowUp, Intent, Verb, intent


@intent("damage")
class DealDamage(Intent):
    """Damage with no attack roll. Its costs are paid by the `source`, or with none, by the first target."""

    targets: tuple[Id, ...]
    damage: Damage
    source: Id | None = None
    costs: tuple[Cost, ...] = ()

    def decide(self, draft: Draft) -> None:
        """Hits every target."""
        source = draft.creature(self.source) if self.source else None
        targets = targets_among(draft, self.targets)
        if targets:
            pay_all(draft, source or targets[0], self.costs, cause=Cause.FEATURE)
        strike = Strike(source, throws=self.damage.silent, hits=[Hit(target) for target in targets])
        hooks.resolve(draft, strike, self.damage)
        if any(hit.blow is None for hit in strike.hits):
            message = "A correction throws no dice, so this needs its result."
            draft.object("missing_dice", "damage", message, Remedy(Fix.GIVE_DAMAGE_OR_FACES), forceable=False)

    def acts_for(self) -> Choosers:
        """The targets, the source, and whoever pays."""
        return {*self.targets} | payers(self.source or self.targets[0], self.costs)


@intent("land")
class LandDamage(FollowUp, pipeline.AltersHits):
    """The damage of an attack whose hit was left open."""

    targets: tuple[Id, ...]
    attacker: Id
    damage: Damage = Damage()
    costs: tuple[Cost, ...] = ()

    def alter(self, draft: Draft, strike: Strike) -> None:
        """Gives the damage to the open hits on its targets."""
        waiting = [
            hit for hit in strike.hits if hit.blow is None and (strike.one_roll or hit.target.id in self.targets)
        ]
        if not waiting or strike.attacker is None:
            draft.lie_dormant("no_hit", "That action has no open hit on them.")
            return
        draft.emit(FollowedUp(draft.part.number, FollowUpKind.DAMAGE, waiting[0].target.id))
        pay_all(draft, strike.attacker, self.costs, cause=Cause.FEATURE)
        pipeline.deal(draft, strike, self.damage, hits=waiting, throw=self.damage.silent)
        if waiting[0].blow is None:
            draft.object("missing_dice", "damage", "This needs the damage.", Remedy(Fix.GIVE_DAMAGE), forceable=False)

    def acts_for(self) -> Choosers:
        """The attacker, whoever pays, and all whose choices the damage makes."""
        return payers(self.attacker, self.costs) | damage_choosers(self.damage, self.targets)


_TARGETS = targets(*CREATURES)
_GRAMMAR = Grammar(
    keywords={
        **damage_phrases.KEYWORDS,
        **COST,
        **damage_phrases.FROM,
        "damage": damage_phrases.amount,
        "crit": flag("critical damage"),
    },
    patterns=[damage_phrases.bare_amount, _TARGETS],
    mend=damage_phrases.mend,
)


def _read_damage(reader: Reader) -> Intent:
    slots = read(reader, _GRAMMAR, first=_TARGETS)
    aimed_at = _aimed_at(reader, slots)
    damage = damage_phrases.build(reader, slots, targets=len(aimed_at))
    costs = slots.many("costs")
    hit = None if "from" in slots else _shared_open_hit(reader, aimed_at)
    if hit:
        return LandDamage(hit.host, aimed_at, hit.attacker, damage=damage, costs=costs)
    if "damage" not in slots:
        reader.missing("the damage, such as 9 or 2d8+2")
    if "from" not in slots and not reader.line.force:
        _refuse_if_shared_already(reader, aimed_at, damage)
    return DealDamage(aimed_at, damage, source=slots.get("from"), costs=costs)


def _refuse_if_shared_already(reader: Reader, aimed_at: tuple[Id, ...], damage: Damage) -> None:
    """A feature's one damage roll reaches all whom it hit, whichever of them the line names."""
    latest = next(open_actions(reader), None)
    events = latest.events if latest else ()
    is_shared = any(isinstance(event, FeatureUsed) and event.rolls for event in events)
    hits = {event.who for event in events if isinstance(event, DamageTaken) and event.amount == damage.total}
    if latest and is_shared and len(hits) > 1 and hits >= set(aimed_at):
        message = f"That damage was dealt to them all in #{latest.number}."
        raise Refused("said_twice", message, "For a second hit, add `force`.")


def _aimed_at(reader: Reader, slots: Slots) -> tuple[Id, ...]:
    """The targets. `damage 9` needs no name while just one hit waits for its damage."""
    if "targets" not in slots and "from" not in slots:
        target = only_open_target(reader)
        if target:
            return (target,)
    return some_targets(reader, slots)


def _shared_open_hit(reader: Reader, aimed_at: tuple[Id, ...]) -> OpenHit | None:
    hits = {open_hit(reader, target) for target in aimed_at}
    if len(hits) > 1:
        hint = "Give each its own line, or add `from`."
        reader.fail("two_readings", "Not all of these have the same open hit.", hint)
    return hits.pop()


DAMAGE = Verb(
    "damage",
    _read_damage,
    "Completes the open hit on a target; with none open, or with `from`, it is damage with no attack.",
    examples=(
        "damage knight 9  # with one hit open, `damage 9` is enough",
        "damage rune 10 mag direct from knight",
        "damage rune 2 hp  # skips thresholds",
        "damage rune tabby 2d6+1  # no result, so the engine throws",
        "damage rune 10 phy and 6 mag  # one hit, whose parts are resisted apart",
        "damage knight 3d8 dice 2,7,5 drop lowest crit",
        "damage dredge1 9 spill dredge3 dredge4  # or `spill none`",
    ),
)
