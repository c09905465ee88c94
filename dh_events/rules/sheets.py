"""Numbers that follow from a sheet, and dice formulas such as `2d8+2`."""

import re
from typing import NamedTuple

from attrs import evolve

from dh_events.events import Sheet
from dh_events.state import Creature

TRAITS = ("agility", "strength", "finesse", "instinct", "presence", "knowledge")
# A stored formula counts dice by a number, by a number of the sheet in brackets, or by nothing, meaning Proficiency.
_TERM = re.compile(r"([+-]?)(?:(?:([0-9]+)|\((\w+)\))?d([0-9]+)|([0-9]+))")


class Formula(NamedTuple):
    """`groups` holds each term's dice by their sides, negative when subtracted."""

    groups: tuple[tuple[int, ...], ...]
    flat: int

    @property
    def dice(self) -> tuple[int, ...]:
        return tuple(die for group in self.groups for die in group)

    @property
    def sides(self) -> list[int]:
        return [abs(die) for die in self.dice]

    def total(self, faces: tuple[int, ...]) -> int:
        signs = [die // abs(die) for die in self.dice] + [1] * len(faces)
        return self.flat + sum(sign * face for sign, face in zip(signs, faces, strict=False))

    def __str__(self) -> str:
        dice = "".join(f"{'-' if g[0] < 0 else '+'}{len(g)}d{abs(g[0])}" for g in self.groups if g)
        return (dice + (f"{self.flat:+}" if self.flat or not dice else "")).removeprefix("+")


def tier_of(level: int) -> int:
    return 1 + sum(level >= first for first in (2, 5, 8))


def number_of(creature: Creature, name: str) -> int | None:
    """A trait, or `spellcast`, `proficiency`, `tier` or `level`."""
    sheet = creature.sheet
    level = sheet.level or 1
    derived = {
        "level": level,
        "tier": sheet.tier or tier_of(level),
        "proficiency": (sheet.proficiency or 1) + creature.modifier("proficiency"),
    }
    if name in derived:
        return derived[name]
    trait = (sheet.spellcast or "") if name == "spellcast" else name
    value = dict(sheet.traits or ()).get(trait)
    return None if value is None else value + creature.modifier(trait)


def formula(text: str, roller: Creature | None = None) -> Formula:
    groups, flat = [], 0
    for sign, count, counted_by, sides, number in _TERM.findall(text):
        direction = -1 if sign == "-" else 1
        if number:
            flat += direction * int(number)
            continue
        dice = number_of(roller, counted_by or "proficiency") if roller and not count else int(count or 1)
        groups.append((direction * int(sides),) * max(dice or 0, 0))
    return Formula(tuple(groups), flat)


def over(sheet: Sheet, changes: Sheet, base: tuple[int | None, int | None] | None = None) -> Sheet:
    """`changes`, completed from `sheet`: named lists are merged, and a PC's thresholds follow armor and level."""
    level = changes.level or sheet.level or 1
    if changes.traits:
        changes = evolve(changes, traits=tuple({**dict(sheet.traits or ()), **dict(changes.traits)}.items()))
    if changes.experiences:
        named = {name.casefold(): (name, n) for name, n in (*(sheet.experiences or ()), *changes.experiences)}
        changes = evolve(changes, experiences=tuple((name, n) for name, n in named.values() if n))
    if changes.unarmored:
        return evolve(changes, thresholds=(level, 2 * level), armor=changes.armor or 0)
    if base:
        major, severe = (None if n is None else n + level for n in base)
        changes = evolve(changes, thresholds=(major, severe))
    return evolve(changes, unarmored=False) if sheet.unarmored and base else changes
