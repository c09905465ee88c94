"""Sends single messages through discord.py, and runs work without missing Discord's deadline."""

import asyncio
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from io import BytesIO
from threading import Event
from typing import Any, TypeVar

import discord

from dh_cli.discord_bot.failures import NOT_DELIVERED, reason, terminal
from dh_cli.discord_bot.messages import Message, TextBox
from dh_events import CampaignError

T = TypeVar("T")
# Discord allows three seconds, and the network takes some of them.
PATIENCE_SECONDS = 1.5
_WORKERS = ThreadPoolExecutor(32)
_TITLE_LENGTH = 45
_HINT_LENGTH = 100


def parts_of(message: Message) -> dict[str, Any]:
    """A message, as the arguments that send it."""
    parts: dict[str, Any] = {"content": message.text, "allowed_mentions": discord.AllowedMentions.none()}
    if message.file:
        parts["file"] = discord.File(BytesIO(message.file[1].encode()), message.file[0])
    if message.buttons:
        view = parts["view"] = discord.ui.View(timeout=None)
        for button in message.buttons:
            style = discord.ButtonStyle.primary if button.is_main else discord.ButtonStyle.secondary
            view.add_item(discord.ui.Button(label=button.label, custom_id=button.id, style=style))
        # Presses are found by their ids, so that they work after a restart. The library need not keep this.
        view.stop()
    return parts


def _modal_of(form: TextBox) -> discord.ui.Modal:
    """A form, as Discord shows it."""
    modal = discord.ui.Modal(title=form.title[:_TITLE_LENGTH], custom_id=form.id)
    box: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id="words", placeholder=form.example[:_HINT_LENGTH], required=False, max_length=500
    )
    modal.add_item(discord.ui.Label(text=f"{form.starts[: _TITLE_LENGTH - 2]} …", component=box))
    modal.stop()
    return modal


async def begun(work: Callable[[], T], patience: float) -> tuple["asyncio.Future[T]", bool]:
    """Starts work apart from the event loop, and says whether it was done within so many seconds."""
    finished, deadline = Event(), time.perf_counter() + patience

    def run() -> T:
        try:
            return work()
        finally:
            finished.set()

    working = asyncio.get_running_loop().run_in_executor(_WORKERS, run)
    # Waited for in a thread of another pool, which work that is stuck behind the log's lock cannot fill.
    return working, await asyncio.to_thread(lambda: finished.wait(deadline - time.perf_counter()))


async def promptly(work: Callable[[], T]) -> T | None:
    """What some work comes to, or None if it is refused or too slow to wait for."""

    def unless_refused() -> T | None:
        with suppress(CampaignError):
            return work()
        return None

    working, is_done = await begun(unless_refused, PATIENCE_SECONDS / 2)
    return await working if is_done else None


async def send_directly(client: discord.Client, user: int, messages: Sequence[Message]) -> None:
    """Sends direct messages, without their buttons, since a press there would count unseen by the table."""
    direct = await client.create_dm(discord.Object(user))
    for message in messages:
        await direct.send(**parts_of(message._replace(buttons=())))


class Responder:
    """Sends the answers to one interaction. After a failure it sends no more, so that none comes out of order."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._has_failed = False
        self.has_answered = False

    async def defer(self) -> None:
        """Asks for more time. The first message to be sent after this is private, whatever is asked for."""
        try:
            await self._interaction.response.defer(ephemeral=True, thinking=True)
        except NOT_DELIVERED as error:
            self._fail(error)

    async def open(self, form: TextBox) -> None:
        """Answers with a box to type in."""
        try:
            await self._interaction.response.send_modal(_modal_of(form))
        except NOT_DELIVERED as error:
            self._fail(error)

    async def send(self, message: Message, *, is_private: bool) -> int | None:
        """Sends one message, and returns its id if Discord took it."""
        if self._has_failed:
            return None
        try:
            message_id = await self._send(parts_of(message), is_private=is_private)
        except NOT_DELIVERED as error:
            self._fail(error)
            return None
        self.has_answered = True
        return message_id

    async def _send(self, parts: dict[str, Any], *, is_private: bool) -> int | None:
        interaction = self._interaction
        if not interaction.response.is_done():
            return (await interaction.response.send_message(**parts, ephemeral=is_private)).message_id
        if self.has_answered:
            return (await interaction.followup.send(**parts, ephemeral=is_private, wait=True)).id
        # Discord has deprecated a follow-up that takes the place of a deferred answer.
        attachments = [parts.pop("file")] if "file" in parts else []
        return (await interaction.edit_original_response(**parts, attachments=attachments)).id

    def _fail(self, error: Exception) -> None:
        self._has_failed = True
        terminal.warning("Discord did not take an answer (%s).", reason(error))
