"""Features: their kind and price, and the few whose names the engine can act on."""

import re
from collections.abc import Mapping
from typing import Any

from dh_events import limits
from dh_events.events import Feature
from dh_events.importers import fields
from dh_events.importers.fields import Unreadable

PACKED = re.compile(r"(.{1,120}?) ?[-–—] ?(action|reaction|passive)\b:? ?(.*)", re.IGNORECASE)
# A price is what the feature's owner pays: "Spend a Fear to…", "you can mark 2 Stress". Not "the target must mark…".
_PRICE = re.compile(
    r"(?:^|[.:] |\byou (?:can|may|must) (?:\w+ )?|(?:,|\band) (?=\w+ \w+ \w+ to ))"
    r"(?:spend|mark) (an?|one|two|three|[0-9]{1,2}) (fear|stress|hope)\b",
    re.IGNORECASE,
)
_AMOUNTS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3}


def read(given: object) -> tuple[Feature, ...]:
    if not isinstance(given, list) or not all(isinstance(one, Mapping) for one in given):
        raise Unreadable("features", "is not a list of names with their text")
    if len(given) > limits.FEATURES:
        raise Unreadable("features", f"has more than {limits.FEATURES} entries")
    return tuple(_feature({fields.bare_key(key): value for key, value in one.items()}) for one in given)


def _feature(raw: Mapping[str, Any]) -> Feature:
    title, kind, extra = fields.text(raw.get("name")), fields.text(raw.get("kind") or raw.get("type")).casefold(), ""
    if packed := PACKED.fullmatch(title):
        title, kind, extra = packed[1], packed[2].casefold(), packed[3]
    title += f" ({fields.text(raw['value'])})" if raw.get("value") and "(" not in title else ""
    cost = raw.get("cost")
    body = raw.get("text") or raw.get("desc") or raw.get("description")
    text = " ".join(filter(None, map(fields.text, (cost, body, raw.get("bullets")))))
    prices = {}
    for amount, track in reversed(_PRICE.findall(text)):
        prices[track.casefold()] = _AMOUNTS.get(amount.casefold()) or int(amount)
    if isinstance(cost, Mapping) and cost:
        stated = {fields.bare_key(track): fields.number(n, "a feature's cost") or 0 for track, n in cost.items()}
        prices = {track: n for track, n in stated.items() if track in ("fear", "stress", "hope")}
    uses = fields.number(raw["uses"], "uses") if fields.compact(raw.get("uses")).isdecimal() else None
    return Feature(
        fields.name(title, "a feature's name"),
        next((known for known in ("reaction", "passive") if kind.startswith(known)), "action"),
        (f"{extra}. {text}" if extra else text)[: limits.LINE_LENGTH],
        prices.get("hope", 0), prices.get("stress", 0), prices.get("fear", 0), uses or None,
        per="scene" if uses else None, recall=fields.number(raw.get("recall"), "recall", 0, 12),
    )  # fmt: skip


def mechanics(features: tuple[Feature, ...], type: str | None, warn: list[str]) -> dict[str, Any]:
    """Minion, Horde, Relentless, Momentum and Slow, as fields of a sheet."""
    found: dict[str, Any] = {}
    for feature in features:
        word, _, rest = feature.name.casefold().partition("(")
        word, value = word.strip(), fields.compact(rest.partition(")")[0])
        # In another language the name is no help, but a Horde's only feature with dice in its name is its own.
        if word == "horde" or (
            type == "horde" and "d" in value and fields.DICE.fullmatch(value) and "horde" not in found
        ):
            found["horde"] = fields.dice(value, "Horde") if fields.DICE.fullmatch(value) else None
        elif word in ("minion", "relentless"):
            spelt_out = re.search(r"for every ([0-9]{1,3}) damage", feature.text, re.IGNORECASE)
            value = value if value.isdecimal() or not spelt_out else spelt_out[1]
            found[word] = fields.number(value, word.title(), 1) if value.isdecimal() else None
        elif word in ("momentum", "slow"):
            found[word] = True
    for word in [word for word, value in found.items() if value is None]:
        warn.append(f"its {word.title()} has no number; give one with `{word} N` when you add it")
        del found[word]
    return found
