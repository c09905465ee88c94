"""What recent actions' features still wait for: an offer to be taken up, or a reaction roll."""

from collections.abc import Iterable, Iterator
from typing import Protocol

from dh_events import events as e
from dh_events.events.ids import Id


class Played(Protocol):
    """An action that stands."""

    @property
    def number(self) -> int: ...

    @property
    def events(self) -> tuple[e.Event, ...]: ...


def open_offers(actions: Iterable[Played]) -> Iterator[tuple[int, e.FeatureOffered]]:
    """Each offer with its action's number, given the actions latest first. Offers lapse at the next action roll."""
    used: set[tuple[Id, str]] = set()
    for action in actions:
        for event in action.events:
            if isinstance(event, e.FeatureOffered) and (event.who, event.name) not in used:
                yield action.number, event
        used |= {(event.who, event.name) for event in action.events if isinstance(event, e.FeatureUsed)}
        if any(isinstance(event, e.DualityRolled | e.D20Rolled) and not event.reaction for event in action.events):
            return


def open_reactions(actions: Iterable[Played]) -> Iterator[tuple[int, e.ReactionAsked]]:
    """Each reaction roll that has been asked for and not made, with its action's number.

    One lapses once its creature makes an action roll, so that it cannot claim a later reaction to something else.
    """
    moved_on: set[Id] = set()
    for action in actions:
        for event in action.events:
            if isinstance(event, e.ReactionAsked) and event.who not in moved_on:
                yield action.number, event
        moved_on |= {
            event.who
            for event in action.events
            if isinstance(event, e.DualityRolled | e.D20Rolled) and not event.reaction
        }
