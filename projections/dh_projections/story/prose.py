"""Just enough English to turn numbers, names and the GM's fragments into sentences."""

import re

from dh_events.english import number_word, plural
from dh_projections.narration.words import capital
from dh_projections.story.predicates import predicate_of

_QUESTION = re.compile(r"(who|what|why|where|when|how|which|is|are|will|did|does|can)\b", re.I)
_FINAL_STOP = re.compile(r"[.!?…。！？][\"'”’)]*$")


def amount_of(number: int, noun: str) -> str:
    """So many of a thing, such as "three Wolves"."""
    return f"{number_word(number)} {noun if number == 1 else plural(noun)}"


def times(number: int) -> str:
    """How often, such as "twice" or "three times"."""
    return {1: "once", 2: "twice"}.get(number, amount_of(number, "time"))


def sentence(text: str, may_ask: bool = False) -> str:
    """The text with a capital and a final stop. If it `may_ask`, and opens as a question does, that is a "?"."""
    stop = "?" if may_ask and _QUESTION.match(text) else "."
    text = capital(text.strip().rstrip(",;"))
    return text if _FINAL_STOP.search(text) else text + stop


def is_predicate(fragment: str) -> bool:
    """Whether a fragment reads on from a name, as "leaps the gap" does and "the bridge burns" does not."""
    return predicate_of(fragment) is not None


def unstopped(text: str) -> str:
    """The text without a final full stop, so that a sentence can go on from it."""
    return text if text.endswith("...") else text.rstrip(" .,;")


def quoted(text: str) -> str:
    """The text in one pair of quotation marks, whether or not it came in them."""
    return "“{}”".format(text.strip().strip('"“”'))
