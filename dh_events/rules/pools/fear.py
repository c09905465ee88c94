"""The GM's Fear."""

from dh_events.events import FearGained, FearSpent
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Cause
from dh_events.remedies import Fix, Remedy
from dh_events.rules.draft import Draft
from dh_events.state import FEAR_CAP

# What an objection calls a purchase, where that is not its cause after "a" or "an".
_PURCHASES: dict[str, str] = {
    "spend": "this",
    Cause.COMPLICATION: "this",
    Cause.SEIZURE: "seizing the spotlight",
    Cause.ENDING_AN_EFFECT: "ending an effect",
}


def gain_fear(draft: Draft, amount: int, cause: str, who: Id | None = None) -> None:
    """Gives the GM Fear, up to the cap. `who` is the creature that brought it."""
    gained = min(amount, FEAR_CAP - draft.table.fear)
    draft.emit(FearGained(gained, cause, lost=amount - gained, who=who))


def spend_fear(draft: Draft, amount: int, cause: str, who: Id | None = None) -> None:
    """Spends the GM's Fear, and objects if there is too little. `cause` is what it buys."""
    fear = draft.table.fear
    if amount > fear:
        message = f"The GM has {fear} Fear, and {_purchase(cause)} costs {amount}."
        draft.object("not_enough_fear", "", message, Remedy(Fix.ASK_WHY_FEAR))
    spent = min(amount, fear)
    draft.emit(FearSpent(spent, cause, lost=amount - spent, who=who))


def _purchase(cause: str) -> str:
    article = "an" if cause[0] in "aeiouE" else "a"
    return _PURCHASES.get(cause, f"{article} {cause}")
