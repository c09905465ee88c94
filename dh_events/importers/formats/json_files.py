"""JSON: both SRD shapes, DaggerForge, Fresh Cut Grass and Foundry."""

import json
from collections.abc import Iterator, Mapping
from functools import partial

from dh_events import limits
from dh_events.importers import blocks
from dh_events.importers import entries as library
from dh_events.importers.candidate import Candidate, Raw, Unreadable
from dh_events.importers.formats import foundry, foundry_pc

# How many mappings may be wrapped around the blocks.
_MOST_WRAPPERS = 2


def read(text: str) -> Iterator[Candidate]:
    """The stat blocks and characters in a file, if it is JSON."""
    if not text.lstrip().startswith(("{", "[")):
        return
    too_deep = Unreadable("it", f"nests more than {limits.NESTING} deep")
    try:
        data = json.loads(text)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise Unreadable("it", f"is not valid JSON ({error})") from None
    if _nests_too_deep(data):
        raise too_deep
    yield from _candidates_within(data, wrappers=0)


def _nests_too_deep(data: object) -> bool:
    level = [data]
    for _ in range(limits.NESTING):
        below: list[object] = []
        for value in level:
            if isinstance(value, dict):
                below.extend(value.values())
            elif isinstance(value, list):
                below.extend(value)
        level = below
    return bool(level)


def _candidates_within(data: object, wrappers: int) -> Iterator[Candidate]:
    """A file may hold one block, a list of them, or lists under keys such as `adversaries`."""
    entries = data if isinstance(data, list) else [data]
    # Among blocks, an entry that is not one is a broken block, and earns a warning.
    some_are_blocks = any(blocks.looks_like_a_block(entry) for entry in entries)
    for position, entry in enumerate(entries, 1):
        label = f"entry {position}"
        if isinstance(entry, Mapping) and isinstance(entry.get("system"), Mapping):
            match entry.get("type"):
                case "character":
                    yield Candidate(label, partial(foundry_pc.character, entry), is_pc=True)
                case "adversary" | "environment" | "companion":
                    yield Candidate(label, partial(foundry.block, entry))
        elif some_are_blocks:
            yield Candidate(label, partial(_as_it_is, entry))
        elif isinstance(entry, Mapping) and library.kind_of(entry) and not _holds_blocks(entry):
            yield Candidate(label, partial(_as_it_is, entry), is_entry=True)
        elif isinstance(data, Mapping) and wrappers < _MOST_WRAPPERS:
            for value in data.values():
                yield from _candidates_within(value, wrappers + 1)


def _holds_blocks(entry: Raw) -> bool:
    """A pack of stat blocks may have a name and a description too."""
    lists = (value for value in entry.values() if isinstance(value, list))
    return any(blocks.looks_like_a_block(inner) for value in lists for inner in value)


def _as_it_is(entry: object, warnings: list[str]) -> Raw:
    return entry if isinstance(entry, Mapping) else {}
