"""Where the bot may be used, so that no roll counts out of the table's sight."""

import discord

from dh_cli.discord_bot.game import Game
from dh_cli.discord_bot.notebook import CHANNELS
from dh_events import Refused
from dh_events.history.records import GM


def require_a_server(interaction: discord.Interaction) -> None:
    """Refuses a direct message, which an out-of-date list of commands can still send."""
    if interaction.guild_id is None:
        raise Refused("forbidden", "I do not play in direct messages.", "Type it in your table's channel.")


def note_if_the_gm_is_here(game: Game, interaction: discord.Interaction) -> None:
    """Makes this one of the table's channels, if it is the GM who has used it."""
    channels = game.notebook.get(CHANNELS, [])
    if interaction.channel_id not in channels and game.notebook.seat_of(interaction.user.id) == GM:
        game.notebook.put(CHANNELS, [*channels, interaction.channel_id])


def require_the_table(game: Game, interaction: discord.Interaction) -> None:
    """Refuses a player's line anywhere but in one of the table's channels, or in a public thread of one."""
    here, channel = {interaction.channel_id}, interaction.channel
    if isinstance(channel, discord.Thread) and not channel.is_private():
        here.add(channel.parent_id)
    channels = game.notebook.get(CHANNELS, [])
    if game.writing_seat_of(interaction.user.id) != GM and channels and here.isdisjoint(channels):
        hint = "Type it in your table's channel. To play here, have the GM use `/state` here first."
        raise Refused("forbidden", "The table does not play in this channel, so nothing was recorded.", hint)
