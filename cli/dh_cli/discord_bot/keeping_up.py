"""What the bot posts unasked, whichever front end wrote the line: the table, and the recap at a session's end."""

import asyncio
from contextlib import suppress

import discord

from dh_cli.discord_bot import looks, reading
from dh_cli.discord_bot.game import Game
from dh_cli.discord_bot.messages import Message, Reply, privately, said
from dh_cli.discord_bot.notebook import BOARD, RECAPS
from dh_cli.discord_bot.sending import MAY_NOT_POST, parts_of
from dh_events import CampaignError, Refused, diagnostics
from dh_events.application.tokens import TABLE


class KeepingUp:
    """The one message that shows the table, and the channel for recaps. Both are as the players may see them."""

    def __init__(self, client: discord.Client, game: Game) -> None:
        self._client = client
        self._game = game
        self._shown = ""
        self._turn = asyncio.Lock()

    def start_board(self, user: int, channel: int, loop: asyncio.AbstractEventLoop) -> Reply:
        """Posts the table in this channel, in place of any earlier one. Call it apart from the event loop."""
        self._game.require_gm(user)
        sending = self._client.get_partial_messageable(channel).send(**parts_of(Message(self._board())))
        try:
            message = asyncio.run_coroutine_threadsafe(sending, loop).result()
        except discord.Forbidden:
            raise Refused("forbidden", MAY_NOT_POST) from None
        self._game.notebook.put(BOARD, [channel, message.id])
        return privately("That message will stay up to date. Pin it to keep it near, or delete it to stop.")

    def post_recaps(self, user: int, channel: int | None) -> Reply:
        """Has each session's recap posted in this channel as it ends, or with None no longer."""
        self._game.require_gm(user)
        self._game.notebook.put(RECAPS, channel and [channel, self._last_ended()])
        return privately(
            "Each recap will be posted here as its session ends." if channel else "Recaps will not be posted."
        )

    async def catch_up(self) -> None:
        """Brings both up to date. A failure is reported, and it is tried again the next time."""
        async with self._turn:
            for step in (self._mend_board, self._post_recap):
                try:
                    await step()
                except (CampaignError, discord.HTTPException, OSError) as error:
                    diagnostics.report("discord not updated", error=str(error))

    def _board(self) -> str:
        first, *rest = said(looks.table(reading.state_for(self._game, TABLE)))
        return first.text + ("\n-# There is more: `/state`" if rest else "")

    def _last_ended(self) -> int:
        session = reading.state_for(self._game, TABLE).session
        if session is None:
            return 0
        return session.number - 1 if session.open else session.number

    async def _mend_board(self) -> None:
        board = self._game.notebook.get(BOARD)
        text = await asyncio.to_thread(self._board) if board else self._shown
        if text == self._shown:
            return
        try:
            await self._client.get_partial_messageable(board[0]).get_partial_message(board[1]).edit(content=text)
        except (discord.NotFound, discord.Forbidden):
            self._game.notebook.put(BOARD, None)
        self._shown = text

    async def _post_recap(self) -> None:
        channel, posted = self._game.notebook.get(RECAPS) or (None, 0)
        ended = await asyncio.to_thread(self._last_ended) if channel else 0
        if channel is None or ended <= posted:
            return
        # Noted first, since a recap that is posted twice is worse than one that has to be asked for.
        self._game.notebook.put(RECAPS, [channel, ended])
        with suppress(Refused):
            for message in await asyncio.to_thread(reading.recap_messages, self._game, str(ended)):
                await self._client.get_partial_messageable(channel).send(**parts_of(message))
