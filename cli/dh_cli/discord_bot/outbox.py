"""Makes the channels agree with the kept posts: sends those that are unsent, and deletes those that must go."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress

import discord

from dh_cli.discord_bot.failures import NOT_DELIVERED, Backoff, is_passing, reason, terminal
from dh_cli.discord_bot.gm_inbox import GmInbox
from dh_cli.discord_bot.messages import Message, said
from dh_cli.discord_bot.permissions import WHAT_TO_GIVE
from dh_cli.discord_bot.posts import Post, Posts
from dh_cli.discord_bot.transport import parts_of

_IT_COUNTS = "-# Discord did not take my answer in time. This counts, so do not send it again."


class Outbox:
    """What fails is tried again, less and less often."""

    def __init__(self, client: discord.Client, posts: Posts, inbox: GmInbox) -> None:
        self._client = client
        self._posts = posts
        self._inbox = inbox
        self._reserved: set[str] = set()
        self._sending: defaultdict[int, Backoff] = defaultdict(Backoff)
        self._deleting: defaultdict[int, Backoff] = defaultdict(Backoff)

    @contextmanager
    def reserving(self, posts: list[Post]) -> Iterator[None]:
        """Leaves these alone while they are being sent as an answer."""
        ids = {post.id for post in posts}
        self._reserved |= ids
        try:
            yield
        finally:
            self._reserved -= ids

    def hurry(self, channel: int) -> None:
        """Tries this channel on the next turn, however often it has failed."""
        self._sending.pop(channel, None)
        self._deleting.pop(channel, None)

    def unsent(self) -> list[Post]:
        """The posts that wait to be sent."""
        return [post for post in self._unreserved() if not post.message_id and not post.must_go]

    async def send(self, posts: list[Post]) -> None:
        """Sends those of these posts that still wait."""
        ids = {post.id for post in posts}
        await self._each([post for post in self.unsent() if post.id in ids], self._send, self._sending)

    async def delete_marked(self) -> None:
        """Deletes the posts that must go. Deleting, unlike editing, also removes the command as it was typed."""
        await self._each([post for post in self._unreserved() if post.must_go], self._delete, self._deleting)

    def _unreserved(self) -> list[Post]:
        return [post for post in self._posts.all() if post.id not in self._reserved]

    async def _each(
        self, posts: list[Post], attempt: Callable[[Post], Awaitable[bool]], backoffs: defaultdict[int, Backoff]
    ) -> None:
        """Goes through each channel's posts in order, as far as the first that must be tried again."""
        for channel in dict.fromkeys(post.channel for post in posts):
            if not backoffs[channel].is_due():
                continue
            for post in (post for post in posts if post.channel == channel):
                if not await attempt(post):
                    backoffs[channel].failed()
                    break
            else:
                backoffs[channel].succeeded()

    async def _send(self, post: Post) -> bool:
        try:
            sent = await self._client.get_partial_messageable(post.channel).send(**parts_of(_as_late(post)))
        except NOT_DELIVERED as error:
            what = "a recap or a replay" if post.origin.document else "a receipt"
            trouble = f"I could not post {what} in <#{post.channel}> ({reason(error)})."
            if is_passing(error):
                terminal.warning("%s I will try again.", trouble)
                return False
            if isinstance(error, discord.Forbidden):
                await self._inbox.warn(f"{trouble} {WHAT_TO_GIVE} I will post it once I can.")
                return False
            self._posts.forget(post)
            await self._inbox.warn(f"{trouble} The log has it: use `/recap` or `/history` in another channel.")
            return True
        self._posts.mark_sent(post, sent.id)
        self._inbox.forget_warnings_about(post.channel)
        return True

    async def _delete(self, post: Post) -> bool:
        try:
            with suppress(discord.NotFound):
                if post.message_id:
                    channel = self._client.get_partial_messageable(post.channel)
                    await channel.get_partial_message(post.message_id).delete()
        except NOT_DELIVERED as error:
            await self._inbox.warn(
                f"I could not take down message {post.message_id} in <#{post.channel}> ({reason(error)}), and the "
                "players can still read it. I will keep trying. Give me View Channel there, or delete it by hand."
            )
            return False
        self._posts.forget(post)
        return True


def _as_late(post: Post) -> Message:
    """A receipt says that it counts, since whoever sent its line was told by Discord that it had failed."""
    noted, *overflow = said([post.message.text, _IT_COUNTS])
    return post.message._replace(text=noted.text) if post.origin.lines and not overflow else post.message
