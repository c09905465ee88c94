"""GM moves, the spotlight, and changes of phase."""

from dh_events.events import Noted, Sheet, SpotlightSwung
from dh_events.events.ids import Id
from dh_events.events.vocabulary import (
    Cause,
    Holder,
    Kind,
    NoteKind,
    Status,
    Track,
    Until,
)
from dh_events.grammar.phrases import Grammar, Phrase, flag, read
from dh_events.grammar.reader import Reader, Slot
from dh_events.rules import pools, spotlight
from dh_events.rules.conditions import expire
from dh_events.rules.draft import Draft
from dh_events.rules.pools import Cost
from dh_events.state import Creature
from dh_events.verbs.phrases import shared
from dh_events.verbs.phrases import sheet as sheet_phrases
from dh_events.verbs.verb import Intent, Verb, intent

_GM_SIDE = (Kind.FOE, Kind.ENVIRONMENT)
_PRICE: dict[str, Phrase] = {**shared.COST, "free": flag("free"), "reaction": flag("reaction")}


@intent("move")
class Move(Intent):
    """A GM move, perhaps by a foe. A `reaction` is no move, and only pays its costs."""

    foe: Id | None = None
    costs: tuple[Cost, ...] = ()
    free: bool = False
    reaction: bool = False

    def decide(self, draft: Draft) -> None:
        """Makes the move at its price, and pays any costs."""
        foe = draft.creature(self.foe) if self.foe else Creature(Id(""), "The GM", Kind.NOBODY, Sheet())
        if self.reaction:
            draft.emit(Noted(NoteKind.REACTION, (foe.id,) if self.foe else ()))
        elif spotlight.move(draft, [draft.able(foe)] if self.foe else [], free=self.free):
            expire(draft, foe, Until.ACT)
        pools.pay_all(draft, foe, self.costs, cause=Cause.FEATURE)


@intent("spotlight")
class Spotlight(Intent):
    """The spotlight passes `to` one side of the table, and perhaps to one foe or PC there."""

    to: Holder
    who: Id | None = None
    free: bool = False

    def decide(self, draft: Draft) -> None:
        """Passes it. A foe is spotlighted, and is yet to act."""
        holders = [draft.able(draft.creature(self.who), also=[Status.BLAZING])] if self.who else []
        if self.to is Holder.PLAYERS:
            draft.emit(SpotlightSwung(Holder.PLAYERS, Cause.PASSED, self.who))
        elif holders:
            spotlight.move(draft, holders, free=self.free, acting=False)
        elif draft.table.gm_turn:
            draft.tell("The GM already had the spotlight.")
        else:
            spotlight.seize(draft, self.free)


@intent("phase")
class ChangePhase(Intent):
    """A foe takes on another stat block."""

    foe: Id
    block: str

    def decide(self, draft: Draft) -> None:
        """Starts it afresh on that block."""
        for foe in draft.present([self.foe]):
            pools.change_phase(draft, foe, self.block)


def _mover(reader: Reader) -> Slot | None:
    foe = reader.maybe_name(*_GM_SIDE)
    return Slot("foe", foe) if foe else None


def _read_move(reader: Reader) -> Move:
    slots = read(reader, Grammar(_PRICE, [_mover]))
    if "foe" not in slots and any(cost.track != Track.FEAR and not cost.who for cost in slots.many("costs")):
        reader.fail(
            "missing_word", "Who pays that?", "Name the foe: move knight cost 1 stress", word=slots.word("costs")
        )
    return Move(slots.get("foe"), slots.many("costs"), free="free" in slots, reaction="reaction" in slots)


def _read_spotlight(reader: Reader) -> Spotlight:
    who = None
    if reader.accept(*Holder):
        side = Holder(reader.last_key)
    else:
        who = reader.subject(Kind.PC, Kind.FOE)
        side = Holder.GM if reader.table.creatures[who].kind is Kind.FOE else Holder.PLAYERS
    slots = read(reader, Grammar({"free": flag("free")} if side is Holder.GM else {}))
    return Spotlight(side, who, free="free" in slots)


def _read_phase(reader: Reader) -> ChangePhase:
    foe = reader.subject(Kind.FOE)
    block = sheet_phrases.foe_block(reader)
    read(reader)
    return ChangePhase(foe, block)


MOVE = Verb(
    "move",
    _read_move,
    "A GM move. The first of a GM turn is free; any other costs 1 Fear, which is paid for you.",
    ("move: the floor gives way", "move knight cost 1 stress: a wide swing", "move free: a golden opportunity"),
)
SPOTLIGHT = Verb(
    "spotlight",
    _read_spotlight,
    "Hands the spotlight over. Rolls and attacks do this by themselves, so it is seldom needed.",
    ("spotlight knight", "spotlight rune", "spotlight gm", "spotlight players"),
)
PHASE = Verb(
    "phase",
    _read_phase,
    "Swaps a foe to a fresh stat block, and spotlights it.",
    ("phase dredge1 knight",),
)
