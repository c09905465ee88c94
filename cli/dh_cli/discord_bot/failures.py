"""The ways in which a request to Discord fails, and how long to wait before the next try."""

import asyncio
import logging

import aiohttp
import discord

NOT_DELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError, asyncio.TimeoutError)
ARCHIVED_THREAD = 50083
terminal = logging.getLogger("dh_cli.discord_bot")
_MOST_TURNS_SKIPPED = 150


def is_passing(error: Exception) -> bool:
    """Whether it was an outage, so that the same request may work later with nothing changed."""
    return not isinstance(error, discord.HTTPException) or error.status >= 500 or error.status == 429


def reason(error: Exception) -> str:
    """Why a request failed. A network error's own words may hold an address with an interaction's token."""
    if isinstance(error, discord.HTTPException):
        return f"{error.text or error.status}, error {error.code}"
    return f"no connection, {type(error).__name__}"


class Backoff:
    """Skips twice as many turns after each failure."""

    def __init__(self) -> None:
        self._failures = 0
        self._to_skip = 0

    def is_due(self) -> bool:
        """Takes a turn, and says whether to try on it."""
        self._to_skip -= 1
        return self._to_skip < 0

    def failed(self) -> None:
        """Waits longer than the last time."""
        self._to_skip = min(2**self._failures - 1, _MOST_TURNS_SKIPPED)
        self._failures += 1

    def succeeded(self) -> None:
        """Tries on every turn again."""
        self._failures = self._to_skip = 0
