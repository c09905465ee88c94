"""Story words, after which all is text: `note the door is locked` needs no colon, and may say anything."""

import re
from collections.abc import Iterator

from dh_events.language.speech.cast import Cast, phrase_of
from dh_events.language.speech.situation import Situation
from dh_events.language.spelling import typed
from dh_events.language.words import with_word
from dh_events.state import Table

_NEW = r"(?:(?:add|new|open|start|begin|make|take|log)\s+(?:an?\s+)?(?:new\s+)?)?"
_BREAK = r"(?:\s*(?:[:,.]|[-–—]+\s)\s*|\s+)"
_OPENERS = {
    "note secret": r"secret note|gm note|private note|note to self|secret(?=\s*:)",
    "note": rf"{_NEW}(?:notes?|memo)(?: that| down)?|remember(?: that)?|reminder|fyi|nb|(?:jot|write) down",
    "thread": rf"{_NEW}(?:plot |story )?(?:thread|hook|mystery|loose end)|open question|question(?=\s*:)",
    "clue": rf"{_NEW}clue|(?:we|they|the party) (?:learns?|learnt|learned|finds? out|found out|discovers?) that",
    "quote": rf"{_NEW}quote(?: from| by)?",
    "place": rf"{_NEW}(?:place|location)(?: (?:called|named)|(?=\s*:))|new (?:place|location)"
    r"|(?:we|they|the party) (?:arrives?|arrived) (?:at|in)",
    "ruling": rf"{_NEW}(?:ruling|house ?rule|table rule)|i rule that|i'm ruling that",
    "scene": rf"(?:{_NEW}|(?:the )?next\s+)scene(?: (?:starts?|begins?|change|opens))?(?: (?:called|is|at|in))?"
    r"|(?:we )?cut to(?: a new scene(?: called)?)?",
    "move": r"(?:gm|dm|soft|hard) move|move(?=\s+the\b)",
    "loot": rf"{_NEW}(?:loot|treasure)|item(?=\s*:)|found(?=\s*:)",
    "npc": rf"{_NEW}npc(?: (?:called|named))?|(?:we |they |the party |party )?(?:meets?|met)|introduce",
}
_OPENER = {
    verb: re.compile(rf"\s*(?:(?:ok|okay|alright|so|right)\W+)?(?:{words}){_BREAK}(?P<text>\S.*)", re.IGNORECASE)
    for verb, words in _OPENERS.items()
}
_SECRET = re.compile(r"\s*\(?(?:secret|secretly|gm only)\)?[\s,:]+(?=\S)", re.IGNORECASE)
_NOT_A_TITLE = re.compile(
    r"(?:is |has )?(?:ends?|ended|over|done|starts?|begins?|closes?|wraps?)\b(?:\W*$|\s*[,.;:]| and\b)", re.IGNORECASE
)
_FINDS = re.compile(
    r"\s*(?P<who>.{1,80}?)\s+(?:loots|looted|pockets|pocketed|finds loot:?)\s+(?P<text>\S.*)", re.IGNORECASE
)
_MAY_FIND = re.compile(
    r"\s*(?P<who>.{1,80}?)\s+(?:finds|found|picks up|gets|takes|buys)\s+(?P<text>(?:an?|the|some)\s\D*)", re.IGNORECASE
)
_AN_AMOUNT = re.compile(
    r"\b(?:handfuls?|bags? of gold|chests? of gold|\d+ (?:gold|coins|bags|chests))\b", re.IGNORECASE
)
_NPC = re.compile(
    r"(?P<name>[^,:;(]{1,80}?)(?:\s*[,:;(]\s*(?:who\s+(?:is\s+)?)?|\s+[-–—]+\s+|\s+(?:is|who)\s+|\s+(?=(?:the|an?)\s)|[.!]?$)(?P<text>.*)"
)
_RESOLVE = re.compile(
    r"\s*(?:resolved?|close|answer)\s+(?:thread\s+)?#?(?P<number>[0-9]{1,9})\b[\s:,-]*(?P<text>.*)", re.IGNORECASE
)
_PREP = re.compile(
    r"\s*(?:prep|preparation|for next (?:time|week|session))(?P<break>\s*[:,]\s*|\s+)(?P<text>\S.*)", re.IGNORECASE
)
_BILLING = re.compile(
    r"\s*(?:pin|keep|drop|cut|omit|leave)\s+(?:beat\s+)?#?(?P<number>[0-9]{1,9})\s+(?:in|to|from|out of)\s+"
    r"(?:the\s+)?recap\W*",
    re.IGNORECASE,
)
_SAYS = re.compile(r"\s*(?P<who>[^:,\"“]{1,80}?)(?:\s+(?:says|said)[:,]?|\s*:)\s*(?P<text>\S.*)", re.IGNORECASE)
_IN_QUOTES = re.compile(r"[\"“][^\"“”]+[\"”]\W*")


def read(text: str, situation: Situation, cast: Cast) -> str | None:
    """The exact line for a sentence that opens with a story word."""
    says = _SAYS.fullmatch(text)
    if says and _IN_QUOTES.fullmatch(says["text"]) and (quote := _quote(text, cast, situation, known_only=True)):
        return quote
    first = phrase_of(text[:40])[:1]
    if first in cast.names and cast.names[first].strong:
        return _found(text, cast, situation)
    prep = _PREP.fullmatch(text)
    if prep:
        line = read(prep["text"], situation, cast) if prep["break"].isspace() else f"note: {prep['text']}"
        return with_word(line, "prep") if line else None
    billing = _BILLING.fullmatch(text)
    if billing:
        is_out = re.search(r"\b(from|out)\b", text, re.IGNORECASE)
        return f"{'omit' if is_out else 'pin'} {billing['number']}"
    resolved = _RESOLVE.fullmatch(text)
    if resolved:
        return _with_text(f"resolve {resolved['number']}", resolved["text"])
    for verb, opener in _OPENER.items():
        secret = _SECRET.match(text)
        match = opener.fullmatch(text.rstrip()) or (secret and opener.fullmatch(text[secret.end() :].rstrip()))
        if match:
            # Sooner hide `note secret door ahead` than show what was meant to be hidden.
            within = _SECRET.match(match["text"])
            line = _story(verb, match["text"][within.end() if within else 0 :], cast, situation)
            return with_word(line, "secret") if line and (secret or within) and "secret" not in verb else line
    return _found(text, cast, situation)


def _with_text(head: str, text: str) -> str:
    return f"{head}: {text.strip()}" if text.strip() else head


def _story(verb: str, text: str, cast: Cast, situation: Situation) -> str | None:
    if verb == "scene" and _NOT_A_TITLE.match(text):
        return None
    if verb == "scene":
        return _with_text(verb, text.strip('"“”'))
    if verb == "npc":
        return _named("npc", text, cast)
    if verb == "place":
        return _named("place", re.sub(r"(?i)^the\s+(?-i:(?=[A-Z]))", "", text), cast)
    if verb == "quote":
        return _quote(text, cast, situation, known_only=False) or _with_text("quote", text)
    if verb == "loot":
        return _loot(text, cast, situation)
    return _with_text(verb, text)


def _named(verb: str, text: str, cast: Cast) -> str | None:
    """The name runs to a comma, a dash or an article, or else for as long as the words have capitals."""
    match = _NPC.fullmatch(text)
    words = match["name"].split() if match else []
    if (
        not match
        or not words
        or text.count('"') % 2
        or words[0].lower() in ("a", "an", "the", "some", "with", "up")
        or phrase_of(words[0]) in cast.names
    ):
        return None
    capitals = next((at for at, word in enumerate(words) if not word[0].isupper()), len(words))
    length = capitals or (len(words) if len(words) <= 2 and match["text"] else 1)
    about = " ".join([*words[length:], match["text"].rstrip(")")])
    name = " ".join(words[:length]).strip('"“”')
    return None if '"' in name else _with_text(f"{verb} {typed(name)}", about)


def _quote(text: str, cast: Cast, situation: Situation, *, known_only: bool) -> str | None:
    """`Vey says "run"`, where Vey is at the table or has been met; or after `quote`, anybody."""
    says = _SAYS.fullmatch(text)
    if says is None:
        return None
    who = re.sub(r"(?i)^the\s+", "", says["who"])
    named = cast.names.get(phrase_of(who))
    if named and named.strong and len(named.ids) == 1:
        return _with_text(f"quote {situation.spelt(*named.ids)}", says["text"])
    is_met = any(phrase_of(npc.name) == phrase_of(who) for npc in situation.table.npcs.values())
    return _with_text(f"quote {typed(who)}", says["text"]) if is_met or not known_only else None


def _loot(text: str, cast: Cast, situation: Situation) -> str | None:
    if _AN_AMOUNT.search(text):
        return None
    match = re.fullmatch(r"(?:for |to )?(?P<who>[^\s,:]+)[\s,:]+(?:(?:gets|finds|takes|has) )?(?P<text>.+)", text)
    named = cast.names.get(phrase_of(match["who"])) if match else None
    if match and named and named.strong and named.ids[0] in situation.table.creatures and situation.is_pc(named.ids[0]):
        return _with_text(f"loot {situation.spelt(*named.ids)}", match["text"])
    return _with_text("loot", text)


def _found(text: str, cast: Cast, situation: Situation) -> str | None:
    """`Vey pockets a silver key`."""
    match = _FINDS.fullmatch(text)
    named = cast.names.get(phrase_of(match["who"])) if match else None
    if match is None or named is None or not named.strong or re.search(r"[?\d]|\band\b", match["text"]):
        return None
    line = _loot(f"{match['who']} {match['text']}", cast, situation)
    return line if line and not line.startswith("loot:") else None


def as_loot(text: str, table: Table) -> Iterator[str]:
    """The line to offer for `Vey finds a key`. It is only offered, since she may as well find a door."""
    match = _MAY_FIND.fullmatch(text)
    for pc in table.party:
        if match and phrase_of(match["who"]) == phrase_of(pc.name):
            yield f"loot {typed(pc.name)}: {match['text']}"
