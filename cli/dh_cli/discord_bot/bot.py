"""The bot, which hands every command and press to the same few calls."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import discord
from discord import app_commands
from discord.ext import tasks

from dh_cli.discord_bot import reading, sending
from dh_cli.discord_bot.commands import add_commands
from dh_cli.discord_bot.game import Game
from dh_cli.discord_bot.keeping_up import KeepingUp
from dh_cli.discord_bot.messages import Message, Reply
from dh_cli.discord_bot.talk import HELD, RECAP, UNDO, Talk
from dh_cli.discord_bot.waiting import CUE

_SECONDS_A_LOOK = 2
_PERMISSIONS = discord.Permissions(view_channel=True, send_messages=True, attach_files=True)
_FAULT = "The bot failed at that. Its terminal says why. Check `/state` before trying again."


class Bot(discord.Client):
    """One campaign's bot. It asks for no privileged intent, and so reads nobody's messages."""

    def __init__(self, path: Path) -> None:
        super().__init__(intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none())
        self.game = Game(path)
        self.tree = _Tree(self)
        self._talk = Talk(self.game)
        self._keeping_up = KeepingUp(self, self.game)
        self._looking = tasks.loop(seconds=_SECONDS_A_LOOK)(self._keeping_up.catch_up)
        add_commands(self.tree, self.game, self._talk, self._keeping_up, answer=self._answer)

    @property
    def invitation(self) -> str:
        """The address that adds it to a server, once it has logged in."""
        return discord.utils.oauth_url(self.application_id or 0, permissions=_PERMISSIONS)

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
            await self._answer(interaction, lambda: reading.show_recap(self.game, user, what, "standard", gm=False))
        elif kind in (CUE, UNDO, HELD):
            is_a_press = interaction.type is discord.InteractionType.component
            form = await sending.promptly(lambda: self._talk.form_for(user, id)) if is_a_press else None
            if form:
                await interaction.response.send_modal(sending.modal_of(form))
            else:
                words = None if is_a_press else _typed_in(data)
                await self._answer(interaction, lambda: self._talk.press(user, id, f"discord {interaction.id}", words))

    async def _answer(self, interaction: discord.Interaction, work: Callable[[], Reply]) -> None:
        await sending.answer(interaction, self.game, work)
        await self._keeping_up.catch_up()


class _Tree(app_commands.CommandTree[Bot]):
    async def on_error(self, interaction: discord.Interaction[Bot], error: app_commands.AppCommandError) -> None:
        await super().on_error(interaction, error)
        await sending.send(interaction, Message(_FAULT), is_private=True)


def _typed_in(component: Mapping[str, Any]) -> str:
    inner = [*component.get("components", ()), *filter(None, [component.get("component")])]
    return str(component.get("value") or "") + "".join(map(_typed_in, inner))


def make_bot(path: str | os.PathLike[str]) -> discord.Client:
    """The bot for the campaign at this path, to `run` with a bot's token. Raises `LogError` if it cannot be opened."""
    return Bot(Path(path))
