"""What the bot remembers across a restart: who has which seat, where it posts, and what it has yet to tell."""

from typing import Any

from dh_events import Campaign
from dh_events.application.sidecar import Contents, Sidecar
from dh_events.application.tokens import Tokens

# These names are stored.
BOARD, BOARD_TEXT, RECAPS, CHANNELS = "board", "board text", "recaps", "channels"
CHECKED, UNANSWERED, UNREAD = "checked", "unanswered", "unread"


class Notebook:
    """It lives beside the log. A seat in it is signed with that seat's token, and so ends when that is revoked."""

    def __init__(self, campaign: Campaign) -> None:
        self.tokens = Tokens(campaign)
        self._file = Sidecar(campaign, "discord")

    def seat_of(self, user: int) -> str | None:
        """The seat that this Discord user has."""
        signature = self.get("seats", {}).get(str(user))
        return self.tokens.signer_of(signature, f"discord {user}") if signature else None

    def seated_at(self, seat: str) -> list[int]:
        """The users who have this seat."""
        return [user for user in map(int, self.get("seats", {})) if self.seat_of(user) == seat]

    def seat(self, user: int, seat: str | None) -> None:
        """Gives a user a seat, in place of any other, or with None takes it away."""
        signature = self.tokens.signature(seat, f"discord {user}") if seat else None

        def with_the_seat(kept: Contents) -> Contents:
            seats = kept.get("seats", {}) | {str(user): signature}
            return kept | {"seats": {user: signed for user, signed in seats.items() if signed}}

        self._file.change(with_the_seat)

    def get(self, key: str, default: Any = None) -> Any:
        """One thing that is remembered."""
        return self._file.read().get(key, default)

    def put(self, key: str, value: object) -> None:
        """Remembers one thing."""
        self._file.change(lambda kept: kept | {key: value})
