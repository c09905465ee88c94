"""Scripts: files of lines."""

import re
from collections.abc import Iterable

from dh_events import limits
from dh_events.errors import NotUnderstood
from dh_events.grammar.words import split

_IMPORT = re.compile(r"\s*import\b[^:]*:\s*\{", re.IGNORECASE)


def numbered(lines: str | Iterable[str]) -> list[tuple[int, str]]:
    """The lines that say something, each with its number in the file."""
    if isinstance(lines, str):
        lines = re.split(r"\r\n|\r|\n", lines)
    kept = []
    for number, text in enumerate(lines, 1):
        text = text.strip().lstrip("\ufeff")
        if text and not text.startswith("#"):
            kept.append((number, text))
        if len(kept) > limits.SCRIPT_LINES:
            raise NotUnderstood("too_large", f"A script has at most {limits.SCRIPT_LINES:,} lines.", "Split it up.")
    return kept


def new_name(text: str) -> str | None:
    """The campaign's name, if this line is `new NAME`."""
    if not re.match(r"new(\s|:|$)", text, re.IGNORECASE):
        return None
    line = split(text)
    is_quoted = len(line.words) == 2 and not line.words[1].key and not line.story
    if is_quoted:
        return line.words[1].text
    return text[len("new") :].strip().removeprefix(":").strip()


def holds_import(text: str) -> bool:
    """Whether this is an import as `export` writes it, with its stat blocks in the line."""
    return bool(_IMPORT.match(text))
