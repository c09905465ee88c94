"""Finds what a name stands for."""

import re
from collections.abc import Iterable, Sequence
from typing import TypeVar

from dh_events.errors import NotUnderstood
from dh_events.language.words import Word, plain

# What a name stands for: an id, or a name as it is properly spelt.
Meaning = TypeVar("Meaning", bound=str)
Choices = Sequence[tuple[str, Meaning]]

_NEEDS_NO_QUOTES = re.compile(r"[^\W\d][\w'’.-]*")


def listed(items: Iterable[str], last: str = "and", most: int | None = None) -> str:
    """Such as `Rune, Tam and Vey`. Those past `most` are only counted."""
    words = list(items)
    if most and len(words) > most:
        words = [*words[:most], f"{len(words) - most} more"]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def quoted(name: str) -> str:
    """A name as it must be typed."""
    return name if _NEEDS_NO_QUOTES.fullmatch(name) else f'"{name}"'


def themselves(names: Iterable[str]) -> Choices[str]:
    """Choices among names that stand for nothing but their own spelling, as a feature's does."""
    return [(name, name) for name in names]


def matching(text: str, choices: Choices[Meaning]) -> dict[Meaning, str]:
    """The names that fit best, by what they stand for: the whole name, else one of its words, else a word's start."""
    wanted = plain(text)
    if not wanted:
        return {}
    whole = [(name, meaning) for name, meaning in choices if plain(name) == wanted]
    if whole:
        with_accents = [(name, meaning) for name, meaning in whole if name.casefold() == text.casefold()]
        return {meaning: name for name, meaning in with_accents or whole}
    for needle in (f" {wanted} ", f" {wanted}"):
        matches = {meaning: name for name, meaning in choices if needle in _searchable(name)}
        if matches:
            return matches
    return {}


def _searchable(name: str) -> str:
    """Each word has a space before and after it, and so has each part of a hyphenated one."""
    bare = plain(name)
    return f" {bare} {bare.replace('-', ' ')} "


def find(word: Word, choices: Choices[Meaning]) -> Meaning | None:
    """What a word stands for, if anything. Fails if it could be several things."""
    matches = matching(word.text, choices)
    if len(matches) > 1:
        message = f"`{word.text}` could be {listed(matches.values(), 'or', most=8)}."
        example = quoted(next(iter(matches.values())))
        raise NotUnderstood("ambiguous_name", message, f"Say which, such as: {example}", span=word.span)
    return next(iter(matches), None)


def closest(text: str, options: Iterable[str]) -> str | None:
    """The option that this text is likeliest to be a shortening of, such as `dmg`, or a slip for."""
    from difflib import get_close_matches

    by_plain = {plain(option): option for option in sorted(options)}
    wanted = plain(text)
    near: list[str] = []
    if 2 <= len(text) <= 4:
        letters_in_order = ".*?".join(map(re.escape, wanted))
        near = sorted((option for option in by_plain if re.match(letters_in_order, option)), key=len)
    if not near:
        near = get_close_matches(wanted, by_plain, n=1, cutoff=0.65)
    if not near and len(text) > 1:
        near = [option for option in by_plain if option.startswith(wanted)]
    return by_plain[near[0]] if near else None
