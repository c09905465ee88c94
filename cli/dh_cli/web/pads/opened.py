"""A pad that is being opened."""

from typing import Any, NamedTuple

from dh_cli.web.bodies import is_number
from dh_cli.web.calls import Call
from dh_events import NotUnderstood, Refused
from dh_events.application.campaign import view_of
from dh_events.events.ids import Id
from dh_events.state import Creature, Table

# What a pad's template is filled with.
Values = dict[str, Any]


class Opened(NamedTuple):
    """The request for a pad, and the values in the pad's address."""

    call: Call
    asked: dict[str, str]

    @property
    def table(self) -> Table:
        """The whole table. A pad that players may open must pass on none of its secrets."""
        return view_of(self.call.campaign).table()

    @property
    def creature(self) -> Creature | None:
        """The one that `who` names."""
        return self.table.creatures.get(Id(self.asked.get("who", "")))

    def number(self, name: str) -> int:
        """A number that the address must hold."""
        if not is_number(self.asked.get(name, "")):
            raise NotUnderstood("bad_request", f"`{name}` must be a number.", "Reload the page.")
        return int(self.asked[name])


def gone() -> Refused:
    """The error for a pad whose subject has left, or has been settled."""
    return Refused("not_found", "That is no longer at the table.", "Look at the screen again.")
