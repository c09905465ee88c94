"""Damage with no attack, and the follow-ups that change a hit: damage, armor, reduce, redirect and wither."""

from attrs import frozen

from dh_events import events as e
from dh_events.errors import Refused
from dh_events.language import names
from dh_events.language.phrases import Grammar, Phrase, bare_number, read, targets
from dh_events.language.reader import CREATURES, Reader, Slot
from dh_events.rules.draft import Draft
from dh_events.rules.harm import damage as rules
from dh_events.rules.harm.damage import Damage, Hit, Strike
from dh_events.rules.pools import Cost, pay_all
from dh_events.rules.sheets import formula
from dh_events.state import Creature
from dh_events.verbs.follow_ups.hosts import closed, open_actions
from dh_events.verbs.phrases import damage as damage_phrases
from dh_events.verbs.phrases.shared import COST, payers, some_targets
from dh_events.verbs.verb import FollowUp, Intent, Verb, intent

FALLS = {"very close": "1d10+3", "close": "1d20+5", "far": "1d100+15", "very far": "1d100+15", "collision": "1d20+5"}


@frozen(repr=False)
class HitFollowUp(FollowUp):
    def alter(self, draft: Draft, strike: Strike) -> None:
        raise NotImplementedError


def resolve(draft: Draft, strike: Strike, damage: Damage) -> None:
    """Lands an action's damage. Armor comes last, so that no slot is spent on a hit that was reduced or moved."""
    if strike.hits:
        _deal(draft, strike, strike.hits, damage, strike.throws)
    for follow_up in draft.each_follow_up(HitFollowUp):
        follow_up.alter(draft, strike)
    for hit in strike.hits:
        hit.armor = min(hit.armor, rules.severity(draft, hit, hit.blow)) if hit.blow else 0
    for armor in draft.each_follow_up(MarkArmor):
        armor.soften(draft, strike)
    rules.land(draft, strike)


def _deal(draft: Draft, strike: Strike, hits: list[Hit], damage: Damage, throw: bool) -> None:
    blow = rules.roll_damage(draft, strike, damage, throw)
    for hit in hits:
        hit.blow, hit.wither = blow, damage.wither or hit.wither
        slots, hit.armor = max(damage.armor, hit.armor), 0
        if blow and slots and (why := rules.armor_objection(hit, blow, slots)):
            draft.object(why.code, why.subject, why.message, why.remedy, forceable=why.forceable)
        hit.armor = slots


def with_partner(weapon: str, partner: Creature) -> str | None:
    """A Tag Team's two damage rolls, as one formula."""
    return f"{weapon}+{formula(partner.sheet.damage, partner)}" if partner.sheet.damage else None


def _landed(draft: Draft, strike: Strike, who: str) -> Hit | None:
    hit = strike.on(who)
    if hit is None:
        draft.lie_dormant("no_hit", "That action does not hit them.")
    elif hit.blow is None:
        hint = f"First: damage {names.quoted(hit.target.name)} N"
        draft.lie_dormant("no_damage", f"The hit on {hit.target.name} has no damage yet.", hint)
    return hit if hit and hit.blow else None


@intent("damage")
class DealDamage(Intent):
    targets: tuple[str, ...]
    damage: Damage
    source: str | None = None
    costs: tuple[Cost, ...] = ()

    def decide(self, draft: Draft) -> None:
        source = draft.creature(self.source) if self.source else None
        aimed = [draft.able(target, also=["blazing"]) for target in draft.present(self.targets)]
        if aimed:
            pay_all(draft, source or aimed[0], self.costs, "feature")
        strike = Strike(source, throws=self.damage.silent, hits=[Hit(target) for target in aimed])
        resolve(draft, strike, self.damage)
        if any(hit.blow is None for hit in strike.hits):
            message = "A correction throws no dice, so this needs its result."
            draft.object("missing_dice", "damage", message, "Give the total, or `dice` with faces.", forceable=False)

    def acts_for(self) -> set[str | None]:
        return {*self.targets} | payers(self.source or self.targets[0], self.costs)


@intent("land")
class LandDamage(HitFollowUp):
    targets: tuple[str, ...]
    attacker: str
    damage: Damage = Damage()
    costs: tuple[Cost, ...] = ()

    def alter(self, draft: Draft, strike: Strike) -> None:
        waiting = [hit for hit in strike.hits if hit.target.id in self.targets and hit.blow is None]
        if not waiting or strike.attacker is None:
            draft.lie_dormant("no_hit", "That action has no open hit on them.")
            return
        draft.emit(e.FollowedUp(draft.part.number, "damage", waiting[0].target.id))
        pay_all(draft, strike.attacker, self.costs, "feature")
        _deal(draft, strike, waiting, self.damage, self.damage.silent)
        if waiting[0].blow is None:
            draft.object("missing_dice", "damage", "This needs the damage.", "Such as: damage NAME 9", forceable=False)

    def acts_for(self) -> set[str | None]:
        lent = {die.who for die in self.damage.extra if die.who} | set(self.targets if self.damage.armor else ())
        return payers(self.attacker, self.costs) | lent


@intent("armor")
class MarkArmor(FollowUp):
    who: str
    slots: int = 1
    costs: tuple[Cost, ...] = ()

    def soften(self, draft: Draft, strike: Strike) -> None:
        hit = _landed(draft, strike, self.who)
        if hit is None or hit.blow is None:
            return
        why = rules.armor_objection(hit, hit.blow, self.slots)
        if why and draft.lie_dormant(why.code, why.message, why.remedy, forceable=why.forceable):
            return
        if rules.severity(draft, hit, hit.blow) <= hit.armor:
            draft.lie_dormant("no_damage", f"That hit marks none of {hit.target.name}'s HP.", "No armor is needed.")
            return
        draft.emit(e.FollowedUp(draft.part.number, "armor", self.who, self.slots))
        pay_all(draft, hit.target, self.costs, "feature")
        hit.armor += self.slots

    def acts_for(self) -> set[str | None]:
        return payers(self.who, self.costs)


@intent("reduce")
class Reduce(HitFollowUp):
    who: str
    amount: int
    costs: tuple[Cost, ...] = ()

    def alter(self, draft: Draft, strike: Strike) -> None:
        hit = _landed(draft, strike, self.who)
        if hit and hit.blow and hit.blow.amount is None:
            draft.lie_dormant("no_damage", "That hit was given in HP, so it has no damage to reduce.", "Amend it.")
        elif hit:
            draft.emit(e.FollowedUp(draft.part.number, "reduce", self.who, self.amount))
            pay_all(draft, hit.target, self.costs, "feature", self.amount)
            hit.reduced += self.amount

    def acts_for(self) -> set[str | None]:
        return payers(self.who, self.costs)


@intent("redirect")
class Redirect(HitFollowUp):
    who: str
    away_from: str
    costs: tuple[Cost, ...] = ()

    def alter(self, draft: Draft, strike: Strike) -> None:
        hit = strike.on(self.away_from)
        if hit is None or strike.on(self.who) or self.who not in draft.table.creatures:
            draft.lie_dormant("no_hit", "That hit cannot move to them: it misses, or already hits them.")
            return
        draft.emit(e.FollowedUp(draft.part.number, "redirect", self.who))
        hit.target, hit.armor = draft.able(draft.creature(self.who)), 0
        pay_all(draft, hit.target, self.costs, "feature")


@intent("wither")
class RollWither(HitFollowUp):
    who: str
    face: int

    def alter(self, draft: Draft, strike: Strike) -> None:
        hit = _landed(draft, strike, self.who)
        if hit and not (strike.attacker and strike.attacker.sheet.withered):
            draft.lie_dormant("no_token", "That hit did not come from anything Withered.")
        elif hit:
            draft.emit(e.FollowedUp(draft.part.number, "wither", self.who, self.face))
            hit.wither = self.face

    def acts_for(self) -> set[str | None]:
        return {self.who}


def _open_hit(line: Reader, target: str) -> tuple[int, str] | None:
    """The number and attacker of the hit that waits for damage on this target."""
    waiting = {
        action.number: event.who
        for action in open_actions(line)
        for event in action.events
        if (isinstance(event, e.HitLeftOpen) and event.target == target)
        or (line.host and isinstance(event, e.Attacked))
    }
    if len(waiting) > 1:
        which = names.listed(f"#{number}" for number in sorted(waiting))
        message = f"{which} each have an open hit on {line.table.name_of(target)}."
        raise Refused("several_open", message, f"Say which: {line.line.typed(line.words)} on {max(waiting)}")
    return next(iter(waiting.items()), None)


def _only_open_target(line: Reader) -> tuple[str, ...]:
    """`damage 9` needs no name while just one hit waits for its damage."""
    kind = e.Attacked if line.host else e.HitLeftOpen
    waiting = [[event.target for event in action.events if isinstance(event, kind)] for action in open_actions(line)]
    found = [targets for targets in waiting if targets]
    return tuple(found[0]) if len(found) == 1 and len(found[0]) == 1 else ()


def _last_hit(line: Reader, target: str | None) -> tuple[int, list[str]]:
    for action in open_actions(line):
        hit = [event.who for event in action.events if isinstance(event, e.DamageTaken) and not event.spilled]
        hit += [event.target for event in action.events if isinstance(event, e.HitLeftOpen)]
        if line.host or (target in hit if target else hit):
            return action.number, hit
    whom = f" on {line.table.name_of(target)}" if target else ""
    closed(line, f"There is no recent hit{whom} to change.", line.line.on)


_TARGETS = targets(*CREATURES)
_FROM: dict[str, Phrase] = {"from": lambda line: Slot("from", line.name(*CREATURES, "environment"))}
_DAMAGE = Grammar(
    {**damage_phrases.KEYWORDS, **COST, **_FROM, "damage": damage_phrases.amount},
    [damage_phrases.bare_amount, _TARGETS],
    damage_phrases.mend,
)


def _damage(line: Reader) -> Intent:
    found = read(line, _DAMAGE, first=_TARGETS)
    aimed = ("targets" not in found and "from" not in found and _only_open_target(line)) or some_targets(line, found)
    damage = damage_phrases.build(line, found, len(aimed))
    hosts = {None} if "from" in found else {_open_hit(line, target) for target in aimed}
    if len(hosts) > 1:
        line.fail("two_readings", "Not all of these have the same open hit.", "Give each its own line, or add `from`.")
    if host := hosts.pop():
        return LandDamage(host[0], aimed, host[1], damage, found.many("costs"))
    if "damage" not in found:
        line.missing("the damage, such as 9 or 2d8+2")
    return DealDamage(aimed, damage, found.get("from"), found.many("costs"))


def _fall(line: Reader) -> DealDamage:
    def very(line: Reader) -> Slot:
        return Slot("height", f"very {line.keyword('close', 'far')}")

    def height(line: Reader) -> Slot:
        return Slot("height", line.words[line.at - 1].key.replace("-", " "))

    heights = dict.fromkeys((name.replace(" ", "-") for name in FALLS), height)
    keywords = {**heights, "very": very, "armor": damage_phrases.KEYWORDS["armor"]}
    found = read(line, Grammar(keywords, [bare_number("face"), _TARGETS]), first=_TARGETS)
    aimed = some_targets(line, found)
    if "height" not in found:
        line.missing("`very close`, `close`, `far` or `collision`")
    found.update(damage={"formula": FALLS[found["height"]]}, dice=(found["face"],) if "face" in found else ())
    if found["height"] == "collision":
        found["direct"] = True
    return DealDamage(aimed, damage_phrases.build(line, found, len(aimed)))


def _armor(line: Reader) -> MarkArmor:
    who = line.subject(*CREATURES)
    found = read(line, Grammar(COST, [bare_number("slots")]))
    if found.get("slots") == 0:
        line.fail("out_of_range", "That marks no armor.", "Leave the number out to mark one slot.")
    return MarkArmor(_last_hit(line, who)[0], who, found.get("slots", 1), found.many("costs"))


def _reduce(line: Reader) -> Reduce:
    who = line.subject(*CREATURES)
    found = read(line, Grammar(COST, [bare_number("amount")]))
    if "amount" not in found:
        line.missing("the amount")
    return Reduce(_last_hit(line, who)[0], who, found["amount"], found.many("costs"))


def _redirect(line: Reader) -> Redirect:
    who = line.subject(*CREATURES)
    found = read(line, Grammar({**COST, **_FROM}))
    host, hit = _last_hit(line, found.get("from"))
    if line.host:
        hit = [
            event.target for action in open_actions(line) for event in action.events if isinstance(event, e.Attacked)
        ] or hit
    if "from" not in found and len(hit) != 1:
        line.fail("two_readings", f"Whose hit in #{host} moves?", "Add `from NAME`.")
    return Redirect(host, who, found.get("from") or hit[0], found.many("costs"))


def _wither(line: Reader) -> RollWither:
    who = line.subject("pc")
    face = read(line, Grammar(patterns=[bare_number("face")])).get("face", 0)
    if not 1 <= face <= 12:
        line.missing("the Fear die's face, from 1 to 12")
    return RollWither(_last_hit(line, who)[0], who, face)


DAMAGE = Verb(
    "damage",
    _damage,
    "Completes the open hit on a target; with none open, or with `from`, it is damage with no attack.",
    (
        "damage knight 9  # with one hit open, `damage 9` is enough",
        "damage rune 10 mag direct from knight",
        "damage rune 2 hp  # skips thresholds",
        "damage rune tabby 2d6+1  # no result, so the engine throws",
        "damage dredge1 9 spill dredge3 dredge4  # or `spill none`",
    ),
)
FALL = Verb(
    "fall",
    _fall,
    "Damage from a fall or a collision, with the die's face or thrown by the engine.",
    ("fall rune very close 4", "fall rune collision"),
)
ARMOR = Verb("armor", _armor, "Marks an Armor Slot against the last hit on that PC.", ("armor rune",))
REDUCE = Verb("reduce", _reduce, "Takes some damage off the last hit.", ("reduce rune 3",))
REDIRECT = Verb(
    "redirect",
    _redirect,
    "Moves the last hit to somebody else.",
    ("redirect tabby cost 1 stress", "redirect tabby from rune"),
)
WITHER = Verb("wither", _wither, "The Fear die rolled for a new Wither token.", ("wither rune 7",))
