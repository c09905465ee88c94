"""Sends a reply within Discord's deadline, each message to those who may see it."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from io import BytesIO
from threading import Event
from typing import Any, TypeVar

import discord

from dh_cli.discord_bot import receipts
from dh_cli.discord_bot.game import Game
from dh_cli.discord_bot.messages import Form, Message, Reply, privately
from dh_cli.wording.refusals import for_players
from dh_events import CampaignError
from dh_events.history.records import GM

T = TypeVar("T")
# Discord allows three seconds, and the network takes some of them.
PATIENCE_SECONDS = 1.5
_WORKERS = ThreadPoolExecutor(32)
_TITLE_LENGTH = 45
_HINT_LENGTH = 100
MAY_NOT_POST = (
    "Discord would not let me post that here. "
    "In this channel, give me View Channel, Send Messages and Attach Files, then try again."
)


def parts_of(message: Message) -> dict[str, Any]:
    """A message, as the arguments that send it."""
    parts: dict[str, Any] = {"content": message.text, "allowed_mentions": discord.AllowedMentions.none()}
    if message.file:
        parts["file"] = discord.File(BytesIO(message.file[1]), message.file[0])
    if message.buttons:
        view = parts["view"] = discord.ui.View(timeout=None)
        for button in message.buttons:
            style = discord.ButtonStyle.primary if button.is_main else discord.ButtonStyle.secondary
            view.add_item(discord.ui.Button(label=button.label, custom_id=button.id, style=style))
        # Presses are found by their ids, so that they work after a restart. The library need not keep this.
        view.stop()
    return parts


def modal_of(form: Form) -> discord.ui.Modal:
    """A form, as Discord shows it."""
    modal = discord.ui.Modal(title=form.title[:_TITLE_LENGTH], custom_id=form.id)
    box: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id="words", placeholder=form.example[:_HINT_LENGTH], required=False, max_length=500
    )
    modal.add_item(discord.ui.Label(text=f"{form.starts[: _TITLE_LENGTH - 2]} …", component=box))
    modal.stop()
    return modal


async def _begun(work: Callable[[], T], patience: float) -> tuple["asyncio.Future[T]", bool]:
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

    working, is_done = await _begun(unless_refused, PATIENCE_SECONDS / 2)
    return await working if is_done else None


async def answer(interaction: discord.Interaction, game: Game, work: Callable[[], Reply]) -> None:
    """Does the work, and sends its reply. Slow work is deferred, in private."""
    working, is_done = await _begun(lambda: _or_refusal(work, game, interaction.user.id), PATIENCE_SECONDS)
    is_deferred = not is_done
    if is_deferred:
        await interaction.response.defer(ephemeral=True, thinking=True)
    reply = await working

    # The first answer shows what was typed to all who can see it, and a deferred one is private for good.
    for message in reply.private or ([Message("Done.")] if is_deferred else []):
        await send(interaction, message, is_private=True)
    try:
        for message in reply.public:
            await send(interaction, message, is_private=False)
    except discord.Forbidden:
        await send(interaction, Message(MAY_NOT_POST), is_private=True)
    for user in game.notebook.seated_at(GM) if reply.to_the_gm else ():
        # A GM who takes no direct messages has chosen so.
        with suppress(discord.HTTPException):
            direct = await interaction.client.create_dm(discord.Object(user))
            for message in reply.to_the_gm:
                await direct.send(**parts_of(message))


async def send(interaction: discord.Interaction, message: Message, *, is_private: bool) -> None:
    """Sends one message, as the answer or after it."""
    if interaction.response.is_done():
        await interaction.followup.send(**parts_of(message), ephemeral=is_private)
    else:
        await interaction.response.send_message(**parts_of(message), ephemeral=is_private)


def _or_refusal(work: Callable[[], Reply], game: Game, user: int) -> Reply:
    try:
        return work()
    except CampaignError as error:
        with suppress(CampaignError):
            if game.notebook.seat_of(user) == GM:
                return privately(*receipts.refusal(error))
        return privately(*receipts.refusal(for_players(error)))
