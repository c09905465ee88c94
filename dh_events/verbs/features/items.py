"""`give` and `discard`: what is carried changes hands, or is gone."""

from dh_events.events.ids import Id
from dh_events.events.vocabulary import Kind
from dh_events.grammar import names
from dh_events.grammar.phrases import Grammar, read
from dh_events.grammar.reader import Reader, Slot
from dh_events.rules import items
from dh_events.rules.draft import Draft
from dh_events.verbs.phrases.shared import COPIES
from dh_events.verbs.verb import Choosers, SetUp, Verb, intent


@intent("give")
class MoveItem(SetUp):
    """So many of an item pass from its `holder` `to` another, or are `discarded`. None stands for the party."""

    name: str
    holder: Id | None = None
    to: Id | None = None
    amount: int = 1
    discarded: bool = False

    def decide(self, draft: Draft) -> None:
        """Moves them."""
        item = items.take_from(draft, self.holder, self.name, self.amount)
        if item and not self.discarded and (self.to is None or draft.present([self.to])):
            items.hand_over(draft, item, self.to, min(self.amount, item.amount))

    def acts_for(self) -> Choosers:
        """Whoever parts with them. Any PC may take from the party's store, but only the GM throws that away."""
        return {self.holder or self.to}


def _holder(reader: Reader) -> Id | None:
    return None if reader.accept("party") else reader.name(Kind.PC)


def _amount(reader: Reader) -> Slot | None:
    match = reader.match(COPIES)
    if match and not int(match[1]):
        reader.fail("out_of_range", "That moves none.", "Leave the number out to move one.")
    return Slot("amount", int(match[1])) if match else None


def _read_give(reader: Reader) -> MoveItem:
    to = _holder(reader)
    carried = [item for item in reader.table.items if item.who != to]
    name = reader.one_of(
        names.themselves(dict.fromkeys(item.name for item in carried)), "item", "First: loot NAME: a rope"
    )
    slots = read(reader, Grammar({"from": lambda reader: Slot("from", _holder(reader))}, [_amount]))
    holders = [item.who for item in carried if item.name == name]
    if "from" not in slots and len(holders) > 1:
        reader.fail("two_readings", f"Several have {name}.", "Say whose, with `from NAME` or `from party`.")
    return MoveItem(name, slots.get("from", holders[0]), to, slots.get("amount", 1))


def _read_discard(reader: Reader) -> MoveItem:
    holder = _holder(reader)
    name = reader.one_of(names.themselves(items.held_by(reader.table, holder)), "item", "They carry nothing.")
    slots = read(reader, Grammar(patterns=[_amount]))
    return MoveItem(name, holder, amount=slots.get("amount", 1), discarded=True)


GIVE = Verb(
    "give",
    _read_give,
    "Hands an item to a PC, or to the party. `loot` brings items in, and `use` uses one up.",
    ("give tabby potion", "give party potion x2 from rune"),
)
DISCARD = Verb("discard", _read_discard, "An item is lost, sold or left behind.", ("discard rune potion",))
