"""Remembers each line until its sender has had an answer, so that typing it again does not enter it twice."""

import json
from hashlib import sha256
from threading import Lock

import discord

from dh_cli.discord_bot.game import Game
from dh_cli.discord_bot.notebook import UNANSWERED

KEY_PREFIX = "discord "
_SECONDS_KEPT = 30 * 60
# Once the channel shows the receipt, the same line is a new one, unless its sender was already typing it.
_SECONDS_TO_NOTICE = 60


class Unanswered:
    """Times are Discord's, from its ids, so that they say when a line was typed and not when it arrived."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._turn = Lock()

    def key_for(self, interaction: discord.Interaction) -> str:
        """The key with which to enter a line. It is noted first, in case the bot stops before it can answer."""
        now, what = interaction.created_at.timestamp(), _what_was_sent(interaction)
        with self._turn:
            stored = self._game.notebook.get(UNANSWERED, {})
            lines = {sent: (key, at) for sent, (key, at) in stored.items() if now - at < _SECONDS_KEPT}
            if what not in lines or self._was_shown_before(lines[what][0], now - _SECONDS_TO_NOTICE):
                lines[what] = (f"{KEY_PREFIX}{interaction.id}", now)
                self._game.notebook.put(UNANSWERED, lines)
            return str(lines[what][0])

    def mark_answered(self, interaction: discord.Interaction) -> None:
        """From now on, the same line is a new one."""
        with self._turn:
            lines = self._game.notebook.get(UNANSWERED, {})
            if lines.pop(_what_was_sent(interaction), None):
                self._game.notebook.put(UNANSWERED, lines)

    def _was_shown_before(self, key: str, time: float) -> bool:
        ids = [post.message_id for post in self._game.posts.of_line(key) if post.message_id]
        return any(discord.utils.snowflake_time(id).timestamp() < time for id in ids)


def _what_was_sent(interaction: discord.Interaction) -> str:
    data = dict(interaction.data or {})
    options = interaction.namespace if interaction.type is discord.InteractionType.application_command else ()
    sent = [interaction.user.id, data.get("name"), sorted(options), data.get("custom_id"), data.get("components")]
    return sha256(json.dumps(sent, default=str).encode()).hexdigest()
