"""Spending, gaining, losing, marking and clearing."""

from attrs import frozen

from dh_events import events as e
from dh_events.language.names import quoted
from dh_events.language.phrases import Grammar, Phrase, Slots, bare_number, flag, read, targets
from dh_events.language.reader import CREATURES, Reader, Slot
from dh_events.rules import pools, spotlight
from dh_events.rules.conditions import end_condition
from dh_events.rules.draft import Draft
from dh_events.rules.pools import TOKEN, Cost
from dh_events.state import MARKED, Creature
from dh_events.verbs.phrases import shared
from dh_events.verbs.resources.conditions import CONDITIONS
from dh_events.verbs.verb import Intent, Verb, intent

# In coins.
_MONEY = {"coin": 1, "gold": 10, "handful": 10, "bag": 100, "chest": 1000}
_BOUGHT = {"complication": "complication", "feature": "feature", "effect": "ending an effect", "exp": "Experience"}
_ALLOWED = {
    "spend": ("fear", "hope", "stress", "armor", "hp", "money", TOKEN),
    "gain": ("fear", "hope", "money", "scars", TOKEN),
    "lose": ("fear", "hope", "money", "scars", TOKEN),
    "mark": ("hp", "stress", "armor"),
    "clear": ("hp", "stress", "armor", "scars", TOKEN),
}


@frozen
class Amount:
    """None means all. The track `money` is counted in coins."""

    track: str
    amount: int | None


@intent("adjust")
class Adjust(Intent):
    verb: str
    amounts: tuple[Amount, ...] = ()
    targets: tuple[str, ...] = ()
    conditions: tuple[str, ...] = ()
    source: str | None = None
    dice: tuple[int, ...] = ()
    bought: str = "complication"
    costs: tuple[Cost, ...] = ()

    def decide(self, draft: Draft) -> None:
        creatures = draft.present(self.targets)
        face = self.amounts[0].amount if self.amounts else None
        for creature in creatures[:1]:
            pools.pay_all(draft, creature, self.costs, "ending an effect" if self.conditions else "feature", face)
        for amount in self.amounts:
            if amount.track == "fear":
                self._fear(draft, draft.table.fear if amount.amount is None else amount.amount)
                continue
            for creature in creatures:
                if creature.gone and amount.track != "scars":
                    draft.able(creature)
                self._track(draft, creature, amount)
        for name in self.conditions:
            self._end(draft, creatures, name)

    def _fear(self, draft: Draft, amount: int) -> None:
        if self.verb == "gain":
            pools.gain_fear(draft, amount, "gained")
        elif self.verb == "lose":
            draft.emit(e.FearSet(-min(amount, draft.table.fear), "lost"))
        else:
            if amount == 1 and self.bought == "complication" and draft.table.last_bought in ("seizure", "extra move"):
                draft.tell("The last move paid for itself. If this was for that move, undo it.")
            pools.spend_fear(draft, amount, self.bought)

    def _track(self, draft: Draft, creature: Creature, wanted: Amount) -> None:
        track, adds = wanted.track, self.verb in ("gain", "mark")
        if track == "money":
            self._money(draft, creature, wanted.amount)
            return
        amount = wanted.amount
        if amount is None:
            fills = adds or (self.verb == "spend" and track in MARKED)
            amount = (pools.cap_of(creature, track) or 0) - creature.value(track) if fills else creature.value(track)
        cause = {"spend": "spent", "lose": "lost"}.get(self.verb, f"{self.verb}ed")
        if self.verb == "spend":
            spotlight.respect_lock(draft, draft.able(creature))
            for face in self.dice or [None]:
                pools.pay(draft, creature, Cost(track, 1 if face else amount), cause, face)
        elif self.verb == "mark" and track == "stress":
            pools.mark_stress(draft, creature, amount, cause)
        else:
            lost = pools.change(draft, creature, track, amount if adds else -amount, cause)
            if self.dice and amount > lost:
                draft.emit(e.DiceHeld(creature.id, track.removeprefix(TOKEN), gained=self.dice[: amount - lost]))

    def _money(self, draft: Draft, pc: Creature, coins: int | None) -> None:
        held = pc.value("gold") * 10 + pc.value("coins")
        coins = held if coins is None else coins
        most = pools.GOLD_CAP * 10 + 9
        wanted = held + coins if self.verb == "gain" else held - coins
        if wanted > most:
            draft.object("full", f"{pc.id} gold", f"{pc.name} cannot carry more than 1 chest, 9 bags and 9 handfuls.")
        elif wanted < 0 and self.verb == "spend":
            message = f"{pc.name} has only {pc.value('gold')} handfuls of gold."
            draft.object("cannot_afford", f"{pc.id} gold", message, f"To see why: why {quoted(pc.name)} gold")
        cause = {"gain": "gained", "spend": "spent"}.get(self.verb, "lost")
        gold, loose = divmod(min(max(wanted, 0), most), 10)
        pools.change(draft, pc, "gold", gold - pc.value("gold"), cause)
        pools.change(draft, pc, "coins", loose - pc.value("coins"), cause)

    def _end(self, draft: Draft, creatures: list[Creature], name: str) -> None:
        def ends(found: e.ConditionGained) -> bool:
            by_source = self.source in (None, found.source) and (found.source != "stress" or draft.said.force)
            return found.name == name and by_source

        if creatures and not any(ends(found) for creature in creatures for found in creature.conditions):
            first = creatures[0]
            if first.has(name) and not self.source:
                message = f"{first.name} is Vulnerable because all their Stress is marked."
                draft.object("strained", first.id, message, f"To end it: clear {quoted(first.name)} 1 stress")
            else:
                draft.object("no_condition", f"{first.id} {name}", f"{first.name} is not {name.title()}.")
        for creature in creatures:
            end_condition(draft, creature, ends, "cleared")

    def acts_for(self) -> set[str | None]:
        gm_only = not self.targets or any(amount.track == "fear" for amount in self.amounts)
        return {None} if gm_only else {*self.targets} | shared.payers(self.targets[0], self.costs)


def _token(line: Reader) -> Slot:
    return Slot("tracks", (TOKEN + shared.token_name(line), 1), True)


def _money(coins: int) -> Phrase:
    def read_unit(line: Reader) -> Slot:
        if coins > 1 and line.words[line.at - 1].key != "gold":
            line.accept("of")
            line.accept("gold")
        return Slot("tracks", ("money", coins), True)

    return read_unit


TRACK_WORDS: dict[str, Phrase] = {
    **{word: flag("tracks", (track, 1), many=True) for word, track in shared.TRACKS.items()},
    **{
        unit + plural: _money(coins)
        for unit, coins in _MONEY.items()
        for plural in ("", "s")
        if unit + plural != "golds"
    },
    **dict.fromkeys(["scar", "scars"], flag("tracks", ("scars", 1), many=True)),
    **dict.fromkeys(["token", "tokens"], _token),
}
_KEYWORDS: dict[str, Phrase] = {
    **TRACK_WORDS,
    **shared.COST,
    "all": flag("amounts", None, many=True),
    "dice": lambda line: Slot("dice", line.faces()),
    "for": lambda line: Slot("bought", _BOUGHT[line.keyword(*_BOUGHT)]),
    "from": lambda line: Slot("source", line.name(*CREATURES, "environment")),
}
_TARGETS = targets(*CREATURES, "environment")


def first_target(line: Reader) -> Slot | None:
    """A PC called Hope is the target in `gain hope 1 hope`, but `gain fear` is always the pool."""
    return _TARGETS(line) if line.key != "fear" and line.whole_name() else None


def _condition(line: Reader) -> Slot | None:
    named = [line.table.creatures[id] for id in line.named] or line.table.party
    held = {condition.name for creature in named for condition in creature.conditions}
    if line.word and line.whole_name() and line.word.text.casefold() not in held:
        return None
    name = line.maybe_one_of([(name, name) for name in sorted(held | set(CONDITIONS))]) if line.at > 1 else None
    return Slot("conditions", name, True) if name else None


def _amounts(line: Reader, found: Slots, verb: str) -> tuple[Amount, ...]:
    tracks, numbers = found.many("tracks"), found.many("amounts")
    if not tracks and (numbers or "conditions" not in found):
        line.missing("what to " + verb + ", such as " + ("stress" if verb in ("mark", "clear") else "hope"))
    numbers = numbers or (len(found.get("dice", ())) or 1,)
    if len(numbers) not in (1, len(tracks)):
        line.fail("two_readings", "Each number needs its track.", "Such as: 1 hp 2 stress", found.words["amounts"][-1])
    for track, _ in tracks:
        if not track.startswith(_ALLOWED[verb]):
            verbs = "`mark` or `clear`" if track in MARKED else "`gain`, `spend` or `lose`"
            message = f"`{verb}` does not go with {pools.track_name(track).replace('fear', 'Fear')}."
            line.fail("wrong_track", message, f"Use {verbs}.", found.word("tracks"))
    numbers = numbers * len(tracks) if len(numbers) == 1 else numbers
    return tuple(Amount(track, n and n * unit) for (track, unit), n in zip(tracks, numbers, strict=True))


def check_owners(line: Reader, found: Slots, tracks: list[str]) -> None:
    ids = found.flat("targets")
    if all(track == "fear" for track in tracks) and tracks and "conditions" not in found:
        if ids:
            line.fail("wrong_track", "Fear is the GM's pool, and takes no name.", "", found.word("targets"))
    elif not ids:
        line.missing("a name, or `party`")
    for creature in filter(None, map(line.table.creatures.get, ids)):
        if creature.kind != "pc" and (wrong := {"hope", "armor", "money", "scars"}.intersection(tracks)):
            message = f"Only PCs have {pools.track_name(min(wrong))}, and {creature.name} is not one."
            line.fail("wrong_track", message, "Check the name.", found.word("targets"))


def _parse(line: Reader) -> Adjust:
    verb = line.words[0].key
    patterns = [bare_number("amounts", many=True), *[_condition] * (verb == "clear"), _TARGETS]
    found = read(line, Grammar(_KEYWORDS, patterns), first=first_target)
    amounts = _amounts(line, found, verb)
    check_owners(line, found, [amount.track for amount in amounts])
    dice = found.get("dice", ())
    fits = {
        "dice": [amount.amount for amount in amounts if TOKEN in amount.track]
        == [len(dice)]
        == [len(dice)] * len(amounts)
        and verb in ("gain", "spend"),
        "bought": verb == "spend" and any(amount.track == "fear" for amount in amounts),
        "source": "conditions" in found,
        "costs": "targets" in found,
    }
    for slot in fits:
        if slot in found and not fits[slot]:
            line.fail("unused_word", "This does not fit the rest of the line.", "", found.word(slot))
    return Adjust(
        verb, amounts, found.flat("targets"), found.many("conditions"), found.get("source"),
        dice, found.get("bought", "complication"), found.many("costs"),
    )  # fmt: skip


SPEND = Verb(
    "spend",
    _parse,
    "Pays something that must be affordable. GM moves pay for themselves, and need no `spend`.",
    (
        "spend 2 fear: the bridge burns",
        "spend 1 fear for feature  # or complication (the default), effect, exp",
        "spend rune 1 hope",
        "spend rune 1 token prayer",
        "spend rune 1 handful",
    ),
)
GAIN = Verb(
    "gain",
    _parse,
    "Adds Fear, Hope, gold, tokens or a scar. What passes the cap is recorded as lost.",
    ("gain 1 fear", "gain rune 1 hope", "gain party 2 bags", "gain rune 2 token prayer dice 3,4"),
)
LOSE = Verb("lose", _parse, "Takes Hope, Fear, gold or tokens by force, stopping at 0.", ("lose party 1 hope",))
MARK = Verb(
    "mark",
    _parse,
    "Marks HP, Stress or armor by force. Stress that does not fit marks HP.",
    ("mark rune tabby 2 stress", "mark rune 1 armor"),
)
CLEAR = Verb(
    "clear",
    _parse,
    "Clears HP, Stress, armor, a scar or a condition.",
    (
        "clear rune 1 hp",
        "clear party all armor",
        "clear knight restrained",
        "clear knight restrained cost 1 fear  # the GM ends a temporary effect",
    ),
)
