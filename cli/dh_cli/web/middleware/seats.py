"""Finds which seat a request comes from, and limits how fast each seat may send."""

import time
from typing import NamedTuple

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from dh_cli.web.host import Host
from dh_cli.web.shelf import Shelf
from dh_events import Refused
from dh_events.history.records import GM

_SEAT, _HOST = "dh_cli.seat", "dh_cli.host"


def token_of(scope: Scope) -> str:
    """A request's bearer token, or an empty string."""
    scheme, _, token = Headers(scope=scope).get("authorization", "").partition(" ")
    return token.strip() if scheme.casefold() == "bearer" else ""


def seat_of(scope: Scope) -> str | None:
    """The seat that `FindSeat` gave this request, if it has got that far and has one."""
    seat: str | None = scope.get(_SEAT)
    return seat


def host_of(scope: Scope) -> Host:
    """The host whose tokens `FindSeat` went by."""
    host: Host = scope[_HOST]
    return host


class FindSeat:
    """Notes the seat that a request's token opens. Where one is `required`, a request without one is refused."""

    def __init__(self, app: ASGIApp, shelf: Shelf, *, required: bool) -> None:
        self._app = app
        self._shelf = shelf
        self._required = required

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        host = scope[_HOST] = self._shelf.host
        seat = host.tokens.seat_of(token_of(scope))
        if seat is None and self._required:
            raise Refused("no_token", "This needs a seat's token.", "Send it as `Authorization: Bearer TOKEN`.")
        scope[_SEAT] = seat
        await self._app(scope, receive, send)


class Rate(NamedTuple):
    """How many requests a seat may send at once, and how many a second after that."""

    burst: int
    per_second: int


READS = Rate(burst=600, per_second=100)
GM_WRITES = Rate(burst=600, per_second=100)
PLAYER_WRITES = Rate(burst=60, per_second=5)


class Allowances:
    """What each seat has left to spend, on reading and on writing. All routes share one."""

    def __init__(self) -> None:
        self._left_and_when: dict[tuple[str | None, bool], tuple[float, float]] = {}

    def spend(self, seat: str | None, *, writes: bool) -> None:
        """Takes one request from a seat's allowance, or refuses it."""
        rate = _rate_for(seat, writes=writes)
        now = time.monotonic()
        left, since = self._left_and_when.get((seat, writes), (rate.burst, now))
        left = min(left + (now - since) * rate.per_second, rate.burst)
        if left < 1:
            raise Refused("too_fast", f"This seat may send {rate.per_second} requests a second.", "Wait a moment.")
        self._left_and_when[seat, writes] = (left - 1, now)


def _rate_for(seat: str | None, *, writes: bool) -> Rate:
    if not writes:
        return READS
    return GM_WRITES if seat == GM else PLAYER_WRITES


class LimitRate:
    """Refuses a request from a seat that has spent its allowance."""

    def __init__(self, app: ASGIApp, allowances: Allowances) -> None:
        self._app = app
        self._allowances = allowances

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self._allowances.spend(seat_of(scope), writes=scope["method"] == "POST")
        await self._app(scope, receive, send)
