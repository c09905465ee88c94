"""What a running server holds: where it is reached, and the campaign that it serves."""

from attrs import Factory, define, frozen

from dh_cli.web.slow_requests import Working
from dh_events import Campaign, Refused
from dh_events.application.campaign import scribe_of
from dh_events.application.tokens import Tokens


@frozen
class Site:
    """`address` is where phones reach it, and `lan` says whether they can. Its paths all start with `root`.

    Pages from the `allowed_origins` may use its API. One that `is_the_app` runs in a browser, with no server at all.
    """

    address: str
    lan: bool = False
    allowed_origins: frozenset[str] = frozenset()
    root: str = ""
    is_the_app: bool = False


@define
class Host:
    """One campaign as it is served, or none yet. A request keeps to the host whose token it showed."""

    site: Site
    tokens: Tokens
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
