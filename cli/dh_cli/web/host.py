"""What a running server holds: its campaign, its seats and its address."""

from attrs import define

from dh_cli.context import Context
from dh_events import Campaign, Refused
from dh_events.application.tokens import Tokens as Seats
from dh_events.language import scripts
from dh_projections.lens import Audience


@define
class Host:
    """`address` is where phones reach it."""

    context: Context
    seats: Seats
    address: str
    lan: bool

    @property
    def campaign(self) -> Campaign:
        if self.seats.campaign is None:
            raise Refused("no_campaign", "No campaign has been started.", 'The GM starts one with: new "My Campaign"')
        return self.seats.campaign

    def starts_campaign(self, seat: str, line: str) -> bool:
        """The file's name comes from the campaign's, with nothing in it that could lead to another folder."""
        name = scripts.new_name(line.strip()) if self.seats.campaign is None and seat == "gm" else None
        if name is not None:
            self.context.opened = Campaign.create(self.context.new_path(name), name)
            self.seats.attach(self.context.opened)
        return name is not None


def audience_of(seat: str) -> Audience:
    return "gm" if seat == "gm" else "players"
