"""The numbers and text of a character sheet or a stat block."""

from typing import Any

from attrs import asdict, evolve, frozen


@frozen
class Feature:
    """Something used by name. Its price and uses are counted; its text is only shown."""

    name: str
    kind: str = "action"
    text: str = ""
    hope: int = 0
    stress: int = 0
    fear: int = 0
    uses: int | None = None
    uses_from: str | None = None
    per: str | None = None
    recall: int | None = None


@frozen
class Token:
    """How a named token or class die behaves."""

    name: str
    die: int | None = None
    most: int | None = None
    most_from: str | None = None
    lapse: str | None = None
    into: str | None = None
    rising: bool = False


@frozen
class Sheet:
    """A character sheet or a stat block. `None` means not stated, so a sheet also serves as an edit of another."""

    level: int | None = None
    tier: int | None = None
    type: str | None = None
    evasion: int | None = None
    difficulty: int | None = None
    hp: int | None = None
    stress: int | None = None
    armor: int | None = None
    thresholds: tuple[int | None, int | None] | None = None
    unarmored: bool | None = None
    proficiency: int | None = None
    traits: tuple[tuple[str, int], ...] | None = None
    spellcast: str | None = None
    experiences: tuple[tuple[str, int], ...] | None = None
    weapon: str | None = None
    weapon_trait: str | None = None
    attack: str | None = None
    range: str | None = None
    damage: str | None = None
    damage_types: tuple[str, ...] | None = None
    direct: bool | None = None
    resist: tuple[str, ...] | None = None
    immune: tuple[str, ...] | None = None
    reduce: int | None = None
    minion: int | None = None
    horde: str | None = None
    per_hp: int | None = None
    relentless: int | None = None
    momentum: bool | None = None
    slow: bool | None = None
    ramp: bool | None = None
    withered: bool | None = None
    phase: str | None = None
    downtime: int | None = None
    features: tuple[Feature, ...] | None = None
    tokens: tuple[Token, ...] | None = None
    description: str | None = None
    motives: str | None = None


def stated(sheet: Sheet) -> dict[str, Any]:
    """The fields that a sheet gives."""
    return {name: value for name, value in asdict(sheet, recurse=False).items() if value is not None}


def edited(sheet: Sheet, changes: Sheet) -> Sheet:
    """The sheet, with whatever `changes` states in place of its own."""
    return evolve(sheet, **stated(changes))
