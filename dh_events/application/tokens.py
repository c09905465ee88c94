"""Each seat's token. They live beside the log, never in it, and outlast a restart."""

import hmac
import secrets
from collections.abc import Callable

from dh_events.application.campaign import Campaign, scribe_of
from dh_events.application.sidecar import Sidecar

# The seat of the screen that everybody at the table watches. It only reads.
TABLE = "table"
BySeat = dict[str, str]


class Tokens:
    """The tokens of the GM's seat, the table's, and each PC's by id. Before there is a campaign, memory holds them."""

    def __init__(self, campaign: Campaign | None = None) -> None:
        self.campaign = campaign
        self._early: BySeat = {}

    def attach(self, campaign: Campaign) -> None:
        """Moves the tokens given out so far to a campaign that has just been started."""
        self.campaign = campaign
        self._change(lambda tokens: self._early)

    def token(self, seat: str) -> str:
        """A seat's token, made when it is first asked for."""
        if seat not in self._read():
            self._change(lambda tokens: {seat: secrets.token_urlsafe(24), **tokens})
        return self._read()[seat]

    def revoke(self, seat: str) -> None:
        """Ends a seat's token, or with `all` everybody's."""
        self._change(lambda tokens: {other: token for other, token in tokens.items() if seat not in (other, "all")})

    def seat_of(self, token: str) -> str | None:
        """The seat that this token opens."""
        given = token.encode(errors="replace")
        for seat, known in self._read().items():
            if secrets.compare_digest(known.encode(), given):
                return seat
        return None

    def signature(self, seat: str, what: str) -> str:
        """A key that opens only `what`, for as long as this seat's token stands. The token cannot be had from it."""
        return _signed(self.token(seat), what)

    def signer_of(self, signature: str, what: str) -> str | None:
        """The seat whose key to `what` this is."""
        given = signature.encode(errors="replace")
        signed = ((seat, _signed(token, what).encode()) for seat, token in self._read().items())
        return next((seat for seat, known in signed if secrets.compare_digest(known, given)), None)

    def _read(self) -> BySeat:
        """Read each time, so that `dhlog revoke` takes effect at once. Another campaign's tokens are not honoured."""
        if self.campaign is None:
            return self._early
        return {str(seat): str(token) for seat, token in Sidecar(self.campaign, "seats").read().items()}

    def _change(self, change: Callable[[BySeat], BySeat]) -> None:
        if self.campaign is None:
            self._early = change(self._early)
            return
        with scribe_of(self.campaign).locked():
            Sidecar(self.campaign, "seats").change(change)


def _signed(token: str, what: str) -> str:
    return hmac.new(token.encode(), what.encode(errors="replace"), "sha256").hexdigest()[:32]
