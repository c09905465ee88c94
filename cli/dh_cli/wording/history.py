"""Words for what has been done to an action."""

from dh_projections.audit.history import CorrectionView

_PAST_TENSE = {
    "undo": "struck",
    "redo": "restored",
    "amend": "amended",
    "insert": "inserted",
    "retell": "retold",
    "pin": "pinned to the recap",
    "omit": "dropped from the recap",
    "unpin": "left for the recap to choose",
    "keep": "kept",
    "drop": "dropped",
    "return": "brought back",
}


def corrected(correction: CorrectionView, *, with_line: bool = True) -> str:
    """A correction in a phrase, such as `amended by #12: misheard (was: roll rune 9 fear)`."""
    text = f"{_PAST_TENSE[correction.verb]} by #{correction.number}"
    if correction.by != "gm":
        text += f", from {correction.by}'s seat"
    if correction.reason:
        text += f": {correction.reason}"
    if correction.was and with_line:
        text += f" (was: {correction.was})"
    return text
