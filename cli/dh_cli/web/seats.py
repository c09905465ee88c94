"""Each seat's token. They live beside the log, never in it, and outlast a restart."""

import json
import secrets
from collections.abc import Callable
from contextlib import suppress

from dh_events import Campaign
from dh_events.errors import failure

Tokens = dict[str, str]


class Seats:
    """A seat is gm, table, or a PC's id. Before there is a campaign, tokens are held in memory."""

    def __init__(self, campaign: Campaign | None = None) -> None:
        self.campaign = campaign
        self._early: Tokens = {}

    def attach(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self._change(lambda tokens: self._early)

    def _read(self) -> Tokens:
        """Read each time, so that `dhlog revoke` takes effect at once. Another campaign's tokens are not honoured."""
        if self.campaign is None:
            return self._early
        with suppress(OSError, ValueError, LookupError, TypeError), open(f"{self.campaign.path}.seats", "rb") as file:  # noqa: PTH123
            return {
                str(seat): str(token) for seat, token in dict(json.load(file)[self.campaign._log.header.id]).items()
            }
        return {}

    def _change(self, change: Callable[[Tokens], Tokens]) -> None:
        if self.campaign is None:
            self._early = change(self._early)
            return
        log = self.campaign._log
        draft = log.path.with_name(f".{log.path.name}.{secrets.token_hex(4)}")
        with self.campaign._turn, log.locked():
            try:
                draft.touch(0o600)
                draft.write_text(json.dumps({log.header.id: change(self._read())}))
                draft.replace(f"{log.path}.seats")
            except OSError as error:
                draft.unlink(missing_ok=True)
                raise failure("write", log.path.with_name(f"{log.path.name}.seats"), error) from None

    def token(self, seat: str) -> str:
        if seat not in self._read():
            self._change(lambda tokens: {seat: secrets.token_urlsafe(24), **tokens})
        return self._read()[seat]

    def revoke(self, seat: str) -> None:
        self._change(lambda tokens: {other: token for other, token in tokens.items() if seat not in (other, "all")})

    def seat_of(self, token: str) -> str | None:
        given = token.encode(errors="replace")
        return next(
            (seat for seat, known in self._read().items() if secrets.compare_digest(known.encode(), given)), None
        )
