"""The part of a sheet that stat blocks and characters share, with its thresholds, Experiences and damage."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from attrs import evolve

from dh_events.events import Sheet
from dh_events.events.vocabulary import DamageType
from dh_events.importers import features, values
from dh_events.importers.candidate import Unreadable
from dh_events.importers.fields import Fields
from dh_events.language.names import listed
from dh_events.rules.encounter import RANGES

_LABELS = {"hp": "HP", "stress": "Stress", "difficulty": "Difficulty", "evasion": "Evasion", "attack": "attack bonus"}
# One data set writes "no threshold" as the largest integer that JavaScript holds.
_NO_THRESHOLD = ("", "none", "-", str(2**53 - 1))
_DATE = re.compile(r"[a-z]{3}|\d[-./]\d+[-./]\d")
# Only a comma after a bonus ends an Experience, since a name may hold commas.
_AFTER_EXPERIENCE = re.compile(r"(?<=[0-9)])\s*[,;]")
_EXPERIENCE = re.compile(r"(?P<name>.{1,200}?) ?\(?(?P<sign>[+-]) ?(?P<bonus>[0-9]{1,2})\)?")
_DAMAGE = re.compile(r"(?P<formula>(?:[0-9]|d(?=[0-9])|[ +−–-])*)(?P<words>.*)")
_DAMAGE_WORDS = {DamageType.PHYSICAL: ("phy", "физ"), DamageType.MAGIC: ("mag", "маг")}


def shared_sheet(given: Fields, warnings: list[str], *, is_pc: bool = False) -> Sheet:
    """A sheet of the fields that foes, environments and PCs all give in the same way."""
    experiences = _experiences(given.get("experiences", []), warnings)
    sheet = Sheet(
        hp=values.number(given.get("hp"), "hp", least=1),
        stress=values.number(given.get("stress"), "stress"),
        thresholds=_thresholds(given),
        experiences=experiences or None,
        weapon=values.text(given.get("weapon"))[:80] or None,
        range=_range(given.get("range")),
        features=features.read(given.get("features", []), values.text(given.get("name")), is_pc=is_pc) or None,
        resist=_guarded_against(given.get("resist")),
        immune=_guarded_against(given.get("immune")),
    )
    if "damage" in given:
        return _with_damage(sheet, given, warnings)
    return sheet


def warn_of_missing(sheet: Sheet, needed: Sequence[str], warnings: list[str]) -> None:
    """Adds a warning if the sheet lacks any of these fields."""
    missing = [_LABELS.get(field, field) for field in needed if getattr(sheet, field) is None]
    if missing:
        warnings.append(f"it gives no {listed(missing, 'or')}")


def _range(value: object) -> str | None:
    words = re.sub(r"very\W?", "very ", values.text(value).casefold())
    return words if words in RANGES else None


def _guarded_against(value: object) -> tuple[DamageType, ...] | None:
    words = values.text(value)
    return tuple(damage_type for damage_type in DamageType if damage_type in words) or None


def _thresholds(given: Fields) -> tuple[int | None, int | None] | None:
    parts = _threshold_parts(given)
    if parts == [None, None]:
        return None
    if len(parts) != 2:
        cause = f"is {values.shown(given['thresholds'])}, not Major/Severe such as 8/15"
        if _DATE.search(values.compact(given["thresholds"])):
            cause += "; a spreadsheet may have turned it into a date, so format that column as text"
        raise Unreadable("thresholds", cause)
    major = _threshold(parts[0])
    severe = _threshold(parts[1])
    if severe is not None and (major is None or severe < major):
        raise Unreadable("thresholds", "must give Major first, and a Severe that is not below it")
    return major, severe


def _threshold_parts(given: Fields) -> list[Any]:
    """Major and Severe, whether they came as two fields, a mapping, a list or text such as `8/15`."""
    both = given.get("thresholds")
    if both is None:
        return [given.get("major"), given.get("severe")]
    if isinstance(both, Mapping):
        return [both.get("major"), both.get("severe")]
    if isinstance(both, list):
        return both
    if values.compact(both) == "none":
        return ["none", "none"]
    return values.text(both).split("/")


def _threshold(value: object) -> int | None:
    if values.compact(value) in _NO_THRESHOLD:
        return None
    return values.number(value, "thresholds", least=1)


def _experiences(value: object, warnings: list[str]) -> tuple[tuple[str, int], ...]:
    if isinstance(value, Mapping):
        items = list(value.values())
    elif isinstance(value, list):
        items = value
    else:
        items = [value]
    phrases = [phrase.strip() for item in items for phrase in _AFTER_EXPERIENCE.split(_experience_text(item))]

    experiences = []
    for phrase in phrases:
        match = _EXPERIENCE.fullmatch(phrase)
        if match:
            experiences.append((values.name(match["name"], "experience"), int(match["sign"] + match["bonus"])))
        elif phrase.casefold() not in ("", "none", "-"):
            warnings.append(f"its Experience `{phrase[:40]}` has no bonus, and was left out")
    return tuple(experiences)


def _experience_text(item: object) -> str:
    """An Experience as a stat block prints it, such as `Keen Senses +2`. Its name alone may already be that."""
    if not isinstance(item, Mapping):
        return values.text(item)
    name = values.text(item.get("name"))
    bonus = values.number(item.get("bonus", item.get("value")), "experience", least=-99)
    return f"{name} {bonus:+}" if bonus else name


def _with_damage(sheet: Sheet, given: Fields, warnings: list[str]) -> Sheet:
    """The sheet with its damage, from text such as `2d8+2 direct phy`."""
    match = _DAMAGE.fullmatch(values.text(given["damage"]).casefold())
    assert match
    # In `1.5` or `1/2`, the first digit alone is not the damage.
    is_cut_short = re.match(r"[.,/][0-9]", match["words"])
    if match["formula"].strip() and not is_cut_short:
        formula = values.dice(match["formula"], "damage")
    else:
        formula = values.dice(given["damage"], "damage")

    words = f"{match['words']} {values.text(given.get('damage_type'))}".casefold()
    types = tuple(damage_type for damage_type, stems in _DAMAGE_WORDS.items() if any(stem in words for stem in stems))
    if not types and words.replace("direct", "").strip():
        warnings.append(f"its damage type {values.shown(words)} is unknown, and will count as physical")
    direct = True if "direct" in words else None
    return evolve(sheet, damage=formula.removeprefix("+"), damage_types=types or None, direct=direct)
