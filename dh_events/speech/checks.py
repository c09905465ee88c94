"""Checks on a reading that do not rest on the tagger, since a model can be sure and wrong."""

from itertools import pairwise

from dh_events.speech.facts import DEEDS, Fact
from dh_events.speech.tokens import Anchor, Token

_COUNTED = ("hope", "fear", "stress", "hp", "damage", "armor", "physical", "magic")
_UNREAL = ("if", "unless", "would", "might", "almost", "nearly", "tomorrow", "yesterday", "or", "maybe", "could")
_CAN_BE_DENIED = (
    "mark",
    "clear",
    "gain",
    "spend",
    "lose",
    "cond",
    "dies",
    "leaves",
    "loot",
    "use",
    "armor",
    "damage",
    "rest",
)
_TAKE_RESULTS = (*DEEDS, "react", "damage", "fix", "death", "consume", "lead")
# The numbers of these are part of their words.
_TEXTS = ("note", "clue", "thread", "npc", "place", "scene", "loot", "move", "end", "help", "exp", "team", "payer")


def sign_of_a_fact(tokens: list[Token]) -> str | None:
    """Words in a piece of story that look like something which should have changed the table."""
    for left, right in pairwise(tokens):
        is_an_amount = (left.is_number or left.is_("a", "an", "another")) and right.is_(
            *_COUNTED[: 8 if left.is_number else 3]
        )
        is_a_side = (
            left.is_("with") and right.word in ("hope", "fear", "h", "f") and any(one.is_number for one in tokens)
        )
        if is_an_amount or is_a_side or (left.is_(*_COUNTED, Anchor.CLOCK, "roll", "countdown") and right.is_number):
            return f"{left.word} {right.word}"
    has_a_name = any(token.key in (Anchor.PC, Anchor.FOE) for token in tokens)
    for token in tokens:
        is_a_feature = token.key == Anchor.FEATURE and " " in token.word
        is_a_result = token.is_number and token is tokens[-1] and token.values[0] > 4 and token.word[0].isdigit()
        if token.is_("crit") or is_a_feature or (has_a_name and (token.is_("vulnerable", "restrained") or is_a_result)):
            return token.word
    return None


def counts_things(number: Token, fact: Fact) -> bool:
    """Whether a plural follows a number, as in `200 candles`."""
    after = next((token for token in fact.tokens if token.start >= number.end), None)
    return (
        after is not None
        and len(after.word) > 3
        and after.word.endswith("s")
        and not after.role
        and not after.is_(*_COUNTED, "point", "hit")
    )


def loose_end(fact: Fact) -> str | None:
    """A question about something in a fact that its lines do not account for."""
    for phrase in fact.phrases:
        for at, token in enumerate(
            phrase.tokens if phrase.kind not in (*_TEXTS, "story") and fact.kind not in _TEXTS else ()
        ):
            is_a_die = token.key == "N" and at and phrase.tokens[at - 1].word == "d"
            is_a_price = phrase.kind == "use" and any(one.is_(*_COUNTED[:3]) for one in phrase.tokens[at + 1 : at + 2])
            is_spare = token.is_number and not token.role and token.word != "one" and token.key != "XN"
            if is_spare and not is_a_die and not is_a_price:
                return f"What is the {token.word}?"
            if token.role in ("crit", "side", "total", "damage") and fact.kind not in _TAKE_RESULTS:
                return f"What is the {token.word}?"
            if token.word == "instead" and fact.kind in _CAN_BE_DENIED and phrase.kind != "armor":
                return "Is that a correction?"
            is_denied = token.is_("not", "never") and phrase.kind in _CAN_BE_DENIED and not token.role
            if (token.word in _UNREAL and fact.kind != "fix") or is_denied:
                return f"Did it happen? It says `{token.word}`."
    return None
