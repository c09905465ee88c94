"""What the PCs and the party carry."""

from attrs import evolve

from dh_events.events import ItemMoved
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Kind
from dh_events.rules.draft import Draft
from dh_events.state.creature import Creature
from dh_events.state.table import Table


def held_by(table: Table, who: Id | None) -> dict[str, ItemMoved]:
    """What a PC carries, or with None the party, by name."""
    return {item.name: item for item in table.items if item.who == who}


def within_reach(table: Table, creature: Creature) -> dict[str, ItemMoved]:
    """What a creature could use. A PC's own comes before the party's."""
    return held_by(table, None) | held_by(table, creature.id) if creature.kind is Kind.PC else {}


def take_from(draft: Draft, who: Id | None, name: str, amount: int) -> ItemMoved | None:
    """Takes so many of an item from its holder, and answers with the item. Having too few is an objection."""
    item = held_by(draft.table, who).get(name)
    if item is None or item.amount < amount:
        holder = draft.creature(who).name if who else "The party"
        message = f"{holder} has only {item.amount} of {name}." if item else f"{holder} has no {name}."
        draft.object("absent", f"{who} {name}", message, forceable=False)
    if item:
        draft.emit(ItemMoved(name, -min(amount, item.amount), who, secret=item.secret))
    return item


def use_up(draft: Draft, pc: Creature, name: str) -> ItemMoved | None:
    """The item that a PC uses. One is gone, unless its text has a price or a limit, which shows that it lasts."""
    item = within_reach(draft.table, pc).get(name)
    feature = item.feature if item else None
    if feature and any(clause.uses or clause.has("pay") for clause in feature.clauses):
        return item
    return take_from(draft, item.who if item else pc.id, name, 1)


def hand_over(draft: Draft, item: ItemMoved, to: Id | None, amount: int) -> None:
    """Gives a PC, or with None the party, so many of an item."""
    draft.emit(evolve(item, amount=amount, who=to))
