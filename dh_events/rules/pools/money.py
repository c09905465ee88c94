"""Gold, which is held as handfuls and loose coins."""

from dh_events.events.vocabulary import Cause, Track
from dh_events.remedies import Fix, Remedy
from dh_events.rules.draft import Draft
from dh_events.rules.pools.kinds import GOLD_CAP
from dh_events.rules.pools.tracks import change
from dh_events.state import Creature

# What a line calls gold of any unit, counted in coins. It is stored.
MONEY = "money"
COINS_IN = {"coin": 1, "gold": 10, "handful": 10, "bag": 100, "chest": 1000}
_HANDFUL = COINS_IN["handful"]
_MOST_COINS = (GOLD_CAP + 1) * _HANDFUL - 1


def coins_of(pc: Creature) -> int:
    """All of a PC's gold, in coins."""
    return pc.value(Track.GOLD) * _HANDFUL + pc.value(Track.COINS)


def change_money(draft: Draft, pc: Creature, coins: int, cause: str) -> None:
    """Adds coins, or takes them away. Only what is spent has to be there."""
    wanted = coins_of(pc) + coins
    if wanted > _MOST_COINS:
        draft.object("full", f"{pc.id} gold", f"{pc.name} cannot carry more than 1 chest, 9 bags and 9 handfuls.")
    elif wanted < 0 and cause == Cause.SPENT:
        held = pc.value(Track.GOLD)
        message = f"{pc.name} has only {held} {'handful' if held == 1 else 'handfuls'} of gold."
        draft.object("cannot_afford", f"{pc.id} gold", message, Remedy(Fix.ASK_WHY, pc.name, Track.GOLD))
    handfuls, loose = divmod(min(max(wanted, 0), _MOST_COINS), _HANDFUL)
    change(draft, pc, Track.GOLD, amount=handfuls - pc.value(Track.GOLD), cause=cause)
    change(draft, pc, Track.COINS, amount=loose - pc.value(Track.COINS), cause=cause)
