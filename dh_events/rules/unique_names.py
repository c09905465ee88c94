"""No two creatures or countdowns share a name, since views find things by name."""

import re
from collections.abc import Iterator
from itertools import count, islice

from dh_events.events import Renamed
from dh_events.remedies import Fix, Remedy
from dh_events.rules.draft import Draft
from dh_events.state import Table


def taken_names(table: Table) -> set[str]:
    """The names in use, in lower case."""
    creatures = {creature.name.casefold() for creature in table.creatures.values()}
    return creatures | {countdown.name.casefold() for countdown in table.countdowns.values()}


def unused_name(draft: Draft, name: str) -> str:
    """The name itself. One that is taken is an objection, and a kept conflict gets the next like it."""
    if name.casefold() not in taken_names(draft.table):
        return name
    message = f"There is already a {name} at the table."
    draft.object("name_taken", name, message, Remedy(Fix.CHOOSE_ANOTHER_NAME), forceable=False)
    return next(numbered(taken_names(draft.table), name, first=2))


def names_for(draft: Draft, block: str, copies: int, *, secret: bool) -> list[str]:
    """The names of new foes. One that is alone of its block goes by the block's name, and others are numbered.

    A gap in the numbers would tell the players of hidden foes, so those make way for ones that are in view.
    """
    table = draft.table
    counted = [foe for foe in table.creatures.values() if secret or not foe.secret]
    taken = taken_names(table) - {foe.name.casefold() for foe in table.creatures.values() if foe not in counted}
    if copies == 1 and block.casefold() not in taken and all(foe.block != block for foe in counted):
        names = [block]
    else:
        names = list(islice(numbered(taken, block, first=2 if block.casefold() in taken else 1), copies))
    wanted = {name.casefold() for name in names}
    for foe in [foe for foe in table.creatures.values() if foe.name.casefold() in wanted]:
        draft.emit(Renamed(foe.id, next(numbered(taken_names(table) | wanted, block, first=2)), foe.name))
    return names


def numbered(taken: set[str], name: str, *, first: int) -> Iterator[str]:
    """Free names such as Eel3, Eel4 and so on, past the highest in use."""
    stem = name if name[-1].isalpha() else f"{name} "
    copy = re.compile(re.escape(stem.casefold()) + "([0-9]{1,6})")
    in_use = [int(match[1]) for match in map(copy.fullmatch, taken) if match]
    candidates = (f"{stem}{number}" for number in count(max([first - 1, *in_use]) + 1))
    return (candidate for candidate in candidates if candidate.casefold() not in taken)
