"""Splits a text into words, numbers and marks, with each spelt one way."""

import re
from collections.abc import Container, Iterator
from enum import StrEnum
from functools import cache
from importlib.resources import files
from itertools import pairwise

from attrs import Factory, define

from dh_events.english import NUMBERS, ORDINALS, stem
from dh_events.grammar.names import slips_between
from dh_events.grammar.words import plain


class Anchor(StrEnum):
    """The kinds of name that the tagger sees in place of the name itself. Where two fit, the earlier wins."""

    PC = "PC"
    FOE = "FOE"
    CLOCK = "CLOCK"
    EXP = "EXP"
    FEATURE = "FEATURE"
    ITEM = "ITEM"
    CARD = "CARD"
    GEAR = "GEAR"
    CLASS = "CLASS"
    BLOCK = "BLOCK"
    # One word of a feature's name, as in `entangles`.
    PART = "PART"


@define
class Token:
    """A word, a number, a mark or a name. `key` is what the tagger sees, and `role` what it makes of it.

    `names` has all that an anchor could stand for: ids for creatures and countdowns, and otherwise names.
    `is_glued` says that no space comes before it, and `is_whole` that a foe's anchor says which copies it means.
    """

    word: str
    key: str
    start: int = 0
    end: int = 0
    values: tuple[int, ...] = ()
    names: dict[Anchor, tuple[str, ...]] = Factory(dict)
    role: str = ""
    is_glued: bool = False
    is_plural: bool = False
    is_whole: bool = False

    def is_(self, *words: str) -> bool:
        """Whether it is any form of one of these words, or has one of these keys."""
        return self.key in words or self.key in map(stem, words)

    @property
    def is_number(self) -> bool:
        """Whether it gives an amount of any kind."""
        return self.key in ("N", "+N", "-N", "PAIR", "XN", "DICE")


_PIECE = re.compile(
    r"""
    (?P<QUOTE>["“](?:[^"“”\s]+\s+){4,}[^"“”]*["”])
    | (?P<DICE>(?<![^\W_])(?:[0-9]{1,2}d[0-9]{1,3}(?:[+-][0-9]{1,3})?|d[0-9]{1,3}[+-][0-9]{1,3}))
    | (?P<PAIR>[0-9]{1,4}/[0-9]{1,4}(?![0-9]))
    | (?P<XN>(?<![^\W_])(?:[x×]\ ?[0-9]{1,2}|[0-9]{1,2}[x×])(?![^\W_]))
    | (?P<NTH>[0-9]{1,2}(?:st|nd|rd|th)\b)
    | (?P<signed>(?<![0-9-])[+−-][0-9]{1,4}(?![0-9]))
    | (?P<N>[0-9]{1,4}(?![0-9]))
    | (?P<word>w/|eve?r?y?1|[^\W\d_]+n['’]t\b|we['’]re\b|['’](?:s|m|re|ll|ve|d|em)\b|[^\W\d_]+|[0-9]+)
    | (?P<mark>-+>|=>|[→>]|[-–—]+|[.!?]+|[,;:()+&=/@]|^\*|\*$)
    """,
    re.VERBOSE | re.IGNORECASE,
)
_MARKS = {"*": stem("actually"), "→": ">", ";": ",", "&": "and", "!": ".", "–": "-", "—": "-", "@": "at"}
# Dictation writes these for numbers.
_HEARD_FOR = {"ate": 8, "won": 1, "too": 2, "tree": 3, "fore": 4}
_AMOUNTS_OF = ("damage", "stress", "hope", "fear", "with", "hit", "magic", "physical", "handfuls")
_SIDES = {"h": "hope", "f": "fear"}
# A slip is mended only into one of these, and only if it is no word of the corpus.
_WORTH_MENDING = """
    damage stress armor vulnerable restrained hidden countdown session success attack attacks reaction everyone handful
    handfuls potion physical magic agility strength finesse instinct presence knowledge clears marks spends gains rolls
    prepare prepares evasion thresholds difficulty critical remove helps misses takes drinks fight combat scene
    hope fear except
"""


@cache
def _spellings() -> dict[tuple[str, ...], list[str]]:
    rows = files(__package__).joinpath("spellings.txt").read_text(encoding="utf-8").splitlines()
    entries = (row.split(": ") for row in rows if not row.startswith("#"))
    return {tuple(other.split()): words.split() for words, others in entries for other in others.split(", ")}


def written_out(token: Token) -> list[str]:
    """The words that it is shorthand for, if it is."""
    return _spellings().get((token.word,), [])


def tokens_of(text: str) -> list[Token]:
    """A text's tokens, as they were typed."""
    tokens: list[Token] = []
    for piece in _PIECE.finditer(text):
        token = _token(piece)
        token.is_glued = bool(tokens) and tokens[-1].end == token.start
        is_a_ten = bool(tokens) and tokens[-1].word.isalpha() and sum(tokens[-1].values) in range(20, 100, 10)
        if token.key == "-" and token.is_glued and text[token.end : token.end + 1].isalpha():
            continue  # a hyphen
        if is_a_ten and token.word.isalpha() and token.key == "N" and 0 < token.values[0] < 10:
            tokens[-1].values, tokens[-1].end = (tokens[-1].values[0] + token.values[0],), token.end
        else:
            tokens.append(token)
    for token, after in pairwise(tokens):
        if (
            token.word == "for"
            and after.word == "damage"
            and not any(one.is_("roll") for one in tokens[-6:])
            and after is tokens[-1]
        ):
            token.key, token.values = "N", (4,)
        if token.word in _HEARD_FOR and after.word in _AMOUNTS_OF:
            token.key, token.values = "N", (_HEARD_FOR[token.word],)
    if (
        len(tokens) > 2
        and tokens[-1].word in ("for", "to", "ate")
        and (tokens[-2].word in ("a", "an") or tokens[-2].is_("heal", "clear"))
    ):
        tokens[-1].key, tokens[-1].values = "N", ({**_HEARD_FOR, "for": 4, "to": 2}[tokens[-1].word],)
    return tokens


def _token(piece: re.Match[str]) -> Token:
    kind, word = piece.lastgroup or "", plain(piece[0])
    values = tuple(map(int, re.findall("[0-9]{1,4}", word)))
    if kind == "mark":
        mark = ">" if word.endswith(">") else "?" if "?" in word else word[0]
        return Token(mark, _MARKS.get(mark, mark), *piece.span())
    if kind == "signed":
        return Token(word, f"{word[0]}N", *piece.span(), (int(word),))
    if kind != "word":
        return Token(word, kind, *piece.span(), () if kind == "QUOTE" else values)
    if word in NUMBERS or word in ORDINALS:
        key, value = ("N", NUMBERS[word]) if word in NUMBERS else ("NTH", ORDINALS[word])
        return Token(word, key, *piece.span(), (value,))
    return Token(word, stem(word), *piece.span())


def respelt(tokens: list[Token], vocabulary: Container[str] | None = None) -> list[Token]:
    """The tokens with shorthand written out. Given the corpus's words, slips are mended too. Names are left alone."""
    return list(_respelt(tokens, vocabulary))


def _respelt(tokens: list[Token], vocabulary: Container[str] | None) -> Iterator[Token]:
    at = 0
    while at < len(tokens):
        token, pair = tokens[at], tokens[at : at + 2]
        is_plain = [not one.names and not one.values for one in pair]
        words = _spellings().get(tuple(one.word for one in pair)) if len(pair) == 2 and all(is_plain) else None
        length = 2 if words else 1
        if is_plain[0] and not words:
            words = _spellings().get((token.word,)) or _as_a_side(tokens, at) or _mended(token, vocabulary)
        for word in words or ():
            typed = token.word if len(words or ()) == length == 1 else word
            yield Token(typed, stem(word), token.start, tokens[at + length - 1].end, is_glued=token.is_glued)
        if not words:
            yield token
        at += length


def _as_a_side(tokens: list[Token], at: int) -> list[str] | None:
    """`17h`, `14 w f`, `h9`, and `1 s` for a Stress."""
    beside = [one for one in tokens[max(at - 1, 0) : at + 2] if one.is_number or one.word in ("w", "w/", "with")]
    if tokens[at].word == "s" and at and tokens[at - 1].is_number and not tokens[at].is_glued:
        return ["stress"]
    return [_SIDES[tokens[at].word]] if tokens[at].word in _SIDES and beside else None


def _mended(token: Token, vocabulary: Container[str] | None) -> list[str] | None:
    word = token.word
    if vocabulary is None or len(word) < 3 or token.key in vocabulary or not word.isalpha():
        return None
    for wanted in _WORTH_MENDING.split():
        is_close = sorted(word) == sorted(wanted) if len(wanted) < 6 and len(word) >= len(wanted) else len(wanted) > 4
        if wanted[0] == word[0] and is_close and slips_between(word, wanted) == 1:
            return _spellings().get((wanted,), [wanted])
    return None
