"""What a verb is made of."""

from collections.abc import Callable, Mapping
from typing import ClassVar, NamedTuple

from attrs import frozen

from dh_events.events.base import SharedRepr
from dh_events.language.reader import Reader
from dh_events.rules.draft import Draft


@frozen(repr=False)
class Intent(SharedRepr):
    """What the table said, with names resolved to ids. Field names and defaults are stored: add, never change."""

    opens_session: ClassVar[bool] = True

    def decide(self, draft: Draft) -> None:
        raise NotImplementedError

    def acts_for(self) -> set[str | None]:
        """Whose choice this is, which decides the seats that may send it. None stands for the GM."""
        return {None}


@frozen(repr=False)
class SetUp(Intent):
    opens_session: ClassVar[bool] = False


@frozen(repr=False)
class FollowUp(Intent):
    """It changes the action numbered `host`, and is decided as part of that action."""

    host: int


class Verb(NamedTuple):
    """`tags` are the stored names of its intents. `told` means that its text is what it is for."""

    word: str
    parse: Callable[[Reader], Intent]
    summary: str
    examples: tuple[str, ...]
    tags: Mapping[str, type[Intent]]
    told: bool = False
