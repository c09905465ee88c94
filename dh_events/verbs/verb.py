"""What a verb is made of."""

from collections.abc import Callable
from typing import ClassVar, NamedTuple, TypeVar, dataclass_transform

from attrs import frozen

from dh_events.events.base import SharedRepr
from dh_events.events.ids import ActionNumber, Id
from dh_events.grammar.reader import Reader
from dh_events.rules.draft import Draft

# Whose choices a line makes: creatures by id, and None for the GM.
Choosers = set[Id | None]


class Intent(SharedRepr):
    """What the table said, with names resolved to ids. Field names and defaults are stored: add, and never change."""

    __slots__ = ()
    opens_session: ClassVar[bool] = True

    def decide(self, draft: Draft) -> None:
        """Writes the events that follow from it into the draft."""
        raise NotImplementedError

    def acts_for(self) -> Choosers:
        """Whose choice this is, which decides the seats that may send it."""
        return {None}

    def lacks_its_total(self) -> bool:
        """Whether it is an attack that leaves the GM to say if it hit, which a player's seat may not."""
        return False


class SetUp(Intent):
    """An intent that can be entered between sessions, without opening one."""

    __slots__ = ()
    opens_session: ClassVar[bool] = False


K = TypeVar("K", bound=Intent)

INTENTS: dict[str, type[Intent]] = {}
TAGS: dict[type[Intent], str] = {}


@dataclass_transform(frozen_default=True)
def _with_fields(kind: type[K]) -> type[K]:
    return frozen(kind, repr=False)


@_with_fields
class FollowUp(Intent):
    """An intent that changes the action numbered `host`, and is decided as part of that action."""

    host: ActionNumber


@dataclass_transform(frozen_default=True)
def intent(tag: str) -> Callable[[type[K]], type[K]]:
    """Declares a kind of intent. Its tag is stored in logs, so it is never changed or used again."""

    def declare(kind: type[K]) -> type[K]:
        if tag in INTENTS:
            raise ValueError(f"the tag {tag!r} belongs to {INTENTS[tag].__name__}")
        kind = _with_fields(kind)
        INTENTS[tag] = kind
        TAGS[kind] = tag
        return kind

    return declare


class Verb(NamedTuple):
    """The word that starts a line, how the rest is read, and its help. `told` means that its text is what it is for."""

    word: str
    parse: Callable[[Reader], Intent]
    summary: str
    examples: tuple[str, ...]
    told: bool = False
    # Whether its text is read for its meaning, so that new text is a new intent.
    reads_text: bool = False
