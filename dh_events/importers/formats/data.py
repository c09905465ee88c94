"""Finds the stat blocks, characters and entries in plain data, under whatever wraps them."""

import re
from collections.abc import Iterator, Mapping
from functools import partial

from dh_events.importers import blocks, characters, entries, fields
from dh_events.importers.aliases import bare_key, field_for
from dh_events.importers.candidate import Candidate, Raw, as_it_is
from dh_events.importers.formats import foundry, foundry_pc

_GROUPS = re.compile(
    "stat|data|combat|defen|attrib|system|number|block|sheet|core|vital|detail|field|prop|info|mech|rule|value|resource|derived",
    re.I,
)


def candidates_in(data: object, label: str = "entry 1", key: str = "", name: str = "") -> Iterator[Candidate]:
    """Each thing within this data. `key` is what it was under, and `name` what to call one that has no name."""
    if isinstance(data, list):
        found = [list(candidates_in(item, f"entry {position}", key)) for position, item in enumerate(data, 1)]
        are_blocks = any(map(blocks.looks_like_a_block, data))
        for position, (item, within) in enumerate(zip(data, found, strict=True), 1):
            if are_blocks and (not within or (within[0].is_entry and not entries.is_marked(item))):
                # Among blocks, an item that is not one is a broken block, and earns a warning.
                yield Candidate(f"entry {position}", as_it_is(item if isinstance(item, Mapping) else {}))
            else:
                yield from within
    elif isinstance(data, Mapping):
        yield from _in_mapping(data, label, key, name)


def _in_mapping(data: Raw, label: str, key: str, name: str) -> Iterator[Candidate]:
    actor = bare_key(data.get("type")) if isinstance(data.get("system"), Mapping) else ""
    if actor in ("character", "adversary", "environment", "companion"):
        read = foundry_pc.character if actor == "character" else foundry.block
        yield Candidate(label, partial(read, {**data, "type": actor}), is_pc=actor == "character")
        return
    own = {field_for(inner) for inner in data}
    is_a_pc = characters.looks_like_a_pc(data)
    is_a_sheet = is_a_pc or blocks.looks_like_a_block(data)
    is_named = bool(fields.present(data) & {"name", "title"})
    inner: list[Candidate] = []
    if _may_wrap(data, own) and not (is_a_sheet and _is_grouped(data)):
        inner = [one for under, value in data.items() for one in candidates_in(value, label, str(under), str(under))]
    has_sheets = any(not one.is_entry for one in inner)
    if is_a_sheet and not has_sheets:
        yield Candidate(label, as_it_is(data if is_named or not name else {"name": name, **data}), is_pc=is_a_pc)
    elif not has_sheets and entries.kind_of(data) and (entries.is_marked(data) or not inner or "features" in own):
        yield Candidate(label, as_it_is(data), is_entry=True, shelf=key)
    else:
        yield from inner


def _may_wrap(data: Raw, own: set[str | None]) -> bool:
    """One that has a name and its own numbers is the thing itself. An encounter may have a Difficulty and foes."""
    if "hp" in own or entries.is_marked(data):
        return False
    return not own & {"difficulty", "evasion"} or any(
        field_for(key) is None and isinstance(value, list) for key, value in data.items()
    )


def _is_grouped(data: Raw) -> bool:
    """Whether it is one thing whose numbers are in groups such as `stats`, and not a holder of things by name."""
    paths = fields.paths_to(data, "difficulty", "evasion")
    groups = paths[0].split(".")[:-1] if len(paths) == 1 else []
    return bool(groups) and all(_GROUPS.search(group) for group in groups) and len(fields.paths_to(data, "name")) < 2
