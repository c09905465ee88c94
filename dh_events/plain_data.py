"""Values to the plain data that a log holds, and back."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, TypeVar

from cattrs import Converter

from dh_events.events.vocabulary import Term

T = TypeVar("T")
Plain = dict[str, Any]
# The key under which a stored event or intent says what kind it is.
TAG = "t"


def _exactly(value: object, kind: type) -> object:
    if not isinstance(value, kind) or (kind is int and isinstance(value, bool)):
        raise TypeError(f"expected {kind.__name__}, found {type(value).__name__}")
    return value


@cache
def _converter() -> Converter:
    converter = Converter(
        omit_if_default=True,
        forbid_extra_keys=True,
        detailed_validation=False,
        # As msgpack reads them back, so that a line just entered equals the same line read from the log.
        unstruct_collection_overrides={Sequence: tuple},
    )
    # Left to itself, cattrs would turn None into "None".
    for kind in (int, str, bool):
        converter.register_structure_hook(kind, _exactly)
    converter.register_structure_hook(Term, lambda value, kind: kind(value))
    return converter


def unstructure(value: object) -> Plain:
    """A value's fields, without those that are at their defaults."""
    plain: Plain = _converter().unstructure(value)
    return plain


def unstructuring_with(hooks: Mapping[Any, Callable[[Any], object]]) -> Callable[[object], Plain]:
    """As `unstructure`, with each value of one of these types passed through its hook."""
    converter = _converter().copy()
    for kind, hook in hooks.items():
        converter.register_unstructure_hook(kind, hook)
    return converter.unstructure


def structure(plain: Mapping[str, Any], kind: type[T]) -> T:
    """The value that these fields make, with every type checked. A tag among them is passed over."""
    return _converter().structure({key: value for key, value in plain.items() if key != TAG}, kind)
