"""How one thing in a log points at another."""

from typing import NewType

# Names a creature, a countdown or an NPC for good, however it is renamed. `7.2` is the third thing that line 7 made.
Id = NewType("Id", str)
# The number of the line that an intent points back at.
ActionNumber = NewType("ActionNumber", int)


def new_id(number: int, index: int = 0) -> Id:
    """The id of something that the line with this number makes."""
    return Id(f"{number}.{index}")


def made_by(id: Id) -> int:
    """The number of the line that made it."""
    return int(id.partition(".")[0] or 0)
