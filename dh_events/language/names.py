"""Finds what a name stands for."""

import re
from collections.abc import Iterable, Sequence

from dh_events.errors import NotUnderstood
from dh_events.language.words import Word, plain

# A name, and what it stands for.
Choices = Sequence[tuple[str, str]]


def listed(items: Iterable[str], last: str = "and", most: int | None = None) -> str:
    words = list(items)
    if most and len(words) > most:
        words = [*words[:most], f"{len(words) - most} more"]
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def quoted(name: str) -> str:
    """A name as it must be typed."""
    return name if re.fullmatch(r"[^\W\d][\w'’.-]*", name) else f'"{name}"'


def matching(text: str, choices: Choices) -> dict[str, str]:
    """The best matches, by what they stand for: whole, else by a word, else by a prefix."""
    wanted = plain(text)
    names = [(plain(name), name, key) for name, key in choices] if wanted else []
    if whole := [(name, key) for bare, name, key in names if bare == wanted]:
        exact = [(name, key) for name, key in whole if name.casefold() == text.casefold()]
        return {key: name for name, key in exact or whole}
    for needle in (f" {wanted} ", f" {wanted}"):
        if found := {key: name for bare, name, key in names if needle in f" {bare} {bare.replace('-', ' ')} "}:
            return found
    return {}


def find(word: Word, choices: Choices) -> str | None:
    found = matching(word.text, choices)
    if len(found) > 1:
        message = f"`{word.text}` could be {listed(found.values(), 'or', 8)}."
        example = quoted(next(iter(found.values())))
        raise NotUnderstood("ambiguous_name", message, f"Say which, such as: {example}", span=word.span)
    return next(iter(found), None)


def closest(text: str, options: Iterable[str]) -> str | None:
    from difflib import get_close_matches

    by_plain = {plain(option): option for option in sorted(options)}
    # A shortening, such as `dmg` or `agi`, is likelier than a slip.
    shortening = ".*?".join(map(re.escape, plain(text))) if 2 <= len(text) <= 4 else "(?!)"
    near = sorted((option for option in by_plain if re.match(shortening, option)), key=len)
    near = near or get_close_matches(plain(text), by_plain, n=1, cutoff=0.65)
    near = near or [option for option in by_plain if len(text) > 1 and option.startswith(plain(text))]
    return by_plain[near[0]] if near else None
