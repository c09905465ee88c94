"""What the bot remembers across a restart: who has which seat, where it posts, and what it has yet to tell."""

import json
from pathlib import Path
from threading import Lock
from typing import Any

from dh_events import Campaign
from dh_events.application.campaign import scribe_of
from dh_events.application.tokens import Tokens
from dh_events.errors import failure
from dh_events.store import files

# These names are stored.
BOARD, BOARD_TEXT, RECAPS, CHANNELS = "board", "board text", "recaps", "channels"
CHECKED, UNANSWERED, UNREAD = "checked", "unanswered", "unread"


class Notebook:
    """It lives beside the log. A seat in it is signed with that seat's token, and so ends when that is revoked."""

    def __init__(self, campaign: Campaign) -> None:
        self.tokens = Tokens(campaign)
        self._path = Path(f"{campaign.path}.discord")
        self._campaign_id = scribe_of(campaign).log.header.id
        self._writing = Lock()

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
        with self._writing:
            seats = self.get("seats", {}) | {str(user): signature}
            self._write("seats", {user: signed for user, signed in seats.items() if signed})

    def get(self, key: str, default: Any = None) -> Any:
        """One thing that is remembered."""
        return self._read().get(key, default)

    def put(self, key: str, value: object) -> None:
        """Remembers one thing."""
        with self._writing:
            self._write(key, value)

    def _read(self) -> dict[str, Any]:
        try:
            return dict(json.loads(files.patiently(self._path.read_bytes))[self._campaign_id])
        except (FileNotFoundError, ValueError, LookupError, TypeError):
            return {}
        except OSError as error:
            raise failure("read", self._path, error) from None

    def _write(self, key: str, value: object) -> None:
        stored = json.dumps({self._campaign_id: self._read() | {key: value}})
        try:
            files.write_whole(self._path, stored.encode(), mode=files.OWNER_ONLY, replace=True)
        except OSError as error:
            raise failure("write", self._path, error) from None
