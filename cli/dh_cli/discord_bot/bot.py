"""The bot, which hands every command and press to the same few calls."""

import asyncio
import os
from collections import defaultdict
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import discord
from discord import app_commands
from discord.ext import tasks

from dh_cli.discord_bot import documents, ended_requests, session_recaps, transport
from dh_cli.discord_bot.answers import Answers
from dh_cli.discord_bot.board import Board
from dh_cli.discord_bot.commands import add_commands
from dh_cli.discord_bot.failures import Backoff, terminal
from dh_cli.discord_bot.game import Game
from dh_cli.discord_bot.gm_inbox import GmInbox
from dh_cli.discord_bot.messages import Message, Reply, said, with_code
from dh_cli.discord_bot.outbox import Outbox
from dh_cli.discord_bot.pending_buttons import CUE
from dh_cli.discord_bot.permissions import INVITED_WITH
from dh_cli.discord_bot.takedown import Takedown
from dh_cli.discord_bot.talk import AGREE, HELD, RECAP, REFUSE, UNDO, Talk

_SECONDS_A_LOOK = 2
_NOT_READ = "I could not read that command. My terminal says why. Reload Discord, then try again."
_DOCUMENT_WITHDRAWN = (
    "A correction has changed a recap or a replay that I had posted, so I am taking it down. "
    "`/recap` or `/replay` posts it as it now reads."
)


class Bot(discord.Client):
    """One campaign's bot. It asks for no privileged intent, and so reads nobody's messages."""

    def __init__(self, path: Path) -> None:
        super().__init__(intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none())
        self.game = Game(path)
        self.tree = _Tree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self._talk = Talk(self.game)
        self._inbox = GmInbox(self, self.game)
        self._outbox = Outbox(self, self.game.posts, self._inbox)
        self._answers = Answers(self.game, self._outbox, self._inbox)
        self._board = Board(self, self.game, self._inbox)
        self._takedown = Takedown(self.game)
        self._catching_up = asyncio.Lock()
        self._backoffs: defaultdict[object, Backoff] = defaultdict(Backoff)
        self._looking = tasks.loop(seconds=_SECONDS_A_LOOK)(self._catch_up)
        add_commands(self.tree, self.game, self._talk, self._board, answer=self._answer, key_for=self._answers.key_for)

    @property
    def invitation(self) -> str:
        """The address that adds it to a server, once it has logged in."""
        return discord.utils.oauth_url(self.application_id or 0, permissions=INVITED_WITH)

    async def setup_hook(self) -> None:
        """Tells Discord of the commands, and starts following the log."""
        await self.tree.sync()
        if not self._looking.is_running():
            self._looking.start()

    async def close(self) -> None:
        """Stops following the log, and logs out."""
        self._looking.cancel()
        await super().close()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Takes a press of one of our buttons, or what was typed in its box."""
        data: Mapping[str, Any] = interaction.data or {}
        id, user = str(data.get("custom_id", "")), interaction.user.id
        kind, _, what = id.partition(":")
        if kind == RECAP:
            await self._answer(interaction, lambda: documents.show(self.game, user, what, "standard", gm=False))
        elif kind in (CUE, UNDO, HELD, AGREE, REFUSE):
            is_a_press = interaction.type is discord.InteractionType.component
            form = await transport.promptly(lambda: self._talk.form_for(user, id)) if is_a_press else None
            if form:
                await transport.Responder(interaction).open(form)
            else:
                words, key_for = None if is_a_press else _typed_in(data), self._answers.key_for
                await self._answer(interaction, lambda: self._talk.press(user, id, key_for(interaction), words))

    async def _answer(self, interaction: discord.Interaction, work: Callable[[], Reply]) -> None:
        await self._answers.answer(interaction, work)
        self._outbox.hurry(interaction.channel_id or 0)
        await self._catch_up()

    async def _catch_up(self) -> None:
        """Brings the channels up to date with the log. A step that fails stops neither the others nor the loop."""
        async with self._catching_up:
            steps = (self._queue_recaps, self._board.update, self._check_and_send, self._outbox.delete_marked)
            for step in (*steps, self._tell_of_requests, self._pass_on_warnings):
                backoff = self._backoffs[step]
                try:
                    if backoff.is_due():
                        await step()
                        backoff.succeeded()
                except Exception:
                    backoff.failed()
                    terminal.exception("The bot could not bring Discord up to date with the log. It will try again.")

    async def _queue_recaps(self) -> None:
        await asyncio.to_thread(session_recaps.queue_new, self.game)

    async def _check_and_send(self) -> None:
        # Listed first, so that nothing is sent which has not been checked.
        unsent = self._outbox.unsent()
        marked = await asyncio.to_thread(self._takedown.mark_posts)
        await self._outbox.send(unsent)
        if any(post.origin.document for post in marked):
            await self._inbox.send(said([_DOCUMENT_WITHDRAWN]))

    async def _tell_of_requests(self) -> None:
        await ended_requests.tell_senders(self, self.game, self._inbox)

    async def _pass_on_warnings(self) -> None:
        for warning in await asyncio.to_thread(lambda: self.game.campaign.warnings):
            await self._inbox.warn(with_code(warning))


class _Tree(app_commands.CommandTree[Bot]):
    async def on_error(self, interaction: discord.Interaction[Bot], error: app_commands.AppCommandError) -> None:
        await super().on_error(interaction, error)
        if not interaction.response.is_done():
            await transport.Responder(interaction).send(Message(_NOT_READ), is_private=True)


def _typed_in(component: Mapping[str, Any]) -> str:
    inner = [*component.get("components", ()), *filter(None, [component.get("component")])]
    return str(component.get("value") or "") + "".join(map(_typed_in, inner))


def make_bot(path: str | os.PathLike[str]) -> discord.Client:
    """The bot for the campaign at this path, to `run` with a bot's token. Raises `LogError` if it cannot be opened."""
    return Bot(Path(path))
