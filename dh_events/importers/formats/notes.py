"""Obsidian notes: the fenced YAML blocks of BeastVault, Fantasy Statblocks and the Daggerheart toolkit."""

import re
from collections.abc import Iterator, Mapping
from functools import partial

import yaml

from dh_events import limits
from dh_events.importers.fields import Raw, Unreadable
from dh_events.importers.found import Found

_OPENING = re.compile(r"([ \t>]*)(?:%% *)?(```+|~~~+) *(?:daggerheart(?:-statblock)?|statblock) *", re.IGNORECASE)


def read(text: str) -> Iterator[Found]:
    lines = enumerate(text.splitlines(), 1)
    for number, line in lines:
        if opening := _OPENING.fullmatch(line):
            body = []
            for _, inside in lines:
                if inside.lstrip(" \t>").startswith(opening[2]):
                    break
                body.append(inside.removeprefix(opening[1]) if inside.strip(" >") else "")
            yield Found(f"the block at line {number}", partial(_load, "\n".join(body)))


def _load(source: str, warn: list[str]) -> Raw:
    if len(source) > limits.YAML_LENGTH:
        raise Unreadable("it", f"is longer than {limits.YAML_LENGTH:,} characters")
    try:
        depth = 0
        for event in yaml.parse(source, yaml.SafeLoader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if isinstance(event, yaml.AliasEvent):
                raise Unreadable("it", "uses a YAML alias, and none is allowed; write the value out")
            if depth > limits.NESTING:
                raise Unreadable("it", f"nests more than {limits.NESTING} deep")
        raw = yaml.safe_load(source)
    except (yaml.YAMLError, ValueError, LookupError, AttributeError) as error:
        # PyYAML lets the last three through from values with a tag or the look of a date.
        raise Unreadable("it", f"is not valid YAML ({' '.join(str(error).split())[:160]})") from None
    if not isinstance(raw, Mapping):
        raise Unreadable("it", "has no fields")
    return raw
