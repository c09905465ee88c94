"""A small JSON file beside a log, for what belongs to its campaign and is no part of the game."""

import json
from collections.abc import Callable
from pathlib import Path
from threading import Lock
from typing import Any

from dh_events.application.campaign import Campaign, scribe_of
from dh_events.errors import failure
from dh_events.store import files

Contents = dict[str, Any]
_CHANGING = Lock()


class Sidecar:
    """It is read each time, since other processes change it. What another campaign left there is ignored."""

    def __init__(self, campaign: Campaign, suffix: str) -> None:
        self._campaign = campaign
        self._path = Path(f"{campaign.path}.{suffix}")

    def read(self) -> Contents:
        """What it holds. A missing or garbled file holds nothing."""
        try:
            return dict(json.loads(files.patiently(self._path.read_bytes))[self._campaign_id()])
        except (FileNotFoundError, ValueError, LookupError, TypeError):
            return {}
        except OSError as error:
            # Taken for an empty file, it would be rewritten as one.
            raise failure("read", self._path, error) from None

    def change(self, change: Callable[[Contents], Contents]) -> None:
        """Replaces what it holds. Where two processes may do so, the caller holds the log's lock."""
        with _CHANGING:
            stored = json.dumps({self._campaign_id(): change(self.read())})
            try:
                files.write_whole(self._path, stored.encode(), mode=files.OWNER_ONLY, replace=True)
            except OSError as error:
                raise failure("write", self._path, error) from None

    def _campaign_id(self) -> str:
        return scribe_of(self._campaign).log.header.id
