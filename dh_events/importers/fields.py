"""The one table of field names, and how each kind of value is read. Nothing here guesses a number."""

import html
import re
import unicodedata
from collections.abc import Mapping
from typing import Any

from dh_events import limits
from dh_events.rules.sheets import TRAITS

Raw = Mapping[Any, Any]

# Keys are compared without case, spaces or punctuation. `attack` is settled by its value: it means opposite things.
_ALIASES = {
    "name": "name character charactername pc adversary",
    "tier": "tier",
    "type": "type role",
    "description": "description desc shortdescription",
    "motives": "motives motivesandtactics motivestactics impulses impulse",
    "difficulty": "difficulty",
    "thresholds": "thresholds damagethresholds",
    "major": "thresholdmajor major majorthreshold",
    "severe": "thresholdsevere severe severethreshold",
    "hp": "hp hpmax maxhp hitpoints",
    "stress": "stress stressmax maxstress",
    "bonus": "atk attackbonus attackmodifier",
    "attack": "attack",
    "weapon": "weapon weaponname",
    "range": "range weaponrange",
    "damage": "damage weapondamage",
    "damage_type": "damagetype",
    "experiences": "experience experiences xp exp",
    "features": "features feature feats",
    "minion": "miniongroup",
    "per_hp": "hordethreshold hordeunitsperhp",
    "resist": "resist",
    "immune": "immune",
    "level": "level lvl",
    "evasion": "evasion",
    "armor": "armor armour armorscore armourscore armorslots",
    "proficiency": "proficiency",
    "hope": "hope",
    "scars": "scars",
    "gold": "gold",
    "spellcast": "spellcast spellcasttrait",
    "weapon_trait": "weapontrait trait",
    "marked": "marked",
    **{trait: trait for trait in TRAITS},
}
FIELDS = {alias: field for field, aliases in _ALIASES.items() for alias in aliases.split()}
_TERM = r"(?:[0-9]{0,3}d[1-9][0-9]{0,2}|[0-9]{1,4})"
DICE = re.compile(rf"[+-]?{_TERM}(?:[+-]{_TERM}){{0,9}}")


class Unreadable(Exception):
    def __init__(self, field: str, cause: str) -> None:
        super().__init__(f"{field} {cause}".strip())


def bare_key(key: object) -> str:
    return re.sub(r"[\W_]", "", str(key).casefold())


def named(raw: Raw) -> dict[str, Any]:
    """By our names, without blanks. A weapon given as a mapping is spread out."""
    found: dict[str, Any] = {}
    for key, value in raw.items():
        field = FIELDS.get(bare_key(key))
        if field is None or value is None or (isinstance(value, str) and not value.strip()):
            continue
        if field in found and found[field] != value:
            raise Unreadable(field, "is given twice, differently")
        found[field] = value
    for field in ("attack", "weapon"):
        if isinstance(found.get(field), Mapping):
            weapon = named({key: value for key, value in found.pop(field).items() if not isinstance(value, Mapping)})
            found |= {"weapon" if key == "name" else key: value for key, value in weapon.items()}
    if (attack := found.pop("attack", None)) is not None:
        found.setdefault("bonus" if DICE.fullmatch(compact(attack)) else "weapon", attack)
    return found


def shown(value: object) -> str:
    return f"`{text(value)[:40]}`" if isinstance(value, str | int | float) else "not a single value"


def text(value: object) -> str:
    """One line, without Markdown's emphasis."""
    if isinstance(value, list | tuple):
        return ", ".join(text(item) for item in value)
    words = str("" if value is None or isinstance(value, Mapping) else value).encode(errors="replace").decode()
    return " ".join(
        re.sub(r"[*\x00\u200b\ufeff\xad]+|(?<!\w)_+|(?<!_)_+(?!\w)", "", unicodedata.normalize("NFC", words)).split()
    )


def from_html(value: object) -> str:
    words = re.sub(r"<[^<>]*>", "", re.sub(r"</p>|<br\s*/?>|</li>", " ", str(value or "")))
    return html.unescape(re.sub(r"@\w+\[[^\[\]]*\](?:\{([^{}]*)\})?", r"\1", words))


def name(value: object, what: str = "name") -> str:
    if not isinstance(value, str | int) or not (found := re.sub(r'["“”]', "'", text(value))):
        raise Unreadable(what, "is missing")
    if len(found) > limits.NAME_LENGTH:
        raise Unreadable(what, f"is longer than {limits.NAME_LENGTH} characters")
    found = re.sub(r":(?=\w)", ": ", found)
    if not found.isupper():
        return found
    capitals = re.sub(r"(?<![\w'’])\w", lambda letter: letter[0].upper(), found.lower())
    return re.sub(r"(?<=\w )(Of|The|And)(?= )", lambda word: word[0].lower(), capitals)


def compact(value: object) -> str:
    # A spreadsheet keeps `+3` as text by putting an apostrophe before it.
    return re.sub(
        r"[−–—]", "-", unicodedata.normalize("NFKC", text(value)).casefold().replace(" ", "").removeprefix("'")
    )


def number(value: object, field: str, least: int = 0, most: int = limits.NUMBER) -> int | None:
    if value is None:
        return None
    found = (
        re.fullmatch(r"([+-]?[0-9]{1,18})(?:[.,]0{1,2})?", compact(value))
        if isinstance(value, str | int | float)
        else None
    )
    if not found or re.search(r"\d\s+\d", str(value)):
        raise Unreadable(field, f"is {shown(value)}, which is not a whole number")
    if not least <= int(found[1]) <= most:
        raise Unreadable(field, f"is {found[1]}, and must be from {least} to {most}")
    return int(found[1])


def dice(value: object, field: str) -> str:
    formula = compact(value)
    if not DICE.fullmatch(formula):
        raise Unreadable(field, f"is {shown(value)}, which is neither a number nor dice such as 2d8+2")
    if sum(int(count or 1) for count in re.findall(r"([0-9]*)d", formula)) > limits.DICE:
        raise Unreadable(field, f"has more than {limits.DICE} dice")
    return formula


def thresholds(found: Mapping[str, Any]) -> tuple[int | None, int | None] | None:
    given = found.get("thresholds")
    if isinstance(given, Mapping):
        given = [given.get("major"), given.get("severe")]
    elif given is None:
        given = [found.get("major"), found.get("severe")]
    elif not isinstance(given, list):
        given = ["none", "none"] if compact(given) == "none" else text(given).split("/")
    if given == [None, None]:
        return None
    if len(given) != 2:
        dated = re.search(r"[a-z]{3}|\d[-./]\d+[-./]\d", compact(found["thresholds"]))
        cause = "; a spreadsheet may have turned it into a date, so format that column as text" * bool(dated)
        raise Unreadable("thresholds", f"is {shown(found['thresholds'])}, not Major/Severe such as 8/15{cause}")
    # One data set writes "no threshold" as the largest integer that JavaScript holds.
    major, severe = (
        None if compact(n) in ("", "none", "-", str(2**53 - 1)) else number(n, "thresholds", 1) for n in given
    )
    if severe is not None and (major is None or severe < major):
        raise Unreadable("thresholds", "must give Major first, and a Severe that is not below it")
    return major, severe


def experiences(value: object) -> tuple[list[tuple[str, int]], list[str]]:
    """Those with a bonus, and the names of any without."""
    items = list(value.values()) if isinstance(value, Mapping) else value if isinstance(value, list) else [value]
    said = [
        f"{text(one.get('name'))} {number(one.get('bonus', one.get('value')), 'experience', -99) or 0:+}".removesuffix(
            " +0"
        )
        if isinstance(one, Mapping)
        else text(one)
        for one in items
    ]
    found, bare = [], []
    for part in filter(None, (part.strip() for one in said for part in re.split(r"(?<=[0-9)])\s*[,;]", one))):
        if match := re.fullmatch(r"(.{1,200}?) ?\(?([+-]) ?([0-9]{1,2})\)?", part):
            found.append((name(match[1], "experience"), int(match[2] + match[3])))
        elif part.casefold() not in ("none", "-"):
            bare.append(part[:40])
    return found, bare


def damage(found: Mapping[str, Any], warn: list[str]) -> dict[str, Any]:
    if "damage" not in found:
        return {}
    said = re.fullmatch(r"((?:[0-9]|d(?=[0-9])|[ +−–-])*)(.*)", text(found["damage"]).casefold())
    assert said
    formula = dice(said[1] if said[1].strip() and not re.match(r"[.,/][0-9]", said[2]) else found["damage"], "damage")
    words = f"{said[2]} {text(found.get('damage_type'))}".casefold()
    types = tuple(kind for kind, pattern in (("phy", "phy|физ"), ("mag", "mag|маг")) if re.search(pattern, words))
    if not types and words.replace("direct", "").strip():
        warn.append(f"its damage type {shown(words)} is unknown, and will count as physical")
    return {"damage": formula.removeprefix("+"), "damage_types": types or None, "direct": "direct" in words or None}
