"""Obsidian notes: the fenced YAML blocks of BeastVault, Fantasy Statblocks and the Daggerheart toolkit."""

import re
from collections.abc import Iterator, Mapping
from functools import partial

import yaml

from dh_events import limits
from dh_events.importers.candidate import Candidate, Raw, Unreadable

# A block may stand in a callout (`>`) or a comment (`%%`).
_OPENING = re.compile(
    r"(?P<margin>[ \t>]*)(?:%% *)?(?P<fence>```+|~~~+) *(?:daggerheart(?:-statblock)?|statblock) *", re.IGNORECASE
)


def read(text: str) -> Iterator[Candidate]:
    """The fenced stat blocks in a note."""
    rows = enumerate(text.splitlines(), 1)
    for number, row in rows:
        opening = _OPENING.fullmatch(row)
        if opening:
            source = _take_fenced(rows, fence=opening["fence"], margin=opening["margin"])
            yield Candidate(f"the block at line {number}", partial(_load, source))


def _take_fenced(rows: Iterator[tuple[int, str]], *, fence: str, margin: str) -> str:
    """The text up to the closing fence, without its margin. Those rows are used up."""
    body = []
    for _, row in rows:
        if row.lstrip(" \t>").startswith(fence):
            break
        body.append(row.removeprefix(margin) if row.strip(" >") else "")
    return "\n".join(body)


def _load(source: str, warnings: list[str]) -> Raw:
    if len(source) > limits.YAML_LENGTH:
        raise Unreadable("it", f"is longer than {limits.YAML_LENGTH:,} characters")
    try:
        _check_shape(source)
        raw = yaml.safe_load(source)
    except (yaml.YAMLError, ValueError, LookupError, AttributeError) as error:
        # PyYAML lets the last three through from values with a tag or the look of a date.
        reason = " ".join(str(error).split())[:160]
        raise Unreadable("it", f"is not valid YAML ({reason})") from None
    if not isinstance(raw, Mapping):
        raise Unreadable("it", "has no fields")
    return raw


def _check_shape(source: str) -> None:
    """Refuses aliases and deep nesting, with which a short text could take any amount of work to read."""
    depth = 0
    for event in yaml.parse(source, yaml.SafeLoader):
        if isinstance(event, yaml.AliasEvent):
            raise Unreadable("it", "uses a YAML alias, and none is allowed; write the value out")
        if isinstance(event, yaml.CollectionStartEvent):
            depth += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            depth -= 1
        if depth > limits.NESTING:
            raise Unreadable("it", f"nests more than {limits.NESTING} deep")
