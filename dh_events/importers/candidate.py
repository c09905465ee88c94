"""What the reader of a format gives, and what it raises."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

# A stat block or a character as a file gave it: under the file's own keys, with nothing checked.
Raw = Mapping[Any, Any]


class Candidate(NamedTuple):
    """A part of a file that looks like one stat block or character. `label` says where it is.

    `read` gives its mapping, and may add to a list of warnings or raise `Unreadable`. It is called later, so that one
    bad block does not cost the rest of its file.
    """

    label: str
    read: Callable[[list[str]], Raw]
    is_pc: bool = False
    is_entry: bool = False


class Unreadable(Exception):
    """Something that cannot be imported, and why. The two make a clause, such as "hp is missing"."""

    def __init__(self, subject: str, cause: str) -> None:
        super().__init__(f"{subject} {cause}")
