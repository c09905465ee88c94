"""The campaign as the bot holds it, and the seats of those who call."""

from collections.abc import Iterable
from pathlib import Path

from dh_cli.discord_bot.messages import Reply, privately, safe
from dh_cli.discord_bot.notebook import Notebook
from dh_cli.discord_bot.posts import Posts
from dh_events import Campaign, NotUnderstood, Refused
from dh_events.application.campaign import view_of
from dh_events.application.tokens import TABLE
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Kind
from dh_events.grammar import names
from dh_events.history.records import GM
from dh_projections.lens import Audience


def audience_of(seat: str) -> Audience:
    """Whose view of the campaign a seat gets."""
    return "gm" if seat == GM else "players"


class Game:
    """`campaign` is written to. `reader` and `archive` are the same log, so that a look never waits for long work."""

    def __init__(self, path: Path) -> None:
        self.campaign = Campaign.open(path)
        self.reader = Campaign(path)
        self.archive = Campaign(path)
        self.notebook = Notebook(self.campaign)
        self.posts = Posts(self.campaign)

    def fingerprints(self, numbers: Iterable[int]) -> tuple[str, ...]:
        """What tells these lines from all others, even after a merge has renumbered them."""
        wanted = sorted(numbers)
        return view_of(self.reader).read(lambda timeline: tuple(timeline.record(one).fingerprint for one in wanted))

    def seat_of(self, user: int) -> str:
        """A caller's seat. Without one, nothing is read or written."""
        seat = self.notebook.seat_of(user)
        if seat is None:
            raise Refused(
                "no_seat", "You have no seat at this table.", "Ask the GM for one, or use `/join` with a token."
            )
        return seat

    def writing_seat_of(self, user: int) -> str:
        """A caller's seat, if it may enter lines."""
        seat = self.seat_of(user)
        if seat == TABLE:
            raise Refused("forbidden", "The table's seat only reads.", "Ask the GM for a player's.")
        return seat

    def require_gm(self, user: int) -> None:
        """Refuses any caller but the GM."""
        if self.seat_of(user) != GM:
            raise Refused("forbidden", "That is for the GM.", "Ask the GM.")

    def name_of(self, seat: str) -> str:
        """What a seat is called."""
        if seat in (GM, TABLE):
            return "the GM" if seat == GM else "the table"
        return view_of(self.reader).table().name_of(Id(seat)) or "a PC who has left"

    def join(self, user: int, token: str) -> Reply:
        """Seats a caller by a seat's token, or by the link that holds it."""
        seat = self.notebook.tokens.seat_of(token.rpartition("#")[2].strip())
        if seat is None:
            hint = "`dhlog discord` prints the GM's. A player needs none: the GM gives seats with `/seat`."
            raise Refused("no_token", "That token opens no seat.", hint)
        self.notebook.seat(user, seat)
        next_step = (
            "Give each player a seat with `/seat`." if seat == GM else "Try `/roll`, or `/dh` and say what you did."
        )
        called = f"You have {safe(self.name_of(seat))}'s seat in {safe(self.campaign.name)}."
        return privately(called if seat == TABLE else f"{called} {next_step}")

    def give_seat(self, caller: int, user: int, called: str, pc: str | None) -> Reply:
        """Gives a user a PC's seat, or with no PC takes theirs away."""
        self.require_gm(caller)
        if user == caller:
            raise Refused("forbidden", "That would take the GM's seat from you.", "The GM can enter any PC's lines.")
        seat = self._pc_called(pc) if pc else None
        self.notebook.seat(user, seat)
        if seat is None:
            return privately(f"{safe(called)} no longer has a seat.")
        return privately(f"{safe(called)} now plays {safe(self.name_of(seat))}.")

    def _pc_called(self, name: str) -> Id:
        pcs = [(pc.name, pc.id) for pc in view_of(self.reader).table().of_kind(Kind.PC)]
        found = list(names.matching(name, pcs))
        if len(found) != 1:
            hint = (
                f"Choose from {names.listed((name for name, _ in pcs), 'or')}." if pcs else "Add one: `/dh pc add Rune`"
            )
            raise NotUnderstood("unknown_name", "That is not one PC's name.", hint)
        return found[0]
