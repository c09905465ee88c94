"""The two things that a line takes from outside the log: the time, and dice."""

import random
import time
from collections.abc import Callable
from datetime import UTC, datetime
from typing import NamedTuple

Clock = Callable[[], datetime]
# Throws one die with this many sides.
Dice = Callable[[int], int]


def wall_clock() -> datetime:
    """The time here."""
    return datetime.fromtimestamp(time.time_ns() / 10**9, UTC).astimezone()


def fair_dice(sides: int) -> int:
    """One throw of a fair die."""
    return random.randint(1, sides)


class Sources(NamedTuple):
    """A clock and dice."""

    clock: Clock = wall_clock
    dice: Dice = fair_dice

    def stamp(self) -> tuple[int, int]:
        """The time as a record stores it: milliseconds since 1970, and the minutes by which it is ahead of UTC."""
        now = self.clock()
        offset = now.utcoffset() if now.tzinfo else now.astimezone().utcoffset()
        return round(now.timestamp() * 1000), int(offset.total_seconds() // 60) if offset else 0

    def throw(self, sides: int) -> int:
        """One die's face."""
        face = self.dice(sides)
        if face not in range(1, sides + 1):
            raise ValueError(f"the dice gave {face!r} for a d{sides}")
        return int(face)
