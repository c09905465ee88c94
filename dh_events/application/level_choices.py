"""Whether a new level still has something for a PC to choose."""

from dh_events.rules.cards import OWED, legal_cards
from dh_events.rules.levels import open_options
from dh_events.state import Creature, Table


def has_a_choice(table: Table, pc: Creature) -> bool:
    """Whether they could take an advancement now, or a card that they are owed."""
    return bool(open_options(pc) or (pc.value(OWED) and legal_cards(table, pc)))
