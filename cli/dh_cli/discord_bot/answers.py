"""Answers an interaction within Discord's deadline, and finds another way for whatever Discord would not take."""

from collections.abc import Callable, Sequence
from contextlib import suppress

import discord

from dh_cli.discord_bot import gm_inbox, places, receipts
from dh_cli.discord_bot.failures import NOT_DELIVERED, reason, terminal
from dh_cli.discord_bot.game import Game
from dh_cli.discord_bot.gm_inbox import GmInbox
from dh_cli.discord_bot.messages import Message, Reply, privately
from dh_cli.discord_bot.outbox import Outbox
from dh_cli.discord_bot.posts import Post
from dh_cli.discord_bot.transport import PATIENCE_SECONDS, Responder, begun, send_directly
from dh_cli.discord_bot.unanswered import Unanswered
from dh_cli.wording.refusals import for_players
from dh_events import CampaignError
from dh_events.history.records import GM

_FAULT = Reply(
    private=[Message("The bot failed at that. Its terminal says why. Check `/history` before trying again.")]
)
_LATE = Message("Discord did not take my answer to your command, so here it is.")
_GM_NOT_TOLD = Message(
    "It is recorded, but I could not send it to the GM as a direct message. They will get it with their next command."
)


class Answers:
    """Each message goes only to those who may see it, whichever way it has to go."""

    def __init__(self, game: Game, outbox: Outbox, inbox: GmInbox) -> None:
        self._game = game
        self._outbox = outbox
        self._inbox = inbox
        self._unanswered = Unanswered(game)

    def key_for(self, interaction: discord.Interaction) -> str:
        """The key with which to enter this interaction's line. It refuses one that may not be entered."""
        places.require_the_table(self._game, interaction)
        return self._unanswered.key_for(interaction)

    async def answer(self, interaction: discord.Interaction, work: Callable[[], Reply]) -> None:
        """Does the work, and sends its reply. Slow work is deferred, in private."""
        responder = Responder(interaction)
        working, is_done = await begun(lambda: self._reply(interaction, work), PATIENCE_SECONDS)
        if not is_done:
            await responder.defer()
        reply = await working

        # The first answer shows what was typed to all who can see it, and a deferred one is private for good.
        private = reply.private or ([] if is_done else [Message("Done.")])
        posts = self._keep(interaction.channel_id or 0, reply)
        with self._outbox.reserving(posts):
            unsent = [message for message in private if not await responder.send(message, is_private=True)]
            for post in posts:
                message_id = await responder.send(post.message, is_private=False)
                if message_id:
                    self._game.posts.mark_sent(post, message_id)

        if responder.has_answered and reply is not _FAULT:
            self._unanswered.mark_answered(interaction)
        if unsent and reply.private and self._seat_of(interaction):
            await self._send_directly(interaction, unsent)
        if reply.to_the_gm and not await self._inbox.send(reply.to_the_gm) and reply.private:
            await responder.send(_GM_NOT_TOLD, is_private=True)
        unread = self._inbox.unread() if self._seat_of(interaction) == GM else []
        if unread and all([await responder.send(one, is_private=True) for one in gm_inbox.as_messages(unread)]):
            self._inbox.mark_read(unread)

    def _reply(self, interaction: discord.Interaction, work: Callable[[], Reply]) -> Reply:
        try:
            places.require_a_server(interaction)
            reply = work()
        except CampaignError as error:
            return privately(*receipts.refusal(error if self._seat_of(interaction) == GM else for_players(error)))
        except Exception:
            terminal.exception("The bot failed at a command.")
            return _FAULT
        with suppress(CampaignError):
            places.note_if_the_gm_is_here(self._game, interaction)
        return reply

    def _keep(self, channel: int, reply: Reply) -> list[Post]:
        """Keeps the public messages before they are sent, so that the outbox has any that Discord does not take."""
        if not reply.public or (reply.origin.key and self._game.posts.of_line(reply.origin.key)):
            return []
        posts = self._game.posts.add(channel, reply.public, reply.origin)
        # A repeated line's words may have been made secret since. The outbox looks before it sends.
        return [] if reply.is_repeated else posts

    async def _send_directly(self, interaction: discord.Interaction, messages: Sequence[Message]) -> None:
        if self._seat_of(interaction) == GM:
            await self._inbox.send([_LATE, *messages])
            return
        try:
            await send_directly(interaction.client, interaction.user.id, [_LATE, *messages])
        except NOT_DELIVERED as error:
            terminal.warning("A direct message to a player failed too (%s).", reason(error))

    def _seat_of(self, interaction: discord.Interaction) -> str | None:
        with suppress(CampaignError):
            return self._game.notebook.seat_of(interaction.user.id)
        return None
