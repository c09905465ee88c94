"""Cuts a feature's text into sentences, in which its owner is SELF."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

_MARKUP = re.compile(r"[*_>]+")
_BREAK = re.compile(
    r"\n\s*(?P<bullet>[-•]|\d\.)?\s*|(?<=[.:?!]) (?P<inline>[-•]) |(?<=[a-z0-9)PC\"][.;?!]) (?=[\w+]|-\d)"
)
_THE = re.compile(r"\b(?:[Tt]he|[Tt]his) ((?:[A-Z][\w-]*)(?: (?:of |the )*[A-Z][\w-]*)*)('s?)?")
# A sentence with none of these changes no number.
_CHANGES = re.compile(
    r"\d*d\d+s?\b|[+-]\d|\b(?:damage|HP|Hit Points?|Stress|Armou?r Slots?|tokens?|bonus|penalty|Evasion|thresholds?"
    r"|Proficiency|resistan\w+|immun\w+|Countdown|spotlight\w*|reroll|severity)\b"
    r"|\b(?:gains?|spends?|loses?|steal)\b[^.,]{0,25}\b(?:Hope|Fear|gold)\b"
    r"|(?-i:\b(?:Vulnerable|Restrain\w*|Hidden)\b|\b[Ss]ummon (?:\S+ ){1,3}[A-Z])|\b(?:dis)?advantage\b|\b"
    r"(?:into|to|be) (?:a )?(?:result |roll )?with (?:Hope|Fear)|\bhit that many"
    r"|\blose this benefit|\badd its value|\bDie's value by",
    re.IGNORECASE,
)

# These name a number only to say when something ends, or what is learned of it.
MENTIONS = re.compile(
    r"(?<!\w)(?:\b(?:by|upon|after|or) (?:it reduces|dealing|taking) (?:\w+ ){0,3}?damage\b"
    r"|\bor deal more than \d+ damage|sustain damage|a spell that deals damage|"
    r"(?<=drop )a Restrained target|causing environmental damage"
    r"|^Their (?:unmarked|Difficulty|tactics)\b.*|\bthe next time an adversary is spotlighted"
    r"|\b(?:complete )?the countdown(?= and| ends)"
    r"|(?:can|may) make their standard attack against all targets within range"
    r"|^While spotlighted,|\bLevels? [\d-]+ → Tier \d"
    r"|In addition to the benefits of the \w+ condition|\bmark Armor Slots as usual"
    r"|those marked Armor Slots remain marked"
    r"|\"[^\"]{1,40}\")",
    re.IGNORECASE,
)


class Sentence(NamedTuple):
    """`text` is as the feature has it, and `words` as it is read."""

    text: str
    words: str
    is_bullet: bool
    opens_paragraph: bool


@lru_cache(maxsize=64)
def changes_a_number(words: str) -> bool:
    """Whether these words speak of anything that the engine counts."""
    return bool(_CHANGES.search(MENTIONS.sub("", words)))


def sentences_of(text: str, owner: str, *, is_pc: bool) -> Iterator[Sentence]:
    """Each sentence or bullet, in order. Questions for the GM are no part of a feature's rules."""
    text = _MARKUP.sub("", text).replace("’", "'").replace("−", "-").replace("–", "-")
    text = re.sub(r"(?m)^\s*Tip:.*", "", text)
    start, is_bullet, opens = 0, False, True
    for cut in (*_BREAK.finditer(text), None):
        said = " ".join(text[start : cut.start() if cut else None].split())
        if said and not said.endswith("?"):
            yield Sentence(said, _with_self(said, owner, is_pc=is_pc).rstrip(".;! "), is_bullet, opens)
        if cut:
            start, opens = cut.end(), "\n" in cut[0] or (opens and not said)
            is_bullet = bool(cut["bullet"] or cut["inline"])


def _with_self(words: str, owner: str, *, is_pc: bool) -> str:
    stems = [word[:4] for word in re.findall(r"\w{3,}", owner)]

    def named(match: re.Match[str]) -> str:
        is_owner = all(word[:4] in stems for word in re.findall(r"[A-Z]\w+", match[1]))
        return f"SELF{chr(39) + 's' if match[2] else ''}" if is_owner else match[0]

    words = _THE.sub(named, words)
    words = re.sub(r"\b[Tt]his adversary\b", "SELF", words)
    words = re.sub(r"\b[Tt]he GM\b", "GM", words)
    words = re.sub(r"\b([Yy]ou|[Tt]hey)'re\b", r"\1 are", words)
    if is_pc:
        words = re.sub(r"\b[Yy]our\b", "SELF's", words)
    return re.sub(r"\b(?:[Yy]ou|yourself)\b(?!')", "SELF" if is_pc else "GM", words)
