"""A roll with its follow-ups taken in."""

from attrs import define

from dh_events.events.ids import Id
from dh_events.rules.dice.roll import Roll
from dh_events.rules.draft import Draft, Part
from dh_events.state import Creature


@define
class Attempt:
    """A roll that is about to be worked out.

    `thrower` is the line whose thrown dice are its main ones, and `throws` says that it left them to the engine.
    `bonus` is what was added after the fact, and `joined` the net of a group's reactions that came after it.
    """

    roller: Creature
    roll: Roll
    thrower: Part
    throws: bool
    bonus: int = 0
    joined: int = 0


class AltersRoll:
    """A follow-up that changes a roll before it is worked out."""

    __slots__ = ()

    def alter(self, draft: Draft, attempt: Attempt) -> None:
        """Changes the attempt, or lies dormant."""
        raise NotImplementedError


def attempt_at(draft: Draft, who: Id, roll: Roll, *, throws: bool) -> Attempt:
    """The action's own roll, as its follow-ups leave it."""
    attempt = Attempt(draft.creature(who), roll, thrower=draft.own, throws=throws)
    for follow_up in draft.each_follow_up(AltersRoll):
        follow_up.alter(draft, attempt)
    return attempt
