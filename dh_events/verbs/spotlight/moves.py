"""GM moves, the spotlight, and features used by name."""

from dh_events import events as e
from dh_events.language.phrases import Grammar, Phrase, flag, read
from dh_events.language.reader import CREATURES, Reader, Slot
from dh_events.rules import pools, spotlight
from dh_events.rules.conditions import expire
from dh_events.rules.draft import Draft
from dh_events.rules.features import using as features
from dh_events.rules.pools import Cost
from dh_events.state import Creature
from dh_events.verbs.phrases import shared
from dh_events.verbs.phrases import sheet as sheet_phrases
from dh_events.verbs.verb import Intent, Verb, intent

_GM_SIDE = ("foe", "environment")
_PRICE: dict[str, Phrase] = {**shared.COST, "free": flag("free"), "reaction": flag("reaction")}


@intent("move")
class Move(Intent):
    foe: str | None = None
    costs: tuple[Cost, ...] = ()
    free: bool = False
    reaction: bool = False

    def decide(self, draft: Draft) -> None:
        foe = draft.creature(self.foe) if self.foe else Creature("", "The GM", "gm", e.Sheet())
        if self.reaction:
            draft.emit(e.Noted("reaction", (foe.id,) if self.foe else ()))
        elif spotlight.move(draft, [draft.able(foe)] if self.foe else [], free=self.free):
            expire(draft, foe, "act")
        pools.pay_all(draft, foe, self.costs, "feature")


@intent("spotlight")
class Spotlight(Intent):
    """`to` is gm or players, and `who` the foe or PC, if any."""

    to: str
    who: str | None = None
    free: bool = False

    def decide(self, draft: Draft) -> None:
        holders = [draft.able(draft.creature(self.who), also=["blazing"])] if self.who else []
        if self.to == "players":
            draft.emit(e.SpotlightSwung("players", "passed", self.who))
        elif holders:
            spotlight.move(draft, holders, free=self.free, acting=False)
        elif draft.table.gm_turn:
            draft.tell("The GM already had the spotlight.")
        else:
            spotlight.seize(draft, self.free)


@intent("use")
class UseFeature(Intent):
    """Stated costs replace the feature's own."""

    who: str
    name: str
    costs: tuple[Cost, ...] = ()
    free: bool = False
    reaction: bool = False

    def decide(self, draft: Draft) -> None:
        owner = draft.creature(self.who)
        feature = features.feature_of(owner, self.name)
        if not self.reaction and (feature is None or feature.kind not in ("reaction", "passive")):
            draft.able(owner)
            if owner.kind in _GM_SIDE:
                spotlight.must_act(draft, [owner], self.free)
                if feature and features.grants_attack(feature):
                    draft.emit(e.MoveMade((owner.id,), ready=True, continued=True))
            else:
                spotlight.respect_lock(draft, owner)
        if draft.has(owner):
            features.use(draft, owner, self.name, priced=not self.costs)
        pools.pay_all(draft, owner, self.costs, "feature")

    def acts_for(self) -> set[str | None]:
        return shared.payers(self.who, self.costs)


@intent("phase")
class ChangePhase(Intent):
    foe: str
    block: str

    def decide(self, draft: Draft) -> None:
        for foe in draft.present([self.foe]):
            pools.change_phase(draft, foe, self.block)


def _mover(line: Reader) -> Slot | None:
    return Slot("foe", foe) if (foe := line.maybe_name(*_GM_SIDE)) else None


def _move(line: Reader) -> Move:
    found = read(line, Grammar(_PRICE, [_mover]))
    if "foe" not in found and any(cost.track != "fear" and not cost.who for cost in found.many("costs")):
        line.fail("missing_word", "Who pays that?", "Name the foe: move knight cost 1 stress", found.word("costs"))
    return Move(found.get("foe"), found.many("costs"), "free" in found, "reaction" in found)


def _spotlight(line: Reader) -> Spotlight:
    side = line.accept("gm", "players")
    who = None if side else line.subject("pc", "foe")
    side = side or ("gm" if line.table.creatures[str(who)].kind == "foe" else "players")
    found = read(line, Grammar({"free": flag("free")} if side == "gm" else {}))
    return Spotlight(side, who, "free" in found)


def _use(line: Reader) -> UseFeature:
    owner = line.table.creatures[line.subject(*CREATURES, "environment")]
    name = shared.feature_name(line, owner)
    found = read(line, Grammar(_PRICE))
    return UseFeature(owner.id, name, found.many("costs"), "free" in found, "reaction" in found)


def _phase(line: Reader) -> ChangePhase:
    foe = line.subject("foe")
    block = line.one_of(sheet_phrases.blocks(line, "foe"), "stat block", "First: foe prepare NAME")
    read(line)
    return ChangePhase(foe, block)


MOVE = Verb(
    "move",
    _move,
    "A GM move. The first of a GM turn is free; any other costs 1 Fear, which is paid for you.",
    ("move: the floor gives way", "move knight cost 1 stress: a wide swing", "move free: a golden opportunity"),
)
SPOTLIGHT = Verb(
    "spotlight",
    _spotlight,
    "Hands the spotlight over. Rolls and attacks do this by themselves, so it is seldom needed.",
    ("spotlight knight", "spotlight rune", "spotlight gm", "spotlight players"),
)
USE = Verb(
    "use",
    _use,
    "Uses a feature by name, paying its price and counting its uses. A foe's action, attack included, is one move.",
    ("use rune ward", "use knight sweep", "use knight sweep cost 2 fear  # a stated cost replaces its own"),
)
PHASE = Verb(
    "phase",
    _phase,
    "Swaps a foe to a fresh stat block, and spotlights it.",
    ("phase dredge1 knight",),
)
