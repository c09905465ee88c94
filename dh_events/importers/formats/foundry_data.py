"""Safe ways into Foundry VTT's nested documents, any part of which may be missing or of another shape."""

from collections.abc import Mapping
from typing import Any

from dh_events.importers import values
from dh_events.importers.aliases import bare_key
from dh_events.importers.candidate import Raw, Unreadable


def at(data: object, path: str) -> Any:
    """The value at a dotted path such as `system.attack.range`, or None."""
    for key in path.split("."):
        if not isinstance(data, Mapping):
            return None
        data = data.get(key)
    return data


def each(collection: object) -> list[Raw]:
    """The documents in a collection. Foundry keeps some collections as lists and some by id."""
    if isinstance(collection, Mapping):
        collection = list(collection.values())
    if not isinstance(collection, list):
        return []
    return [document for document in collection if isinstance(document, Mapping)]


def of_type(items: list[Raw], item_type: str) -> list[Raw]:
    """Those of an actor's items that are of one type, such as `weapon`."""
    return [item for item in items if bare_key(item.get("type")) == bare_key(item_type)]


def number_at(data: object, path: str) -> int:
    """The number at a path, or 0. Foundry's own zero and null both mean that nothing is added here."""
    return values.number(at(data, path), path.removeprefix("system."), least=-99, most=99_999) or 0


def required_number_at(data: object, path: str, label: str) -> int:
    """The number at a path, which must be there. `label` is what a message calls it."""
    number = values.number(at(data, path), label, least=-99)
    if number is None:
        raise Unreadable(label, "is missing")
    return number
