"""What a running server holds: its campaign, its tokens and its address."""

from attrs import Factory, define

from dh_cli.context import Context
from dh_cli.web.slow_requests import Working
from dh_events import Campaign, Refused
from dh_events.application.campaign import scribe_of
from dh_events.application.tokens import Tokens
from dh_events.grammar import scripts
from dh_events.history.records import GM


@define
class Host:
    """A running server. `address` is where phones reach it, and `lan` says whether they can.

    Pages from the `allowed_origins` may use its API.
    """

    context: Context
    tokens: Tokens
    address: str
    lan: bool
    allowed_origins: frozenset[str] = frozenset()
    working: Working = Factory(Working)
    # What the GM has answered so far about lines that are being restored or joined.
    merge_answers: dict[object, tuple[tuple[str, int], ...]] = Factory(dict)
    _readers: dict[str, Campaign] = Factory(dict)

    @property
    def has_campaign(self) -> bool:
        """Whether there is a campaign yet. A server may be started in an empty folder."""
        return self.tokens.campaign is not None

    @property
    def campaign(self) -> Campaign:
        """The campaign being served, to write to."""
        if self.tokens.campaign is None:
            raise Refused("no_campaign", "No campaign has been started.", 'The GM starts one with: new "My Campaign"')
        return self.tokens.campaign

    def reader(self, purpose: str) -> Campaign:
        """The same campaign, opened again for one purpose, so that it never waits for work that has another."""
        if purpose not in self._readers:
            self._readers[purpose] = Campaign(self.campaign.path)
        return self._readers[purpose]

    def let_go(self) -> None:
        """Frees the memory of any long read that is over."""
        for campaign in filter(None, (self.tokens.campaign, *self._readers.copy().values())):
            scribe_of(campaign).let_go()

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
