"""Any receipt in words: that of some records, or of a question."""

from dh_events import Receipt
from dh_events.application.values import asked_in
from dh_projections.lens import Audience
from dh_projections.narration.narrate import Narration, narrate_records


def narrate(receipt: Receipt, audience: Audience = "gm") -> Narration:
    """What a line changed and why, what is now open, and what is left to the GM. Or else the answer to it."""
    asked = asked_in(receipt)
    if asked is None:
        return narrate_records(receipt, audience)
    # Loaded here, so that a line of play does not wait for the views that answers need.
    from dh_projections.answers import answer_to

    answer, *details = answer_to(asked, audience)
    return Narration(receipt.number, "answer", answer, "", tuple(details), outcome=receipt.outcome)
