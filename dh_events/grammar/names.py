"""Finds what a name stands for."""

import re
from collections.abc import Iterable, Sequence
from typing import TypeVar

from dh_events.errors import NotUnderstood
from dh_events.grammar.words import SMALL_WORDS, Word, plain

# What a name stands for: an id, or a name as it is properly spelt.
Meaning = TypeVar("Meaning", bound=str)
Choices = Sequence[tuple[str, Meaning]]

_COPY = re.compile(r"(?P<word>[^\W\d]{3,})(?P<number>\d+)")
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
    for needle in () if wanted in SMALL_WORDS else (f" {wanted} ", f" {wanted}"):
        matches = {meaning: name for name, meaning in choices if needle in _searchable(name)}
        if matches:
            return matches
    return _copies_called(wanted, choices)


def _copies_called(wanted: str, choices: Choices[Meaning]) -> dict[Meaning, str]:
    """`elite2` is Elite Soldier2."""
    copy = _COPY.fullmatch(wanted)
    if copy is None:
        return {}
    ends_alike = re.compile(rf" {re.escape(copy['word'])} \D*{copy['number']} ")
    return {meaning: name for name, meaning in choices if ends_alike.search(f" {plain(name)} ")}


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
        error = NotUnderstood("ambiguous_name", message, f"Say which, such as: {example}", span=word.span)
        error.near = tuple(map(quoted, matches.values()))
        raise error
    return next(iter(matches), None)


def closest(text: str, options: Iterable[str]) -> str | None:
    """The option that this text is a slip for, or a shortening of, such as `dmg`. Nothing that is only alike."""
    by_plain = {plain(option): option for option in sorted(options, key=lambda option: (len(option), option))}
    wanted = plain(text)
    near = [option for option in by_plain if is_a_slip_for(wanted, option.strip('"'))]
    if len(wanted) > 1:
        near += [option for option in by_plain if option.startswith(wanted)]
    if 2 <= len(wanted) <= 4 and not set(wanted[1:]) & set("aeiou"):
        letters_in_order = ".*?".join(map(re.escape, wanted))
        near += [option for option in by_plain if re.match(letters_in_order, option)]
    return by_plain[near[0]] if near else None


def is_a_slip_for(typed: str, word: str) -> bool:
    """Whether one letter is wrong, lost, added or out of place. A long word may have two, and one of three letters
    only one out of place, lost or doubled, since `dies` is no slip for `dis`.
    """
    if typed == word or len(word) < 3 or len(typed) < 2 or abs(len(typed) - len(word)) > 2:
        return False
    if len(word) == 3:
        is_one_wrong = len(typed) == 3 and typed[0] == word[0] and (typed[1] == word[1] or typed[2] == word[2])
        return (set(typed) == set(word) and typed[0] == word[0]) or is_one_wrong
    return slips_between(typed, word) <= (2 if len(word) >= 7 else 1)


def slips_between(typed: str, word: str) -> int:
    """How many letters are wrong, lost, added or swapped."""
    # Loaded here, since a line with no slip in it should not wait for it.
    from rapidfuzz.distance import OSA

    return OSA.distance(typed, word)
