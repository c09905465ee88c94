"""The command that runs the Discord bot."""

import logging
import os
import sys

import click

from dh_cli.context import Context
from dh_cli.terminal import output
from dh_cli.wording.text import clean
from dh_events import LogError, Refused
from dh_events.history.records import GM

_VARIABLE = "DISCORD_TOKEN"


class _ToTheTerminal(logging.Handler):
    """Prints the warnings and errors of the bot and of discord.py, which prints none unless it is given a handler."""

    def __init__(self, token: str) -> None:
        super().__init__(logging.WARNING)
        self._token = token

    def emit(self, record: logging.LogRecord) -> None:
        rows = self.format(record).replace(self._token, f"<{_VARIABLE}>").splitlines()
        output.write(map(clean, rows), sys.stderr)


@click.command("discord")
@click.pass_obj
def run_bot(context: Context) -> None:
    """Runs a Discord bot for this campaign. Its token comes from DISCORD_TOKEN."""
    try:
        import aiohttp
        import discord

        from dh_cli.discord_bot.bot import Bot
    except ModuleNotFoundError:
        hint = 'Install it: pipx inject dh-events discord.py, or from the source: pip install ".[discord]"'
        raise Refused("no_extra", "The bot needs discord.py, which is not installed.", hint) from None

    token = os.environ.get(_VARIABLE, "").strip()
    where = "In Discord's Developer Portal, open your application, then Bot, then Reset Token."
    if not token:
        raise Refused("no_token", f"{_VARIABLE} is not set.", f"{where} Put that token in {_VARIABLE}.")
    # It has no use for voice, and would warn that it has none.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    bot = Bot(context.path())
    context.opened = bot.game.campaign
    output.warn(*context.take_warnings())

    @bot.event
    async def on_ready() -> None:
        gm_token = bot.game.notebook.tokens.token(GM)
        sentences = [
            f"The bot is running for {bot.game.campaign.name}. Ctrl-C stops it.",
            f"  To add it to your server:  {bot.invitation}",
            f"  Then, to take the GM's seat:  /join token:{gm_token}",
        ]
        output.report({"invitation": bot.invitation, "gm_token": gm_token}, sentences, as_json=context.json)

    handler = _ToTheTerminal(token)
    logging.getLogger().addHandler(handler)
    try:
        bot.run(token, log_handler=None)
    except discord.LoginFailure:
        raise Refused("no_token", f"Discord did not accept the token in {_VARIABLE}.", where) from None
    except discord.Forbidden:
        hint = "Add it to your server again, with the scopes `bot` and `applications.commands`."
        raise Refused("forbidden", "Discord would not let the bot add its commands.", hint) from None
    except (OSError, aiohttp.ClientError, discord.DiscordException, ValueError) as error:
        hint = f"Check the network and {_VARIABLE}, then try again. The log is unchanged."
        raise LogError("no_connection", f"Cannot reach Discord ({type(error).__name__}).", hint) from None
    finally:
        logging.getLogger().removeHandler(handler)
