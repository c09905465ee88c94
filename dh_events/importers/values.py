"""How each simple kind of value is read: text, names, numbers and dice. Nothing here guesses a number."""

import re
import unicodedata
from collections.abc import Mapping

from dh_events import limits
from dh_events.importers.candidate import Unreadable

# Markdown's stars, invisible characters, and underscores at either end of a word.
_EMPHASIS = re.compile(r"[*\x00\u200b\ufeff\xad]+|(?<!\w)_+|(?<!_)_+(?!\w)")
# A spreadsheet may write 3 as 3.0 or 3,00.
_WHOLE_NUMBER = re.compile(r"([+-]?[0-9]{1,18})(?:[.,]0{1,2})?")
_SPACED_DIGITS = re.compile(r"\d\s+\d")
_TERM = r"(?:[0-9]{0,3}d[1-9][0-9]{0,2}|[0-9]{1,4})"
_DICE = re.compile(rf"[+-]?{_TERM}(?:[+-]{_TERM}){{0,9}}")


def text(value: object) -> str:
    """A value as one line of text, without Markdown's emphasis."""
    if isinstance(value, list | tuple):
        return ", ".join(text(item) for item in value)
    if value is None or isinstance(value, Mapping):
        return ""
    # JSON can hold half of a surrogate pair, which a log could not store.
    storable = str(value).encode(errors="replace").decode()
    return " ".join(_EMPHASIS.sub("", unicodedata.normalize("NFC", storable)).split())


def compact(value: object) -> str:
    """A value as text to be matched: in lower case, without spaces, and with every dash a minus."""
    squeezed = unicodedata.normalize("NFKC", text(value)).casefold().replace(" ", "")
    # A spreadsheet keeps `+3` as text by putting an apostrophe before it.
    return re.sub(r"[−–—]", "-", squeezed.removeprefix("'"))


def shown(value: object) -> str:
    """A value as a message quotes it."""
    if isinstance(value, str | int | float):
        return f"`{text(value)[:40]}`"
    return "not a single value"


def name(value: object, field: str = "name") -> str:
    """A name that can be typed in a line. One that is all in capitals is put in title case."""
    typable = re.sub(r'["“”]', "'", text(value)) if isinstance(value, str | int) else ""
    if not typable:
        raise Unreadable(field, "is missing")
    if len(typable) > limits.NAME_LENGTH:
        raise Unreadable(field, f"is longer than {limits.NAME_LENGTH} characters")
    typable = re.sub(r":(?=\w)", ": ", typable)
    return _title_case(typable) if typable.isupper() else typable


def _title_case(words: str) -> str:
    capitalised = re.sub(r"(?<![\w'’])\w", lambda letter: letter[0].upper(), words.lower())
    return re.sub(r"(?<=\w )(Of|The|And)(?= )", lambda word: word[0].lower(), capitalised)


def number(value: object, field: str, *, least: int = 0, most: int = limits.NUMBER) -> int | None:
    """A whole number within a range, or None if none is given."""
    if value is None:
        return None
    match = _WHOLE_NUMBER.fullmatch(compact(value)) if isinstance(value, str | int | float) else None
    if not match or _SPACED_DIGITS.search(str(value)):
        raise Unreadable(field, f"is {shown(value)}, which is not a whole number")
    digits = match[1]
    if not least <= int(digits) <= most:
        raise Unreadable(field, f"is {digits}, and must be from {least} to {most}")
    return int(digits)


def is_dice(formula: str) -> bool:
    """Whether compact text is dice such as `2d8+2`, or a plain number."""
    return _DICE.fullmatch(formula) is not None


def dice(value: object, field: str) -> str:
    """A formula such as `2d8+2`, or a plain number."""
    formula = compact(value)
    if not is_dice(formula):
        raise Unreadable(field, f"is {shown(value)}, which is neither a number nor dice such as 2d8+2")
    if sum(int(count or 1) for count in re.findall(r"([0-9]*)d", formula)) > limits.DICE:
        raise Unreadable(field, f"has more than {limits.DICE} dice")
    return formula
