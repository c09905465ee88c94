"""A Discord bot for one campaign. Only `make_bot` is public. It needs the `discord` extra."""

from dh_cli.discord_bot.bot import make_bot

__all__ = ["make_bot"]
