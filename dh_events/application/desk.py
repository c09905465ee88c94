"""What every front end shares that is no part of the game: declined offers, and requests between players.

None of it is logged. It is kept beside the log, in a file whose loss would cost only some taps.
"""

import time
from collections.abc import Iterable
from typing import NamedTuple

from dh_events.application.campaign import Campaign, scribe_of
from dh_events.application.sidecar import Sidecar
from dh_events.events.vocabulary import Term

# A roll that is agreed to much later would land in another moment of play.
SECONDS_TO_AGREE = 15 * 60
_MOST_DECLINED = 500
_MOST_ASKS = 20


class Ending(Term):
    """How a request ended."""

    OPEN = "open"
    RECORDED = "recorded"
    REFUSED = "refused"
    FAILED = "failed"
    LAPSED = "lapsed"


class Ask(NamedTuple):
    """A player's line that spends something of other players', and `needs` each of them to agree.

    It stays until its sender has heard how it ended. `reason` is the seat that refused, or why the line then failed.
    """

    id: str
    seat: str
    key: str
    line: str
    words: str
    made_at: float
    needs: tuple[str, ...]
    agreed: tuple[str, ...] = ()
    ending: str = Ending.OPEN
    reason: str = ""

    @property
    def is_open(self) -> bool:
        """Whether it can still be answered."""
        return self.ending == Ending.OPEN

    @property
    def awaited(self) -> tuple[str, ...]:
        """The seats that have yet to agree."""
        return tuple(seat for seat in self.needs if seat not in self.agreed)


class Papers(NamedTuple):
    """What is on the desk. `declined` holds the ids of what was waved away."""

    asks: tuple[Ask, ...] = ()
    declined: tuple[str, ...] = ()

    def ask(self, id: str) -> Ask | None:
        """The request with this id."""
        return next((ask for ask in self.asks if ask.id == id), None)


class Desk:
    """One campaign's desk. Any number of processes may share it."""

    def __init__(self, campaign: Campaign) -> None:
        self._scribe = scribe_of(campaign)
        self._file = Sidecar(campaign, "desk")

    def papers(self) -> Papers:
        """What is on it now."""
        kept = self._file.read()
        try:
            asks = tuple(_as_it_stands(Ask(*ask)) for ask in kept.get("asks", ()))
            return Papers(asks, tuple(map(str, kept.get("declined", ()))))
        except TypeError:
            return Papers()

    def decline(self, ids: Iterable[str]) -> None:
        """Takes these off every screen."""
        with self._scribe.locked():
            papers = self.papers()
            self._keep(papers._replace(declined=(*papers.declined, *ids)[-_MOST_DECLINED:]))

    def post(self, ask: Ask) -> None:
        """Adds a request, or replaces the one with its id."""
        with self._scribe.locked():
            papers = self.papers()
            asks = {one.id: one for one in (*papers.asks, ask)}
            self._keep(papers._replace(asks=tuple(asks.values())[-_MOST_ASKS:]))

    def take_away(self, id: str) -> None:
        """Drops a request."""
        with self._scribe.locked():
            papers = self.papers()
            self._keep(papers._replace(asks=tuple(ask for ask in papers.asks if ask.id != id)))

    def _keep(self, papers: Papers) -> None:
        self._file.change(lambda _: papers._asdict())


def _as_it_stands(ask: Ask) -> Ask:
    has_lapsed = ask.is_open and time.time() - ask.made_at > SECONDS_TO_AGREE
    ending = Ending.LAPSED if has_lapsed else ask.ending
    return ask._replace(needs=tuple(ask.needs), agreed=tuple(ask.agreed), ending=ending)
