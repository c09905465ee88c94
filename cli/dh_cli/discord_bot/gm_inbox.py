"""Gets private words to the GM: as a direct message, or else with the answer to their next command."""

from collections.abc import Sequence

import discord

from dh_cli.discord_bot.failures import NOT_DELIVERED, reason, terminal
from dh_cli.discord_bot.game import Game
from dh_cli.discord_bot.messages import Message, said
from dh_cli.discord_bot.notebook import UNREAD
from dh_cli.discord_bot.transport import send_directly
from dh_events.history.records import GM

_MOST_KEPT = 40
_HEADING = (
    "**I could not send you these as direct messages.** To get them at once, allow direct messages in this server's "
    "Privacy Settings."
)


class GmInbox:
    """What could not be sent is kept across a restart."""

    def __init__(self, client: discord.Client, game: Game) -> None:
        self._client = client
        self._notebook = game.notebook
        self._warned: set[str] = set()

    async def send(self, messages: Sequence[Message]) -> bool:
        """Whether these reached everybody who has the GM's seat."""
        users = self._notebook.seated_at(GM)
        has_arrived = bool(users)
        for user in users:
            try:
                await send_directly(self._client, user, messages)
            except NOT_DELIVERED as error:
                has_arrived = False
                terminal.warning(
                    "A direct message to the GM failed (%s). It comes with their next command.", reason(error)
                )
        if not has_arrived:
            unread = [*self._notebook.get(UNREAD, []), *(message.text for message in messages)]
            self._notebook.put(UNREAD, unread[-_MOST_KEPT:])
        return has_arrived

    async def warn(self, trouble: str) -> None:
        """Tells the GM and the terminal of some trouble, once however often it is met."""
        if trouble not in self._warned:
            self._warned.add(trouble)
            terminal.warning("%s", trouble)
            await self.send(said([trouble]))

    def forget_warnings_about(self, channel: int) -> None:
        """Lets trouble in this channel be told again, now that it has passed."""
        self._warned = {trouble for trouble in self._warned if f"<#{channel}>" not in trouble}

    def unread(self) -> list[str]:
        """The texts that are waiting."""
        return list(self._notebook.get(UNREAD, []))

    def mark_read(self, texts: list[str]) -> None:
        """Drops texts that the GM has now been shown."""
        self._notebook.put(UNREAD, [text for text in self.unread() if text not in texts])


def as_messages(unread: list[str]) -> list[Message]:
    """The texts that waited, under a heading that says why."""
    return said([_HEADING, *unread])
