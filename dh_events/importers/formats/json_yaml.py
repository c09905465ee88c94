"""JSON and YAML as plain data, within the limits. A key that is given twice is kept twice."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

import yaml

from dh_events import limits
from dh_events.importers.candidate import Unreadable


def _too_deep() -> Unreadable:
    return Unreadable("it", f"nests more than {limits.NESTING} deep")


def mapping_of(pairs: Iterable[tuple[Any, Any]]) -> dict[str, Any]:
    """A mapping in which a repeated key gets a space after it, which makes no difference to what it means."""
    mapping: dict[str, Any] = {}
    repeats: dict[str, int] = {}
    for given, value in pairs:
        key = str(given)
        if key in mapping:
            repeats[key] = min(repeats.get(key, 0) + 1, limits.FEATURES)
            key += " " * repeats[key]
        mapping[key] = value
    return mapping


def from_json(text: str) -> list[object]:
    """The values in some JSON, of which there may be one to a line."""
    decoder, documents, at = json.JSONDecoder(object_pairs_hook=mapping_of), [], 0
    text = text.strip()
    try:
        while at < len(text):
            document, at = decoder.raw_decode(text, at)
            documents.append(document)
            while text[at : at + 1].isspace():
                at += 1
    except RecursionError:
        raise _too_deep() from None
    except ValueError as error:
        raise Unreadable("it", f"is not valid JSON ({error})") from None
    level = documents
    for _ in range(limits.NESTING):
        inner = (
            value.values() if isinstance(value, dict) else value for value in level if isinstance(value, dict | list)
        )
        level = [value for values in inner for value in values]
    if level:
        raise _too_deep()
    return documents


def from_yaml(text: str) -> list[object]:
    """The documents in some YAML. Every value is left as text, so that `6:11` or `010` is never made a number."""
    if len(text) > limits.YAML_LENGTH:
        raise Unreadable("it", f"is longer than {limits.YAML_LENGTH:,} characters")
    events = yaml.parse(text.expandtabs(2).replace("\u00a0", " "), yaml.SafeLoader)
    try:
        return [_value(next(events), events, 0) for event in events if isinstance(event, yaml.DocumentStartEvent)]
    except (yaml.YAMLError, ValueError) as error:
        raise Unreadable("it", f"is not valid YAML ({' '.join(str(error).split())[:160]})") from None


def _value(event: yaml.Event, events: Iterator[yaml.Event], depth: int) -> object:
    # With aliases or deep nesting, a short text could take any amount of work to read.
    if isinstance(event, yaml.AliasEvent):
        raise Unreadable("it", "uses a YAML alias, and none is allowed; write the value out")
    if depth > limits.NESTING:
        raise _too_deep()
    if getattr(event, "tag", None) not in (None, "!", "tag:yaml.org,2002:str", "tag:yaml.org,2002:int"):
        raise ValueError("it has a tag")
    if isinstance(event, yaml.ScalarEvent):
        return None if not event.style and event.value in ("", "~", "null") else event.value
    items = []
    while not isinstance(inner := next(events), yaml.CollectionEndEvent):
        items.append(_value(inner, events, depth + 1))
    if isinstance(event, yaml.SequenceStartEvent):
        return items
    return mapping_of(zip(items[::2], items[1::2], strict=True))
