import discord
import pytest

from dh_cli.discord_bot import make_bot
from dh_events.application.tokens import Tokens


class Room:
    """A channel with a GM, two players and somebody who has no seat."""

    def __init__(self, env, table):
        self.env, self.table = env, table
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("table")
        users = map(env.create_user, ("gm", "one", "two", "three"))
        self.gm, self.isra, self.odo, self.stranger = map(self.guild.add_member, users)

    async def sit_down(self):
        await self.ask(self.gm, "join", token=Tokens(self.table.campaign).token("gm"))
        await self.ask(self.gm, "seat", user=self.isra, pc="Isra")
        await self.ask(self.gm, "seat", user=self.odo, pc="odo")

    async def ask(self, member, command, **options):
        return Answer(await member.slash(self.channel, command, **options))

    async def say(self, member, line):
        return await self.ask(member, "dh", line=line)

    async def press(self, member, answer, label):
        [message] = [one for one in answer.messages if label in labels_of(one)]
        return Answer(await member.click(message, label=label))

    async def fill_in(self, member, answer, label, words):
        opened = await self.press(member, answer, label)
        return Answer(await member.submit_modal(opened.result, {"words": words}))

    async def restart(self):
        await self.env.restart_bot(make_bot(self.table.path))

    async def wait(self, seconds=3):
        """Moves the simulator's clock on, so that the bot looks at the log."""
        await self.env.advance_time(seconds)

    def lose_the_next_answer(self):
        self.env.inject_error("POST", "/interactions/*/callback", status=404, code=10062)

    def refuse(self, method, path, code, status=403):
        """Fails every such request until `mend`."""
        self.env.inject_error(method, path, status=status, code=code, message="Refused", times=None)

    def close_direct_messages(self, member):
        self.refuse("POST", f"/channels/{member.user.dm_channel.id}/messages", 50007)

    def mend(self):
        self.env.backend.faults.clear()

    def requests(self, method, part):
        return [one for one in self.env.http_requests if one.method == method and part in one.path]

    def sent_directly_to(self, member):
        return "\n".join(one.content for one in member.user.dm_channel.history())

    async def open_a_thread(self):
        channel = self.env.bot.get_channel(self.channel.id)
        await channel.create_thread(name="tonight", type=discord.ChannelType.public_thread)
        await self.env.settle()
        return self.channel.threads[0]

    def shows(self, words):
        """How many of the messages that all can see hold these words."""
        return sum(words in text for text in self.seen_by_all)

    @property
    def seen_by_all(self):
        """Every message that somebody with no seat can see, with its buttons' labels and ids."""
        return [f"{one.content} {one.components}" for one in self.channel.history(viewer=self.stranger)]


def labels_of(message):
    return [button["label"] for row in message.components for button in row["components"]]


class Answer:
    def __init__(self, result):
        assert result.acknowledged
        self.result = result
        self.messages = [one for one in (result.response, *result.followups) if one]
        self.private = "\n".join(one.content for one in self.messages if one.ephemeral)
        self.public = "\n".join(one.content for one in self.messages if not one.ephemeral)
        self.labels = [label for one in self.messages for label in labels_of(one)]


@pytest.fixture
def simcord_bot(table):
    return make_bot(table.path)


@pytest.fixture
async def room(simcord_env, table):
    room = Room(simcord_env, table)
    await room.sit_down()
    return room
