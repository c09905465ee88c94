"""Views as plain data, ready for JSON."""

from datetime import date
from functools import cache
from typing import Any, get_origin

from cattrs import BaseConverter


def to_json(value: object) -> Any:
    """Any view, or any dict or list that holds views, as dicts, lists, strings and numbers."""
    return _converter().unstructure(value)


@cache
def _converter() -> BaseConverter:
    # A full `Converter` compiles a function for each class, which costs a one-line command more than it saves.
    converter = BaseConverter()
    # Left to itself, this one would keep each collection's own class.
    converter.register_unstructure_hook_func(lambda kind: _is_a(kind, tuple), _as_list)
    converter.register_unstructure_hook_func(lambda kind: _is_a(kind, dict), _as_dict)
    converter.register_unstructure_hook(date, lambda day: day.isoformat())
    # A field that is declared as a string may hold a `Term`.
    converter.register_unstructure_hook(str, str)
    return converter


def _is_a(kind: Any, base: type) -> bool:
    bare = get_origin(kind) or kind
    return isinstance(bare, type) and issubclass(bare, base)


def _as_list(items: tuple[object, ...]) -> list[Any]:
    return [to_json(item) for item in items]


def _as_dict(items: dict[object, object]) -> dict[Any, Any]:
    return {to_json(key): to_json(item) for key, item in items.items()}
