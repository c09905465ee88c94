"""Posts each session's recap as it ends, whichever front end ended it."""

from contextlib import suppress

import discord

from dh_cli.discord_bot import documents, read_commands
from dh_cli.discord_bot.game import Game
from dh_cli.discord_bot.messages import Reply, privately
from dh_cli.discord_bot.notebook import RECAPS
from dh_cli.discord_bot.permissions import require_posting
from dh_events import Refused
from dh_events.application.campaign import view_of
from dh_events.application.tokens import TABLE
from dh_projections.sessions import chosen


def switch(game: Game, interaction: discord.Interaction, *, on: bool) -> Reply:
    """Has the recaps posted in this channel, or no longer."""
    game.require_gm(interaction.user.id)
    if not on:
        game.notebook.put(RECAPS, None)
        return privately("Recaps will not be posted.")
    require_posting(interaction)
    game.notebook.put(RECAPS, [interaction.channel_id, _last_ended(game)])
    return privately("Each recap will be posted here as its session ends.")


def queue_new(game: Game) -> None:
    """Gives the outbox the recap of each session that has ended since the last call."""
    channel, queued = game.notebook.get(RECAPS) or (None, 0)
    if channel is None:
        return
    ended = _last_ended(game)
    for session in _sessions_among(game, range(queued + 1, ended + 1)) if ended > queued else ():
        recap = documents.for_the_channel(game, str(session), "standard")
        game.posts.add(channel, recap.public, recap.origin)
    # It goes down when a session's end is undone, so that the real end has its recap.
    if ended != queued and game.notebook.get(RECAPS) == [channel, queued]:
        game.notebook.put(RECAPS, [channel, ended])


def _sessions_among(game: Game, numbers: range) -> list[int]:
    with suppress(Refused):
        return [span.number for span in view_of(game.archive).read(lambda timeline: chosen(timeline, numbers))]
    return []


def _last_ended(game: Game) -> int:
    session = read_commands.state_for(game, TABLE).session
    if session is None:
        return 0
    return session.number - 1 if session.open else session.number
