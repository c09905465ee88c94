"""What a question asks about. The projections put the answer into words."""

import re
from typing import NamedTuple

from dh_events.events.ids import Id
from dh_events.speech.facts import Fact
from dh_events.speech.situation import Situation
from dh_events.speech.tokens import Anchor

_ASKING = ("how", "what", "who", "whose", "why", "where", "be", "do", "have", "can", "remind", "tell", "explain")
_NUMBERS = ("fear", "hope", "stress", "hp", "armor", "gold", "evasion", "difficulty", "thresholds")


class Inquiry(NamedTuple):
    """A question. `topic` is `why`, `number`, `feature`, `person`, `spotlight` or `unsorted`.

    It is about those in `who`, and `what` is their track, a feature's name, or the words of a name.
    """

    topic: str
    who: tuple[Id, ...] = ()
    what: str = ""


def inquiry_in(fact: Fact, text: str, situation: Situation) -> Inquiry | None:
    """What this asks of the log, or None if it is a question within the story."""
    tokens = fact.tokens
    opens_as_one = any(token.is_(*_ASKING) for token in tokens[: 1 + tokens[0].is_("so", "wait", "um", "okay", "and")])
    if not (opens_as_one or len(tokens) < 4) or re.search(r'["“]|\byou\b', text):
        return None
    named = (token.names[Anchor(token.key)] for token in tokens if token.key in (Anchor.PC, Anchor.FOE, Anchor.CLOCK))
    who = tuple(Id(id) for ids in named for id in ids)
    number = next((word for word in _NUMBERS if fact.says(word)), "")
    if not who and number not in ("", "fear"):
        who = (situation.me,) if situation.me else tuple(pc.id for pc in situation.table.party)
    if not who and fact.says("countdown", "clock"):
        who = tuple(situation.table.countdowns)
    kinds = (Anchor.FEATURE, Anchor.CARD, Anchor.ITEM, Anchor.GEAR, Anchor.PART)
    thing = next((token.names[kind][0] for token in tokens for kind in kinds if kind in token.names), "")
    if fact.says("why") and (number or (who[:1] and who[0] in situation.table.countdowns)):
        return Inquiry("why", () if number == "fear" else who[:1], number)
    if thing and fact.says("what", "how", "explain", "who"):
        return Inquiry("feature", who, thing)
    if asked := re.fullmatch(r"(?i)\s*what does (.{1,40}?) do\W*", text):
        return Inquiry("feature", who, asked[1])
    if fact.says("spotlight", "turn"):
        return Inquiry("spotlight")
    is_about_the_table = (
        fact.says("vulnerable", "restrained", "hidden", "dead", "alive", "hurt", "left", "at") or "doing" in text
    )
    if number or (who and (is_about_the_table or who[0] in situation.table.countdowns)):
        return Inquiry("number", () if number == "fear" else who, number)
    asks_who = next((at for at, token in enumerate(tokens) if token.is_("be", "'s", "about")), None)
    name = [
        token for token in tokens[(asks_who or 0) + 1 :] if token.word[0].isalpha() and not token.is_("again", "the")
    ]
    if asks_who is not None and fact.says("who", "about") and 0 < len(name) <= 3:
        return Inquiry("person", who, text[name[0].start : name[-1].end])
    return None
