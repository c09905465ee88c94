"""The one message that shows the table as the players may see it, and stays up to date."""

import asyncio

import discord

from dh_cli.discord_bot import looks, read_commands
from dh_cli.discord_bot.failures import ARCHIVED_THREAD, NOT_DELIVERED, Backoff, is_passing, reason, terminal
from dh_cli.discord_bot.game import Game
from dh_cli.discord_bot.gm_inbox import GmInbox
from dh_cli.discord_bot.messages import Message, Origin, Reply, privately, said
from dh_cli.discord_bot.notebook import BOARD, BOARD_TEXT
from dh_cli.discord_bot.permissions import WHAT_TO_GIVE, require_posting
from dh_cli.discord_bot.transport import parts_of
from dh_events import Refused
from dh_events.application.tokens import TABLE


class Board:
    """A board that is no longer kept up is deleted, since it would go on showing whatever is later made secret."""

    def __init__(self, client: discord.Client, game: Game, inbox: GmInbox) -> None:
        self._client = client
        self._game = game
        self._inbox = inbox
        self._backoff = Backoff()

    def start(self, interaction: discord.Interaction, loop: asyncio.AbstractEventLoop) -> Reply:
        """Posts the table in this channel, in place of any earlier one. Call it apart from the event loop."""
        self._game.require_gm(interaction.user.id)
        require_posting(interaction)
        channel, text = interaction.channel_id or 0, self._text()
        sending = self._client.get_partial_messageable(channel).send(**parts_of(Message(text)))
        try:
            message = asyncio.run_coroutine_threadsafe(sending, loop).result()
        except NOT_DELIVERED as error:
            hint = "Try again." if is_passing(error) else f"{WHAT_TO_GIVE} Then try again."
            raise Refused("forbidden", f"I could not post in this channel ({reason(error)}).", hint) from None
        self._take_down()
        self._game.notebook.put(BOARD, [channel, message.id])
        self._game.notebook.put(BOARD_TEXT, [message.id, text])
        return privately("That message will stay up to date. Pin it to keep it near, or delete it to stop.")

    async def update(self) -> None:
        """Edits the message, if the table has changed."""
        board = self._game.notebook.get(BOARD)
        if not board:
            return
        channel, message = board
        text = await asyncio.to_thread(self._text)
        if [message, text] == self._game.notebook.get(BOARD_TEXT) or not self._backoff.is_due():
            return
        try:
            await self._edit(channel, message, text)
        except NOT_DELIVERED as error:
            if is_passing(error):
                self._backoff.failed()
                terminal.warning("The live table could not be updated (%s). I will try again.", reason(error))
            elif board == self._game.notebook.get(BOARD):
                await self._stop(channel, error)
        else:
            self._backoff.succeeded()
            self._game.notebook.put(BOARD_TEXT, [message, text])

    async def _edit(self, channel: int, message: int, text: str) -> None:
        posted = self._client.get_partial_messageable(channel).get_partial_message(message)
        try:
            await posted.edit(content=text)
        except discord.HTTPException as error:
            thread = await self._client.fetch_channel(channel) if error.code == ARCHIVED_THREAD else None
            if not isinstance(thread, discord.Thread):
                raise
            await thread.edit(archived=False)
            await posted.edit(content=text)

    async def _stop(self, channel: int, error: Exception) -> None:
        self._take_down()
        if not isinstance(error, discord.NotFound):
            self._inbox.forget_warnings_about(channel)
            await self._inbox.warn(
                f"I could not update the live table in <#{channel}> ({reason(error)}), so I am taking it down. "
                "Start another with `/state live:True`."
            )

    def _take_down(self) -> None:
        board = self._game.notebook.get(BOARD)
        if board:
            [post] = self._game.posts.add(board[0], [Message("")], Origin(), message_id=board[1])
            self._game.posts.mark_to_go(post)
            self._game.notebook.put(BOARD, None)

    def _text(self) -> str:
        first, *rest = said(looks.table(read_commands.state_for(self._game, TABLE)))
        # The note goes first, so that it is counted in the message's length.
        return said(["-# There is more: `/state`", first.text])[0].text if rest else first.text
