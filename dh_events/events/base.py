"""What every event has: a stored tag, and an audience."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Any, TypeVar, dataclass_transform

from attrs import asdict, frozen


class Shown(Enum):
    """Who may learn that an event happened. Even where players may, a foe's numbers are left out of the telling."""

    TO_GM = auto()
    TO_ALL = auto()
    # To players only if it is about a PC or a companion.
    IF_PARTY = auto()
    # To players unless the countdown, NPC or thread that it is about is a secret.
    UNLESS_SECRET = auto()


class SharedRepr:
    """One `repr` for many attrs classes, since generating one for each would slow every one-line command."""

    __slots__ = ()

    def __repr__(self: Any) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in asdict(self, recurse=False).items())
        return f"{type(self).__name__}({fields})"


@frozen(repr=False)
class Event(SharedRepr):
    """A fact, in the past tense. Field names and defaults are stored in logs: add fields, and never change them."""


E = TypeVar("E", bound=Event)

EVENTS: dict[str, type[Event]] = {}
_TAGS: dict[type[Event], str] = {}
_AUDIENCES: dict[type[Event], Shown] = {}


@dataclass_transform(frozen_default=True)
def event(tag: str, audience: Shown = Shown.TO_GM) -> Callable[[type[E]], type[E]]:
    """Declares a kind of event. Its tag is stored in logs, so it is never changed or used again."""

    def declare(kind: type[E]) -> type[E]:
        if tag in EVENTS:
            raise ValueError(f"the tag {tag!r} belongs to {EVENTS[tag].__name__}")
        kind = frozen(kind, repr=False)
        EVENTS[tag] = kind
        _TAGS[kind] = tag
        _AUDIENCES[kind] = audience
        return kind

    return declare


def tag_of(kind: type[Event]) -> str:
    """The name under which a log stores this kind of event."""
    return _TAGS[kind]


def audience_of(kind: type[Event]) -> Shown:
    """Who may learn of this kind of event."""
    return _AUDIENCES.get(kind, Shown.TO_GM)
