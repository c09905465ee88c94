"""A stored sheet that is decoded only when it is first looked at, so that a line pays nothing for the library."""

from typing import Any

from attrs import astuple, fields

from dh_events.events import Sheet
from dh_events.plain_data import Plain, structure


class ShelvedSheet(Sheet):
    """A `Sheet` in every way, whose fields are filled in when one of them is first asked for."""

    __slots__ = ("_plain",)
    __hash__ = Sheet.__hash__

    @classmethod
    def of(cls, plain: Plain) -> Sheet:
        """The sheet that was stored as this."""
        sheet = object.__new__(cls)
        object.__setattr__(sheet, "_plain", plain)
        return sheet

    def decoded(self) -> Sheet:
        """An ordinary sheet with the same fields."""
        # By its fields, since one that was made by changing another has nothing stored.
        return Sheet(*astuple(self, recurse=False))

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        decoded = structure(self._plain, Sheet)
        for field in fields(Sheet):
            object.__setattr__(self, field.name, getattr(decoded, field.name))
        return getattr(decoded, name)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sheet) and astuple(self, recurse=False) == astuple(other, recurse=False)

    def __ne__(self, other: object) -> bool:
        return not self == other
