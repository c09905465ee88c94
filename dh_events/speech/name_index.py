"""The names at the table and in the library, by each of their words."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from dh_events.events.vocabulary import EntryKind, Kind
from dh_events.grammar.names import slips_between
from dh_events.rules.origins import CLASSES
from dh_events.speech.tokens import Anchor, Token, tokens_of
from dh_events.state.table import Table

LINKS = frozenset({"of", "o", "the", "'s", "a"})

# The engine works these out, and a table says them as ordinary words.
_BUILT_IN = ("group attack", "minion", "horde", "relentless", "momentum", "slow", "ramp up")

_SHELVES = {
    EntryKind.CARD: Anchor.CARD,
    EntryKind.WEAPON: Anchor.GEAR,
    EntryKind.ARMOR: Anchor.GEAR,
    EntryKind.CLASS: Anchor.CLASS,
}

_NUMBER_AT_THE_END = re.compile(r"(?<=\D) ?([0-9]{1,3})$")


class Name(NamedTuple):
    """Something that can be named. `meaning` is its id or its name, and `owner` is a feature's."""

    anchor: Anchor
    meaning: str
    stems: tuple[str, ...]
    owner: str = ""


@lru_cache(maxsize=4096)
def stems_of(name: str) -> tuple[str, ...]:
    stems = [token.key if token.word.isalpha() and not token.values else token.word for token in tokens_of(name)]
    worded = [stem for stem in stems if stem[-1].isalnum()]
    return tuple(stem for stem in worded if stem not in LINKS) or tuple(worded)


class NameIndex:
    """Names, by each of their words."""

    def __init__(self, named: Iterable[tuple[Anchor, str, str, str]]) -> None:
        self.by_stem: dict[str, list[Name]] = defaultdict(list)
        self.by_initial: dict[str, set[str]] = defaultdict(set)
        # Two words run together, which are never shortened as well.
        self._squashed: set[str] = set()
        for anchor, meaning, text, owner in named:
            stems = stems_of(text)
            squashed = [stems_of(re.sub(r"\W", "", text))] if len(stems) == 2 else []
            self._squashed.update(form[0] for form in squashed)
            for name in (Name(anchor, meaning, form, owner) for form in (stems, *squashed)):
                for stem in dict.fromkeys(name.stems):
                    self.by_stem[stem].append(name)
                    self.by_initial[stem[0]].add(stem)

    def near(self, token: Token, *, is_loose: bool) -> set[str]:
        """The words of names that a word may be a slip for, or a shortening of."""
        word, stem = token.word, token.key
        shortest = 3 if is_loose else 4
        near = set()
        for other in self.by_initial.get(word[0], ()) if len(word) >= shortest - is_loose else ():
            is_its_start = len(stem) >= shortest and other.startswith((word, word.removesuffix("s")))
            is_its_bones = (
                is_loose
                and (not set(word[1:]) & set("aeiou") or (len(word) > 6 and word[:4] == other[:4]))
                and re.match(".*".join(word), other)
            )
            is_a_slip = min(len(word), len(other)) >= shortest and max(len(word), len(other)) > shortest
            is_shortened = (is_its_start or is_its_bones) and other not in self._squashed
            if is_shortened or (is_a_slip and _is_one_slip_from(token, other)):
                near.add(other)
        ends_alike = (
            other
            for other in self.by_stem
            if is_loose and len(stem) > 4 and other.endswith(stem) and other not in self._squashed
        )
        return near | set(ends_alike)


def _is_one_slip_from(token: Token, stem: str) -> bool:
    """A short word with one letter changed is most often another word, as `bead` is beside `bear`."""
    words = (token.word, token.word.removesuffix("s"))
    pairs = [(word, name) for word in words for name in (stem, f"{stem}e") if abs(len(word) - len(name)) < 2]
    could_be = [
        (word, name) for word, name in pairs if len(word) != len(name) or len(name) > 5 or sorted(word) == sorted(name)
    ]
    return any(slips_between(*pair) == 1 for pair in could_be)


_libraries: list[tuple[object, object, NameIndex]] = []


def library_of(table: Table) -> NameIndex:
    """The names of stat blocks, cards, gear and classes. A table replaces those whole, so the last index is kept."""
    for blocks, library, index in _libraries:
        if blocks is table.blocks and library is table.library:
            return index
    named = [(Anchor.BLOCK, block.name) for block in table.blocks.values()]
    named += [(anchor, one.name) for kind, anchor in _SHELVES.items() for one in table.library.get(kind, {}).values()]
    named += [(Anchor.CLASS, name) for name in CLASSES]
    index = NameIndex((anchor, name, name, "") for anchor, name in named)
    _libraries[:] = [(table.blocks, table.library, index), *_libraries[:1]]
    return index


def at_the_table(table: Table) -> Iterator[tuple[Anchor, str, str, str]]:
    for one in table.creatures.values():
        is_of_the_party = one.kind in (Kind.PC, Kind.COMPANION)
        if is_of_the_party:
            yield Anchor.PC, one.id, one.name, ""
        else:
            yield Anchor.FOE, one.id, _NUMBER_AT_THE_END.sub("", one.name), ""
        for feature in one.sheet.features or ():
            if not feature.name.casefold().startswith(_BUILT_IN):
                yield Anchor.FEATURE, feature.name, feature.name, one.id
        yield from ((Anchor.EXP, name, name, one.id) for name, _ in one.sheet.experiences or () if is_of_the_party)
    yield from ((Anchor.CLOCK, one.id, one.name, "") for one in table.countdowns.values())
    yield from ((Anchor.ITEM, item.name, item.name, "") for item in table.items)


def copy_number(name: str) -> int:
    """Which copy of its stat block a foe's name says that it is. The first has no number if it came alone."""
    number = _NUMBER_AT_THE_END.search(name)
    return int(number[1]) if number else 1
