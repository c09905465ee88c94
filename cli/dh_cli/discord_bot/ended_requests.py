"""Tells a player how their request ended, where the channel has not: it lapsed, failed, or was answered elsewhere."""

import asyncio

import discord

from dh_cli.discord_bot.failures import NOT_DELIVERED, is_passing, reason, terminal
from dh_cli.discord_bot.game import Game
from dh_cli.discord_bot.gm_inbox import GmInbox
from dh_cli.discord_bot.messages import safe, said
from dh_cli.discord_bot.transport import send_directly
from dh_cli.discord_bot.unanswered import KEY_PREFIX
from dh_events.application.campaign import view_of
from dh_events.application.desk import Desk
from dh_projections.narration.requests import standing_in_words


async def tell_senders(client: discord.Client, game: Game, inbox: GmInbox) -> None:
    """Sends each a direct message, once. Where they take none, the GM is asked to pass it on."""
    desk = Desk(game.reader)
    for ask in (await asyncio.to_thread(desk.papers)).asks:
        if ask.is_open or not ask.key.startswith(KEY_PREFIX):
            continue
        ending = standing_in_words(ask, await asyncio.to_thread(view_of(game.reader).table))
        for user in game.notebook.seated_at(ask.seat):
            try:
                await send_directly(client, user, said([safe(f"Your request ({ask.words}): {ending}")]))
            except NOT_DELIVERED as error:
                if is_passing(error):
                    terminal.warning("A direct message to a player failed (%s), and will be sent again.", reason(error))
                    return
                untold = f"{game.name_of(ask.seat)} takes no direct messages. Tell them of their request: {ending}"
                await inbox.send(said([safe(untold)]))
        await asyncio.to_thread(desk.take_away, ask.id)
