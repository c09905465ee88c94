"""Checks on a reading that do not rest on the tagger, since a model can be sure and wrong."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from dh_events.english import stem
from dh_events.speech.facts import DEEDS, Fact
from dh_events.speech.model import model
from dh_events.speech.tokens import Anchor, Token

_COUNTED = ("hope", "fear", "stress", "hp", "damage", "armor", "physical", "magic")
_UNREAL = (
    "if",
    "unless",
    "would",
    "might",
    "almost",
    "nearly",
    "tomorrow",
    "yesterday",
    "or",
    "maybe",
    "could",
    "few",
    "bunch",
    "several",
)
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
_PARTING = ("lose", "leave", "drop", "give", "sell", "drink", "cross", "part", "hand")
_ENDING = ("not", "longer", "clear", "end", "gone", "off", "cure", "out", "free")
_TALK = (
    "offer",
    "want",
    "ask",
    "promise",
    "owe",
    "say",
    "demand",
    "worth",
    "will",
    "would",
    "if",
    "bet",
    "tell",
    "think",
)
# The numbers of these are part of their words.
_TEXTS = ("note", "clue", "thread", "npc", "place", "scene", "loot", "move", "end", "help", "exp", "team", "payer")


def sign_of_a_fact(tokens: list[Token], conditions: Iterable[str] = ()) -> str | None:
    """Words in a piece of story that look like something which should have changed the table."""
    for left, right in pairwise(tokens):
        if left.word == "was" and right.key == "N" and right.word.isdigit() and len(tokens) < 8:
            return f"was {right.word}"
        is_an_amount = (left.is_number or left.is_("a", "an", "another")) and right.is_(
            *_COUNTED[: 8 if left.is_number else 3]
        )
        is_a_side = (
            left.is_("with") and right.word in ("hope", "fear", "h", "f") and any(one.is_number for one in tokens)
        )
        if is_an_amount or is_a_side or (left.is_(*_COUNTED, Anchor.CLOCK, "roll", "countdown") and right.is_number):
            return f"{left.word} {right.word}"
    if tokens[:1] and tokens[0].is_("same") and len(tokens) < 5:
        return "same"
    has_a_name = any(token.key in (Anchor.PC, Anchor.FOE) for token in tokens)
    if any(token.key == Anchor.CLOCK for token in tokens) and any(token.is_("countdown", "clock") for token in tokens):
        return "countdown"
    keys = {token.key for token in tokens}
    is_mere_talk = any(token.is_(*_TALK) for token in tokens)
    for left, right in pairwise(tokens):
        is_money = (left.is_number or (left.word == "a" and "gold" in keys)) and right.is_("handful", "bag")
        is_paid = (
            is_money
            and (Anchor.PC in keys or any(token.is_("he", "she", "there") for token in tokens[:1]))
            and not is_mere_talk
        )
        is_over = (
            Anchor.FOE in keys
            and (right.is_("dead", "die", "flee") or right.word == "gone")
            and left.is_("be", "'s", Anchor.FOE)
        )
        if is_paid or (is_over and not is_mere_talk):
            return f"{left.word} {right.word}"
    said = {token.word for token in tokens}
    for condition in conditions:
        if (
            not is_mere_talk
            and all(stem(word) in keys for word in condition.split())
            and any(one.is_(*_ENDING) for one in tokens)
        ):
            return condition
    if (
        Anchor.FOE in keys
        and not is_mere_talk
        and any(token.is_("flee", "escape", "retreat", "surrender") for token in tokens)
    ):
        return next(token.word for token in tokens if token.key == Anchor.FOE)
    if Anchor.ITEM in keys and not is_mere_talk and any(token.is_(*_PARTING) for token in tokens):
        return next(token.word for token in tokens if token.key == Anchor.ITEM)
    for at, (doer, verb) in enumerate(pairwise(tokens)):
        thing = tokens[at + 2 : at + 8]
        is_portable = verb.is_("keep", "pocket", "loot", "receive") or any(
            is_of_sort(token, "treasure") for token in thing
        )
        is_taken = is_of_sort(verb, "pockets") and any(token.is_("a", "an", "the") for token in thing[:2])
        if doer.is_(Anchor.PC, "he", "she") and is_taken and is_portable and not is_mere_talk:
            return f"{verb.word} {thing[0].word}"
    if not said.isdisjoint(("undo", "inventory")):
        return min(said & {"undo", "inventory"})
    if "N" in keys and not said.isdisjoint(("meant", "sorry", "react", "reaction")):
        return next(token.word for token in tokens if token.key == "N")
    if Anchor.PC in keys and len(tokens) < 8 and any(token.is_("success", "fail", "pass") for token in tokens[-3:]):
        return next(token.word for token in reversed(tokens) if token.is_("success", "fail", "pass"))
    if any(token.word == "die" for token in tokens) and "N" in keys and len(tokens) < 8:
        return "die"
    for token in tokens:
        is_a_feature = token.key in (Anchor.FEATURE, Anchor.BLOCK) and " " in token.word
        is_a_result = token.is_number and token is tokens[-1] and token.values[0] > 4 and token.word[0].isdigit()
        if (
            token.is_("crit")
            or is_a_feature
            or (has_a_name and (token.is_("vulnerable", "restrained", "unrestrained") or is_a_result))
        ):
            return token.word
    return None


def supposition_in(tokens: Sequence[Token]) -> str | None:
    """A question, if the way that a whole line opens or ends says that it may not have happened."""
    first, second = [*(token.word for token in tokens if not token.is_("so", "um", "okay", "and", "wait")), "", ""][:2]
    is_asked = (
        first in ("does", "can", "should", "could", "would", "did", "is")
        and len(tokens) > 3
        and any(token.is_(Anchor.PC, Anchor.FOE, "i", "we") for token in tokens[1:4])
    )
    is_recalled = first in ("suppose", "imagine", "yesterday") or (first, second) in (
        ("last", "week"),
        ("last", "time"),
        ("what", "if"),
    )
    is_asked = is_asked or (tokens[-1].key == "?" and not any(token.key in (".", ",") for token in tokens))
    is_recalled = is_recalled or any(token.word in ("almost", "nearly") for token in tokens[:2])
    is_mulled = any(left.is_("think") and right.is_("about", "of") for left, right in pairwise(tokens))
    return (
        "Did that happen just now?"
        if is_asked or (is_recalled and not any(one.is_("should") for one in tokens)) or is_mulled
        else None
    )


def is_of_sort(token: Token, *lists: str) -> bool:
    """Whether a word is in one of these lists of the corpus."""
    return any(name in lists for name in model().classes.get(token.key, ()))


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


def _is_only_a_landmark(tokens: Sequence[Token], at: int) -> bool:
    """`Vey's horse`, `the guard next to Vey`."""
    after = tokens[at + 1 : at + 4]
    owns = (
        len(after) == 3
        and after[0].word == "'s"
        and after[2].is_("take", "mark")
        and not after[1].is_("go", "armor", "now", "also")
    )
    return owns or (at > 0 and tokens[at - 1].is_("to", "beside", "behind", "near"))


def loose_end(fact: Fact) -> str | None:
    """A question about something in a fact that its lines do not account for."""
    for phrase in fact.phrases:
        if phrase.kind == "damage" and phrase.says("damage") and fact.kind in DEEDS and not fact.of("damage"):
            return "How much damage?"
        for at, token in enumerate(
            phrase.tokens if phrase.kind not in (*_TEXTS, "story") and fact.kind not in _TEXTS else ()
        ):
            is_a_die = token.key == "N" and at and phrase.tokens[at - 1].word == "d"
            is_a_price = phrase.kind == "use" and any(one.is_(*_COUNTED[:3]) for one in phrase.tokens[at + 1 : at + 2])
            is_spare = (
                token.is_number
                and not token.role
                and token.word != "one"
                and not phrase.says("all", "both", "them")
                and token.key != "XN"
            )
            if is_spare and not is_a_die and not is_a_price:
                return f"What is the {token.word}?"
            if token.role in ("crit", "side", "total", "damage") and fact.kind not in _TAKE_RESULTS:
                return f"What is the {token.word}?"
            is_vague = token.word in ("half", "twice") and fact.of("damage") and not fact.of("feature")
            if is_vague or (
                token.key == Anchor.PC
                and _is_only_a_landmark(phrase.tokens, at)
                and token.role == "who"
                and fact.kind in ("damage", "mark")
            ):
                return "Who takes how much?"
            if (
                token.key == "-"
                and 0 < at < len(phrase.tokens) - 1
                and phrase.tokens[at + 1].role == "amount"
                and phrase.tokens[at - 1].is_number
            ):
                return "How many?"
            if token.word == "instead" and fact.kind in _CAN_BE_DENIED and phrase.kind != "armor":
                return "Is that a correction?"
            is_denied = token.is_("not", "never") and phrase.kind in _CAN_BE_DENIED and not token.role
            is_wondered = phrase.kind == "uncond" or (
                at and phrase.tokens[at - 1].is_("check", "see", "ask", "tell", "wonder")
            )
            if (token.word in _UNREAL and fact.kind != "fix" and not is_wondered) or is_denied:
                return f"Did it happen? It says `{token.word}`."
    return None
