"""Attacks, by PCs and by adversaries."""

import re
from collections.abc import Sequence

from attrs import evolve

from dh_events import events as e
from dh_events import limits
from dh_events.language import names
from dh_events.language.phrases import Grammar, Phrase, Slots, flag, read, targets
from dh_events.language.reader import CREATURES, Reader, Slot
from dh_events.rules import encounter, pools, spotlight
from dh_events.rules.conditions import end_condition, expire
from dh_events.rules.dice import action_roll, totals
from dh_events.rules.dice.roll import Attempt, Roll
from dh_events.rules.draft import Draft
from dh_events.rules.features import using as features
from dh_events.rules.harm.damage import Damage, Hit, Strike
from dh_events.state import Creature
from dh_events.verbs.follow_ups import hits
from dh_events.verbs.follow_ups import rolls as roll_follow_ups
from dh_events.verbs.phrases import damage as damage_phrases
from dh_events.verbs.phrases import roll as roll_phrases
from dh_events.verbs.phrases.shared import payers, some_targets
from dh_events.verbs.verb import Intent, Verb, intent

COPIES = re.compile(r"[x×]([0-9]+)")


@intent("attack")
class Attack(Intent):
    """`others` are the rest of a Group Attack. `companion` lends its damage dice to its owner's roll."""

    who: str
    targets: tuple[str, ...]
    roll: Roll = Roll()
    damage: Damage = Damage()
    foe: bool = False
    others: tuple[str, ...] = ()
    unarmed: bool = False
    companion: str | None = None
    range: str | None = None

    def decide(self, draft: Draft) -> None:
        attempt = roll_follow_ups.attempt(draft, self.who, self.roll, self.roll.silent and self.damage.silent)
        attacker = attempt.roller
        aimed = [draft.able(target, also=["blazing"]) for target in draft.present(self.targets)]
        count = self._take_spotlight(draft, attempt) if self.foe else 1
        rolled: e.D20Rolled | e.DualityRolled
        if self.foe:
            rolled = totals.d20(draft, attempt, aimed, action_roll.prepare(draft, attempt))
            rolled = evolve(rolled, reaction=attempt.roll.reaction, attackers=count)
            critical = rolled.critical
        else:
            rolled = action_roll.duality_roll(draft, attempt, aimed)
            critical = rolled.side == "crit"

        attacks = self._judge(draft, attempt, aimed, rolled.total, critical)
        results = {attack.hit for attack in attacks}
        success = True if True in results else False if results == {False} else None
        rolled = evolve(
            rolled, success=success, difficulty=min(filter(None, (a.against for a in attacks)), default=None)
        )
        for event in (rolled, *attacks):
            draft.emit(event)
        if isinstance(rolled, e.DualityRolled):
            action_roll.pay_out(draft, attempt, rolled)
        else:
            pools.pay_all(draft, attacker, attempt.roll.then, "feature")

        strike = self._strike(draft, attacker, critical, count, attempt.throws)
        strike.hits = [Hit(target) for target, attack in zip(aimed, attacks, strict=True) if attack.hit is not False]
        strike.missed = [attack.target for attack in attacks if attack.hit is False]
        struck = [hit.target for hit in strike.hits if success]
        hits.resolve(draft, strike, self.damage)
        self._aftermath(draft, attacker, struck)
        if isinstance(rolled, e.DualityRolled):
            action_roll.wind_up(draft, attempt, rolled, attack=True)

    def _take_spotlight(self, draft: Draft, attempt: Attempt) -> int:
        foes = [attempt.roller, *draft.present(self.others)]
        if not attempt.roll.reaction:
            spotlight.must_act(draft, [draft.able(foe) for foe in foes], attempt.roll.free)
        if self.others:
            pools.spend_fear(draft, 1, "Group Attack", self.who)
        return len(foes)

    def _judge(
        self, draft: Draft, attempt: Attempt, aimed: Sequence[Creature], total: int | None, critical: bool
    ) -> list[e.Attacked]:
        roll = attempt.roll
        raised = totals.experience_bonus(draft, aimed[0], roll.foe_experiences) if aimed else 0
        dealt = {target for landed in draft.each_follow_up(hits.LandDamage) for target in landed.targets}
        attacks = []
        for target in aimed:
            against = roll.vs if roll.vs is not None else action_roll.difficulty_of(draft, attempt, target, True)
            against = None if against is None else against + raised * (target is aimed[0])
            hit = action_roll.judge(attempt, total, critical, against)
            if hit is None and total is not None:
                what = "Difficulty" if target.kind == "foe" else "Evasion"
                draft.needs(target, what, f"{what.lower()} 12", "Say `hit` or `miss`")
            elif hit is None and (not self.damage.silent or target.id in dealt):
                hit = True
            attacks.append(e.Attacked(self.who, target.id, hit, against))
        return attacks

    def _strike(self, draft: Draft, attacker: Creature, critical: bool, count: int, throws: bool) -> Strike:
        sheet = draft.able(draft.creature(self.companion)).sheet if self.companion else attacker.sheet
        if self.range and sheet.range and not encounter.within(self.range, sheet.range):
            draft.tell(f"{self.range.title()} is beyond this attack's range of {sheet.range.title()}.")
        if self.unarmed:
            return Strike(attacker, "d4", critical=critical, throws=throws)
        if self.roll.trait == "spellcast" and not self.companion:
            return Strike(attacker, None, ("mag",), critical=critical, throws=throws)
        weakened = sheet.horde and 2 * attacker.value("hp") >= (sheet.hp or 1)
        weapon = sheet.horde if weakened else sheet.damage
        if self.roll.tag and weapon and self.damage.formula is None:
            weapon = hits.with_partner(weapon, draft.creature(self.roll.tag))
        return Strike(attacker, weapon, sheet.damage_types or ("phy",), bool(sheet.direct), critical, count, throws)

    def _aftermath(self, draft: Draft, attacker: Creature, struck: Sequence[Creature]) -> None:
        for target in struck:
            expire(draft, target, "hit")
        if attacker.sheet.momentum and any(target.kind == "pc" for target in struck):
            pools.gain_fear(draft, 1, "Momentum", attacker.id)
        end_condition(draft, attacker, lambda found: found.name == "hidden", "attacked")
        expire(draft, attacker, "attack", *(("roll", "act") if self.foe else ()))
        features.remind(draft, attacker, "hits" if struck else "misses")

    def acts_for(self) -> set[str | None]:
        lent = {die.who for die in self.damage.extra if die.who} | set(self.targets if self.damage.armor else ())
        choosers = roll_follow_ups.choosers(self.who, self.roll) | roll_follow_ups.judges(self.roll)
        return choosers | payers(self.who, self.roll.costs, self.roll.then) | lent


def distance(line: Reader) -> str:
    """A range band, by name or from a distance."""
    if (length := line.maybe_number()) is not None:
        return encounter.range_band(length, "squares" if line.keyword("squares", "feet", "ft") == "squares" else "feet")
    band = line.keyword("melee", "close", "far", "very", "very-close", "very-far")
    return f"very {line.keyword('close', 'far')}" if band == "very" else band.replace("-", " ")


def _mend(old: Slots, new: Slots) -> dict[str, str]:
    return roll_phrases.mend(old, new) | damage_phrases.mend(old, new)


_TARGETS = targets(*CREATURES)
_KEYWORDS: dict[str, Phrase] = {
    **roll_phrases.KEYWORDS,
    **damage_phrases.KEYWORDS,
    "damage": damage_phrases.amount,
    "unarmed": flag("unarmed"),
    "companion": lambda line: Slot("companion", line.name("companion")),
    "at": lambda line: Slot("range", distance(line)),
}
GRAMMAR = Grammar(_KEYWORDS, [*roll_phrases.PATTERNS, _TARGETS], _mend)


def _group(line: Reader) -> list[str]:
    """`dredge x4`: that many of one block, those yet to be spotlighted first."""
    table = line.table
    standing = [foe for foe in table.of_kind("foe") if foe.status == "up"]
    line.subject_at = line.at
    choices = [(name, foe.block or foe.id) for foe in standing for name in {foe.block or foe.name, foe.name}]
    block = line.one_of(choices, "foe")
    count = int((line.match(COPIES) or line.unknown())[1])
    group = [foe for foe in standing if (foe.block or foe.id) == block]
    if not 1 <= count <= min(len(group), limits.COPIES):
        message = f"Only {names.listed((foe.name for foe in group), most=6)} can join this attack."
        line.fail("out_of_range", message, f"Try x{len(group)}.")
    group.sort(key=lambda foe: (not (table.ready and foe.id == table.holder), foe.id in table.spotlighted))
    line.named += [foe.id for foe in group[:count]]
    return list(line.named)


def _parse(line: Reader) -> Attack:
    who, *others = _group(line) if COPIES.fullmatch(line.next_key) else [line.subject("pc", "foe")]
    attacker = line.table.creatures[who]
    found = read(line, GRAMMAR, first=lambda line: _TARGETS(line) if line.whole_name() else None)
    aimed = some_targets(line, found)
    roll = roll_phrases.build(line, found, attacker)
    damage = damage_phrases.build(line, found, len(aimed))
    if who in aimed:
        line.fail("two_readings", f"{attacker.name} is both attacker and target.", "", found.word("targets"))
    if roll.versus:
        line.fail("two_readings", "An attack is judged against its targets.", "Leave out `vs`.", found.word("vs"))
    if attacker.kind == "pc" and roll.silent and not (damage.silent or roll.reaction or attacker.status == "blazing"):
        line.fail("missing_word", "Was that with Hope or with Fear?", "Add `hope` or `fear`.", found.word("targets"))
    if attacker.kind != "pc" and (wrong := [slot for slot in ("unarmed", "companion") if slot in found]):
        line.fail("wrong_roller", f"This is for PCs, and {attacker.name} is not one.", "", found.word(wrong[0]))
    foe = attacker.kind == "foe"
    return Attack(
        who, aimed, roll, damage, foe, tuple(others), "unarmed" in found, found.get("companion"), found.get("range")
    )


ATTACK = Verb(
    "attack",
    _parse,
    "An attack by a PC or a foe. It takes every phrase of `roll` and of `damage`.",
    (
        "attack rune knight 16 hope damage 9 mag  # announced totals",
        "attack rune knight 5/5 +1 damage 2d8+2 dice 8,4  # faces; a critical's bonus is added for you",
        "attack rune knight dredge1 25 fear damage 17  # several targets, one roll",
        "attack rune knight  # the engine throws it all, from the sheet",
        "attack rune knight 15 hope  # the hit stays open until: damage knight 9",
        "attack tabby knight 18 hope tag rune damage 9 and 7  # a Tag Team's two rolls make one hit",
        "attack rune knight 9/4 spellcast damage spellcast d8 dice 3,6 extra d6 4",
        "attack tabby knight 9/4 strength unarmed dice 3 cover 2 at close",
        "attack knight rune 16 damage 10 armor  # a foe's total; or `d20 14`, `hit`, `miss`, `crit`",
        "attack dredge x4 rune 14  # a Group Attack",
    ),
)
