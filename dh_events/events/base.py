from typing import Any

from attrs import asdict, frozen


class SharedRepr:
    """For classes made with `repr=False`. Generating a repr for each would slow every one-line command."""

    __slots__ = ()

    def __repr__(self: Any) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in asdict(self, recurse=False).items())
        return f"{type(self).__name__}({fields})"


@frozen(repr=False)
class Event(SharedRepr):
    """A past-tense fact. Field names and defaults are stored in logs: add fields, never change them.

    `who`, `target`, `source` and `countdown` hold ids.
    """
