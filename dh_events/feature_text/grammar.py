"""The pieces that heads and phrases are made of. The feature's owner is always SELF, and the GM is GM."""

import re

from dh_events.english import NUMBERS, ONE_TO_TEN
from dh_events.rules.sheets import TRAITS

TRAIT = "|".join(TRAITS)
RANGE = r"(?:from |beyond )*(?:within|at|up to|beyond) (?:very )?(?:melee|close|far|SELF's weapon's|their)? ?range"
_OF = r"(?: of (?:SELF|them|it|(?:the|that|this|a|an|SELF's) \w+))?"
WHERE = (
    rf"{RANGE}{_OF}|in front of (?:SELF|them)|(?:with)?in "
    r"(?:this|that|the|its|their|SELF's|a) (?:area|path|scene|line|barrier)"
    r"|affected|(?:knocked back |affected )?(?:in )?this way|SELF can (?:touch|see)|who can (?:see or )?hear SELF"
    r"|of SELF's choice|other than SELF|nearby|SELF succeeds? against"
)
_KINDS = (
    r"(?:targets?|creatures?|PCs?|characters?|adversar(?:y|ies)|enemy|enemies|all(?:y|ies)|attacker|someone|everyone)"
)
_WHICH = (
    r"(?:(?:all|any|each|every|both|up to \w+|the|that|those|these|an?|another|one"
    r"|two|three|SELF's|of|other|willing) )*"
)
WHO = (
    rf"(?:SELF and (?:all|each of SELF's) allies(?: (?:{WHERE}))*|SELF(?!'s)|GM|they|them|it"
    rf"|{_WHICH}(?:(?-i:[A-Z][a-z]+ed|Vulnerable|Hidden) )?{_KINDS}(?: (?:{WHERE}))*)\b"
)
# Which targets will do is for the table to judge, as range is.
WHICH_ONES = r"(?: (?:who (?:is|are|has|have)|with \d+ or more|SELF has|or group of) [^,]*?(?=$|,| and | to ))?"
THEIR = r"(?:(?:SELF's|their|its|the|that|this|an?|the target's) )?"

DICE = r"\d{0,2}d\d{1,3}(?: ?[+-] ?\d{1,3}\b)?"
NUMBER = rf"(?:{DICE}|\d{{1,3}}|an?|another|{'|'.join(ONE_TO_TEN)})\b"
TRACK = r"(?:Hope|Fear|Stress|HP|Hit Points?|Armou?r Slots?|tokens?|handfuls? of gold)\b"
TYPES = r"(?:(?:direct|physical|magical|magic|or|and) )*"
CONDITION = (
    r"(?:vulnerable|restrained|(?-i:On Fire|Asleep|Guilty|Invisible|Spectral|Unstoppable|Unstuck|Focus"
    r"|[A-Z][a-z]{2,}(?:ed|en)))\b"
)

_COUNTS = {
    rf"(?:SELF's )?(?:subclass's )?({TRAIT}|proficiency|level|tier|spellcast)(?: trait)?": "",
    r"SELF's available Armor Score": "free armor",
    r"SELF's Armor Score": "score",
    r"the (?:number of )?(?:tokens|Hope|Stress) (?:SELF )?(?:spent|marked)": "spent",
    (
        r"the (?:number of )?(?:HP|Hit Points) (?:they |SELF )?marked"
        r"(?: by (?:SELF|the target))?(?: from this attack)?"
    ): "wounds",
    r"SELF's current number of marked HP|the number of Hit Points SELF currently have marked": "marked",
    r"the number of PCs": "pcs",
    r"the level of the card": "card",
    r"the number of tokens on this card": "tokens",
    r"SELF's unmarked Stress": "free stress",
    rf"either SELF's ((?:{TRAIT}) or (?:{TRAIT}))": "",
    r"(?:the|its) (?:highest )?result(?: rolled)?": "last",
}
COUNT = rf"(?:twice |half )?(?:{'|'.join(_COUNTS)})(?: \(minimum 1\))?".replace(f"({TRAIT}|", f"(?:{TRAIT}|").replace(
    "SELF's ((", "SELF's (?:("
)

_ENDS = {
    r"scene|battle ends": "scene",
    r"long rest": "long rest",
    r"(?<!long )\brest\b": "rest",
    r"end of the session": "session",
    r"next act\b|next action|make an action roll(?! t)|makes an action roll": "act",
    r"an attack succeeds against": "hit",
    r"next attack made against": "attacked",
    r"(?:SELF's|their) next attack": "attack",
    r"clears? (?:a|at least 1) (?:HP|Hit Point)": "healed",
    r"clears? a Stress": "calmed",
    r"(?<!fail a )roll with Hope": "hope",
    r"(?<!fail a )roll with Fear": "fear",
    r"(?:they|SELF|it) takes? damage": "damaged",
    r"SELF takes Severe": "source severe",
    r"SELF takes? Major": "source major",
    r"SELF is (?:defeated|destroyed)|SELF marks their last": "source falls",
}
_TRACKS = {"hit": "hp", "armour": "armor", "handful": "gold", "handfuls": "gold", "tokens": "token"}


def pattern(text: str) -> re.Pattern[str]:
    """Compiles without regard to case, which only names and conditions have."""
    return re.compile(text, re.IGNORECASE)


def amount_of(words: str | None) -> str:
    """A number or dice, as a stored formula."""
    words = (words or "1").casefold().replace(" ", "")
    if words in ONE_TO_TEN:
        return str(NUMBERS[words])
    return "1" if words in ("a", "an", "another") else words


def track_of(words: str) -> str:
    """The track that these words name. Tokens are just `token`, since they go by their feature's name."""
    first = words.casefold().split()[0]
    return _TRACKS.get(first, first)


def count_of(words: str) -> tuple[int, str]:
    """A factor and the name of a count, such as 2 and `strength` for `twice your Strength`."""
    lower = words.casefold()
    bare = re.sub(r"^(?:twice|half) | \(minimum 1\)$", "", words, flags=re.IGNORECASE)
    for said, name in _COUNTS.items():
        match = re.fullmatch(said, bare, re.IGNORECASE)
        if match:
            half = "half " if lower.startswith("half") else ""
            return 2 if lower.startswith("twice") else 1, half + (name or match[1].casefold())
    raise ValueError(words)


def types_of(words: str) -> str:
    """The damage types among these words, and `direct`."""
    lower = words.casefold()
    return " ".join(kind for kind in ("phy", "mag", "direct") if kind in lower)


def ends_of(words: str) -> tuple[str, ...]:
    """All that ends an effect and that the engine can see. Whatever else does, the table ends by hand."""
    return tuple(end for said, end in _ENDS.items() if re.search(said, words, re.IGNORECASE))
