"""Splits a sentence into words, numbers and marks. Case, accents and how a number is written go no further."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from dh_events.language.words import plain


class Shape(Enum):
    """What a token looks like."""

    WORD = auto()
    NAME = auto()  # in quotes, or after @
    NUMBER = auto()
    SIGNED = auto()
    FACES = auto()
    DICE = auto()
    MARK = auto()
    ODD = auto()  # a figure that no rule has a use for, such as 1.5


class Token(NamedTuple):
    """One piece of a sentence, and where it is. `key` is its plain spelling, with numbers in figures."""

    shape: Shape
    key: str
    start: int
    end: int


_LETTER = r"(?:[^\W\d_]|[\u0300-\u036f])"
_TOKEN = re.compile(
    rf"""
      (?P<NAME> @?["“”][^"“”]*["“”] | @{_LETTER}[\w-]* )
    | (?P<ODD> [0-9]+(?:[.,][0-9]+(?![0-9]*\s*{_LETTER})|\.[0-9]+|%) | [0-9]{{10,}} | [^\W0-9_]*(?![0-9])\d+ )
    | (?P<FACES> [0-9]{{1,4}}\s*/\s*[0-9]{{1,4}} )
    | (?P<DICE> (?<!{_LETTER})[0-9]{{0,4}}[dD][0-9]{{1,4}}(?:\s*[+−-]\s*[0-9]{{1,4}})? )
    | (?P<SIGNED> (?:\+\s*|[−–-])[0-9]{{1,9}} )
    | (?P<WORD> [0-9](?i:st|nd|rd|th)\b | (?i:w/o?)(?![0-9]) | ['’](?i:s|ll|re|m|ve|d)\b
        | {_LETTER}+(?:(?<=[nN])['’][tT]\b)? )
    | (?P<NUMBER> [0-9]+ )
    | (?P<MARK> -+>|=>|[-−–—]+|\S )
    """,
    re.VERBOSE,
)
_UNITS = "zero one two three four five six seven eight nine ten"
_TEENS = "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBER_WORDS = {word: number for number, word in enumerate(f"{_UNITS} {_TEENS}".split())}
_NUMBER_WORDS |= {word: 10 * tens for tens, word in enumerate(_TENS.split(), start=2)}
_SIGNS = {"plus": "+", "minus": "-", "negative": "-"}


def tokens_of(text: str) -> list[Token]:
    """The tokens of this text, in order."""
    tokens: list[Token] = []
    for token in _scan(text):
        joined = _joined(tokens[-1], token, text) if tokens else None
        if joined:
            tokens[-1] = joined
        else:
            tokens.append(token)
    return _with_signs(tokens)


def _scan(text: str) -> Iterator[Token]:
    for match in _TOKEN.finditer(text):
        assert match.lastgroup
        shape, key = Shape[match.lastgroup], plain(match[0]).replace("−", "-")
        is_hyphen = (
            key == "-" and text[match.start() - 1 : match.start()].isalnum() and text[match.end() :][:1].isalpha()
        )
        if is_hyphen or key in ("#", "'", "*", "_", "`"):
            continue
        if shape is Shape.NAME:
            key = " ".join(key.lstrip("@").strip('"“”').split())
        elif shape in (Shape.FACES, Shape.DICE, Shape.SIGNED):
            key = "".join(key.split())
        elif key in _NUMBER_WORDS:
            shape, key = Shape.NUMBER, str(_NUMBER_WORDS[key])
        yield Token(shape, key, *match.span())


def _joined(first: Token, second: Token, text: str) -> Token | None:
    """`twenty one` as one number."""
    if not (first.shape is second.shape is Shape.NUMBER and text[first.start].isalpha()):
        return None
    tens, units = int(first.key), int(second.key)
    if tens >= 20 and tens % 10 == 0 and 0 < units < 10 and text[second.start].isalpha():
        return Token(Shape.NUMBER, str(tens + units), first.start, second.end)
    return None


def _with_signs(tokens: list[Token]) -> list[Token]:
    """`plus two` as +2."""
    signed: list[Token] = []
    for token in tokens:
        if token.shape is Shape.NUMBER and signed and signed[-1].key in _SIGNS:
            sign = signed.pop()
            signed.append(Token(Shape.SIGNED, _SIGNS[sign.key] + token.key, sign.start, token.end))
        else:
            signed.append(token)
    return signed
