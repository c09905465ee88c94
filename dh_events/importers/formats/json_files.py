"""JSON: both SRD shapes, DaggerForge, Fresh Cut Grass and Foundry."""

import json
from collections.abc import Iterator, Mapping
from functools import partial

from dh_events import limits
from dh_events.importers import blocks
from dh_events.importers.fields import Unreadable
from dh_events.importers.formats import foundry, foundry_pc
from dh_events.importers.found import Found, plainly


def read(text: str) -> Iterator[Found]:
    if not text.lstrip().startswith(("{", "[")):
        return
    too_deep = Unreadable("", f"it nests more than {limits.NESTING} deep")
    try:
        data = json.loads(text)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise Unreadable("", f"it is not valid JSON ({error})") from None
    level = [data]
    for _ in range(limits.NESTING):
        level = [
            item
            for one in level
            if isinstance(one, dict | list)
            for item in (one.values() if isinstance(one, dict) else one)
        ]
    if level:
        raise too_deep
    yield from _within(data, 0)


def _within(data: object, depth: int) -> Iterator[Found]:
    """A file may hold one block, a list of them, or lists under keys such as `adversaries`."""
    items = data if isinstance(data, list) else [data]
    some_are_blocks = any(map(blocks.looks_like_a_block, items))
    for at, item in enumerate(items, 1):
        label = f"entry {at}"
        if isinstance(item, Mapping) and isinstance(item.get("system"), Mapping):
            if item.get("type") == "character":
                yield Found(label, partial(foundry_pc.character, item), is_pc=True)
            elif item.get("type") in ("adversary", "environment", "companion"):
                yield Found(label, partial(foundry.actor, item))
        elif some_are_blocks:
            yield plainly(label, item if isinstance(item, Mapping) else {})
        elif isinstance(item, Mapping) and item is data and depth < 2:
            for value in item.values():
                yield from _within(value, depth + 1)
