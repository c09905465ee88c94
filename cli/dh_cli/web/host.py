"""What a running server holds: its campaign, its tokens and its address."""

from typing import NamedTuple

from dh_cli.context import Context
from dh_cli.web.desk import Desk
from dh_events import Campaign, Refused
from dh_events.application.tokens import Tokens
from dh_events.history.records import GM
from dh_events.language import scripts


class Host(NamedTuple):
    """A running server. `address` is where phones reach it, and `lan` says whether they can."""

    context: Context
    tokens: Tokens
    address: str
    lan: bool
    desk: Desk

    @property
    def has_campaign(self) -> bool:
        """Whether there is a campaign yet. A server may be started in an empty folder."""
        return self.tokens.campaign is not None

    @property
    def campaign(self) -> Campaign:
        """The campaign being served."""
        if self.tokens.campaign is None:
            raise Refused("no_campaign", "No campaign has been started.", 'The GM starts one with: new "My Campaign"')
        return self.tokens.campaign

    def start_if_asked(self, seat: str, text: str) -> bool:
        """Starts the campaign, if there is none and this is the GM's `new` line. Answers whether it did."""
        name = scripts.new_name(text.strip()) if seat == GM else None
        if name is None:
            return False
        if self.has_campaign:
            # A tap whose answer was lost comes again.
            return self.campaign.number == 0 and self.campaign.name == " ".join(name.split())
        self.context.opened = Campaign.create(self.context.new_path(name), name)
        self.tokens.attach(self.context.opened)
        return True
