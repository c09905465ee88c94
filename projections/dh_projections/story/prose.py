"""Just enough English to turn numbers, names and the GM's fragments into sentences."""

import re

from dh_projections.narration.words import capital

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
# How a noun may end, and what takes that ending's place in the plural. The first that fits is used.
_PLURALS = (
    (r"(?<=ol|el|ar)f$|(?<=ni)fe$|(?<=thie)f$", "ves"),
    (r"(?<=[^aeiou])y$", "ies"),
    (r"(?<!sha)(?<!hu)man$", "men"),
    (r"(?<=ss|ch|sh|us)$|(?<=[xz])$", "es"),
    (r"(?<=s)$|(?<=dead)$|(?<=folk)$", ""),
    (r"$", "s"),
)
_QUESTION = re.compile(r"(who|what|why|where|when|how|which|is|are|will|did|does|can)\b", re.I)
_FINAL_STOP = re.compile(r"[.!?…。！？][\"'”’)]*$")
# A fragment takes its actor as subject when it opens with one of these verbs, or with a verb's form and a little word.
_VERBS = re.compile(
    r"(casts|calls|draws|fires|finds|gets|gives|goes|has|is|holds|hurls|keeps|makes|owes|plays|pulls|puts|reads|says"
    r"|sees|sends|sets|takes|tells|throws|tries|uses|wants|knows|needs|was|had|took|threw|found|made|held|drew|got"
    r"|ran|went|swung|struck|shot|leapt|fell|caught|broke|cut|hit|saw|told|gave|sang|spoke|swam|can|cannot|will"
    r"|barely|almost|nearly|finally|just|still|then|never)\b"
)
_VERB_FORM = re.compile(
    r"(?!(this|his|its|as|us|yes|thus|perhaps|sometimes|towards|across|red)\b)[a-z-]+(s|ed)"
    r"($|[,.;!]| (an?|the|it|its|his|her|him|their|them|one|two|three|both|each|every|some|no|all|for|to|at|in|into|on"
    r"|onto|off|up|down|out|over|under|through|across|along|around|behind|between|past|with|from|by|back|away|and|but"
    r"|after|against|toward|towards|forward|open|free|what|who|why|how|that|if|\w+self|\w{3,}ly|[A-Z]\w*)\b)"
)


def number_word(number: int) -> str:
    """A number, spelt out if it is small. Zero is "no"."""
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)


def amount_of(number: int, noun: str) -> str:
    """So many of a thing, such as "three Wolves"."""
    return f"{number_word(number)} {noun if number == 1 else plural(noun)}"


def times(number: int) -> str:
    """How often, such as "twice" or "three times"."""
    return {1: "once", 2: "twice"}.get(number, amount_of(number, "time"))


def plural(name: str) -> str:
    """The plural of a name. In "Knight of the Realm", it is the part before "of" that changes."""
    head, of, tail = name.partition(" of ")
    pattern, ending = next((pattern, ending) for pattern, ending in _PLURALS if re.search(pattern, head, re.I))
    return re.sub(pattern, ending, head, count=1, flags=re.I) + of + tail


def sentence(text: str, may_ask: bool = False) -> str:
    """The text with a capital and a final stop. If it `may_ask`, and opens as a question does, that is a "?"."""
    stop = "?" if may_ask and _QUESTION.match(text) else "."
    text = capital(text.strip().rstrip(",;"))
    return text if _FINAL_STOP.search(text) else text + stop


def is_predicate(fragment: str) -> bool:
    """Whether a fragment reads on from a name, as "leaps the gap" does and "the bridge burns" does not."""
    return bool(_VERBS.match(fragment) or _VERB_FORM.match(fragment))
