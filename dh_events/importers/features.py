"""Features: their kind and price, and the few whose names the engine can act on."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from dh_events import limits
from dh_events.events import Feature, Sheet
from dh_events.events.vocabulary import FeatureKind, Period, Track
from dh_events.importers import fields, values
from dh_events.importers.candidate import Raw, Unreadable
from dh_events.language.prose.reading import understood

# A feature as a stat block prints it: "Earth Eruption - Action: Mark a Stress to…".
PRINTED = re.compile(r"(?P<name>.{1,120}?) ?[-–—] ?(?P<kind>action|reaction|passive)\b:? ?(?P<text>.*)", re.IGNORECASE)
PRICED_IN = (Track.FEAR, Track.STRESS, Track.HOPE)

# A price is what the feature's owner pays: "Spend a Fear to…", "you can mark 2 Stress". Not "the target must mark…".
_PRICE = re.compile(
    r"(?:^|[.:] |\byou (?:can|may|must) (?:\w+ )?|(?:,|\band) (?=\w+ \w+ \w+ to ))"
    r"(?:spend|mark) (an?|one|two|three|[0-9]{1,2}) (fear|stress|hope)\b",
    re.IGNORECASE,
)
_AMOUNTS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3}
_FOR_EVERY = re.compile(r"for every ([0-9]{1,3}) damage", re.IGNORECASE)


# Each tier of a weapon or armor has the same feature.
_understood = lru_cache(maxsize=256)(understood)


def read(given: object, owner: str = "", *, is_pc: bool = False) -> tuple[Feature, ...]:
    """The features in a list of mappings, each with what is understood of its text."""
    if not isinstance(given, list) or not all(isinstance(raw, Mapping) for raw in given):
        raise Unreadable("features", "is not a list of names with their text")
    if len(given) > limits.FEATURES:
        raise Unreadable("features", f"has more than {limits.FEATURES} entries")
    return tuple(_understood(_feature(raw), "" if is_pc else owner, is_pc=is_pc, text=_lines_of(raw)) for raw in given)


def _lines_of(raw: Raw) -> str | None:
    """A feature's text with its paragraphs and bullets still apart, where the file has it so."""
    given = {fields.bare_key(key): value for key, value in raw.items()}
    text = given.get("text") or given.get("desc") or given.get("description")
    if not isinstance(text, str) or "\n" not in text or given.get("cost") or given.get("bullets"):
        return None
    printed = PRINTED.fullmatch(values.text(given.get("name")))
    opening = f"{printed['text']}. " if printed and printed["text"] else ""
    return opening + "\n".join(map(values.text, text.splitlines()))


def _feature(raw: Raw) -> Feature:
    given = {fields.bare_key(key): value for key, value in raw.items()}
    name = values.text(given.get("name"))
    kind = values.text(given.get("kind") or given.get("type"))
    opening = ""
    printed = PRINTED.fullmatch(name)
    if printed:
        name, kind, opening = printed.group("name", "kind", "text")
    if given.get("value") and "(" not in name:
        name += f" ({values.text(given['value'])})"

    text = _text(given)
    prices = _prices(given.get("cost"), text)
    uses = _uses(given.get("uses"))
    if opening:
        text = f"{opening}. {text}"
    return Feature(
        name=values.name(name, "a feature's name"),
        kind=_kind(kind),
        text=text[: limits.LINE_LENGTH],
        hope=prices.get(Track.HOPE, 0),
        stress=prices.get(Track.STRESS, 0),
        fear=prices.get(Track.FEAR, 0),
        uses=uses,
        per=Period.SCENE if uses else None,
        recall=values.number(given.get("recall"), "recall", most=12),
    )


def _kind(words: str) -> FeatureKind:
    for kind in FeatureKind:
        if words.casefold().startswith(kind):
            return kind
    return FeatureKind.ACTION


def _text(given: Raw) -> str:
    body = given.get("text") or given.get("desc") or given.get("description")
    parts = [values.text(part) for part in (given.get("cost"), body, given.get("bullets"))]
    return " ".join(part for part in parts if part)


def _prices(cost: object, text: str) -> dict[str, int]:
    """What a feature costs, by track: as its file states, or else the first price in each track that its text names."""
    if isinstance(cost, Mapping) and cost:
        return {
            fields.bare_key(track): values.number(amount, "a feature's cost") or 0 for track, amount in cost.items()
        }
    prices: dict[str, int] = {}
    for amount, track in _PRICE.findall(text):
        prices.setdefault(track.casefold(), _AMOUNTS.get(amount.casefold()) or int(amount))
    return prices


def _uses(value: object) -> int | None:
    if not values.compact(value).isdecimal():
        return None
    return values.number(value, "uses") or None


def mechanics(sheet: Sheet, warnings: list[str]) -> Sheet:
    """What a foe's features say of Minion, Horde, Relentless, Momentum and Slow, as an edit of its sheet."""
    # None stands for a mechanic that is named without its number.
    named: dict[str, Any] = {}
    for feature in sheet.features or ():
        word, bracketed = _name_parts(feature)
        # In another language the name is no help, but a Horde's only feature with dice in its name is its own.
        has_dice = "d" in bracketed and values.is_dice(bracketed)
        if word == "horde" or (sheet.type == "horde" and has_dice and "horde" not in named):
            named["horde"] = values.dice(bracketed, "Horde") if values.is_dice(bracketed) else None
        elif word in ("minion", "relentless"):
            named[word] = _number_of(feature, word, bracketed)
        elif word in ("momentum", "slow"):
            named[word] = True
    for word, value in named.items():
        if value is None:
            warnings.append(f"its {word.title()} has no number; give one with `{word} N` when you add it")
    return Sheet(**named)


def _name_parts(feature: Feature) -> tuple[str, str]:
    """`minion` and `3`, for a feature named `Minion (3)`."""
    word, _, rest = feature.name.casefold().partition("(")
    bracketed, _, _ = rest.partition(")")
    return word.strip(), values.compact(bracketed)


def _number_of(feature: Feature, word: str, bracketed: str) -> int | None:
    if bracketed.isdecimal():
        return values.number(bracketed, word.title(), least=1)
    spelt_out = _FOR_EVERY.search(feature.text)
    if spelt_out:
        return values.number(spelt_out[1], word.title(), least=1)
    return None
