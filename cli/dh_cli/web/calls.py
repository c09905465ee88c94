"""A request as its handler sees it, once the middleware has let it through."""

from collections.abc import Callable
from typing import NamedTuple

from starlette.requests import Request
from starlette.responses import Response

from dh_cli.web.bodies import Body
from dh_cli.web.host import Host
from dh_cli.web.shelf import Shelf
from dh_events import Campaign, NotUnderstood, Refused
from dh_events.application.tokens import TABLE
from dh_events.history.records import GM
from dh_projections.lens import Audience


class Call(NamedTuple):
    """One request from one seat. The seat is empty where a route needs no token and was given none.

    One that only reads has a `purpose`, by which it is given a reader of its own.
    """

    shelf: Shelf
    host: Host
    seat: str
    request: Request
    body: Body
    purpose: str = ""

    @property
    def campaign(self) -> Campaign:
        """The campaign being served."""
        return self.host.reader(self.purpose) if self.purpose else self.host.campaign

    @property
    def audience(self) -> Audience:
        """Whose view of the campaign this seat gets."""
        return "gm" if self.seat == GM else "players"

    def query(self, name: str) -> str | None:
        """A value from the address."""
        return self.request.query_params.get(name)

    def require_gm(self) -> None:
        """Refuses any seat but the GM's."""
        if self.seat != GM:
            raise Refused("forbidden", "That is for the GM's screen.", "Ask the GM.")

    def text_and_key(self) -> tuple[str, str | None]:
        """The line that the body holds, and the key that makes it safe to send again."""
        if self.seat == TABLE:
            raise Refused("forbidden", "The table's screen is read-only.", "Use the GM's token, or a player's.")
        text = self.body.get("line")
        key = self.body.get("key")
        if not isinstance(text, str) or not isinstance(key, str | None):
            hint = 'Such as: {"line": "roll rune 14 fear", "key": "a1"}'
            raise NotUnderstood("bad_request", "`line` must be a string, and so must `key` if it is given.", hint)
        return text, key or None


Handler = Callable[[Call], Response]
