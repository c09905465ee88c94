"""What the bot needs in order to post in a channel."""

import discord

from dh_events import Refused

INVITED_WITH = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)
WHAT_TO_GIVE = "There, give me View Channel, Send Messages, Send Messages in Threads and Attach Files."


def require_posting(interaction: discord.Interaction) -> None:
    """Refuses unless the bot may post unasked where this command was typed. An answer needs no permission."""
    given = interaction.app_permissions
    needed = {"View Channel": given.view_channel, "Attach Files": given.attach_files}
    if isinstance(interaction.channel, discord.Thread):
        needed["Send Messages in Threads"] = given.send_messages_in_threads
    else:
        needed["Send Messages"] = given.send_messages
    missing = ", ".join(name for name, is_given in needed.items() if not is_given)
    if missing:
        raise Refused("forbidden", "I may not post here.", f"In this channel, give me {missing}, then try again.")
