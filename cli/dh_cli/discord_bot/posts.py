"""Every message that the bot has posted or has yet to post, kept across a restart so that it can be taken down."""

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from threading import RLock
from typing import Any, NamedTuple

from dh_cli.discord_bot.failures import terminal
from dh_cli.discord_bot.messages import Attachment, Message, Origin, Press
from dh_events import Campaign
from dh_events.application.campaign import scribe_of
from dh_events.errors import failure
from dh_events.store import files


class Post(NamedTuple):
    """One message for a channel. `id` is ours, and `message_id` is Discord's, which it has once it is sent."""

    id: str
    channel: int
    message: Message
    origin: Origin
    message_id: int | None = None
    must_go: bool = False


class Posts:
    """A file beside the log, with a row of JSON for each change to a post. A post's last row is the one that counts."""

    def __init__(self, campaign: Campaign) -> None:
        self._path = Path(f"{campaign.path}.discord-posts")
        self._campaign_id = scribe_of(campaign).log.header.id
        self._turn = RLock()
        self._posts = self._read()
        if self._path.exists():
            self._rewrite()

    def all(self) -> list[Post]:
        """The posts, earliest first."""
        with self._turn:
            return list(self._posts.values())

    def get(self, id: str) -> Post | None:
        """A post as it is now, unless it has been forgotten."""
        return self._posts.get(id)

    def of_line(self, key: str) -> list[Post]:
        """The messages of the receipt of the line that was entered with this key."""
        return [post for post in self.all() if post.origin.key == key]

    def add(
        self, channel: int, messages: Iterable[Message], origin: Origin, *, message_id: int | None = None
    ) -> list[Post]:
        """Keeps messages for a channel. Without Discord's id, they are yet to be sent."""
        added = [Post(os.urandom(8).hex(), channel, message, origin, message_id) for message in messages]
        for post in added:
            self._save(post)
        return added

    def mark_sent(self, post: Post, message_id: int | None) -> None:
        """Notes the id that Discord gave a post."""
        with self._turn:
            now = self._posts.get(post.id, post)
            self._save(now._replace(message=now.message._replace(file=None), message_id=message_id))

    def mark_to_go(self, post: Post) -> None:
        """Has a post deleted, or never sent."""
        with self._turn:
            self._save(self._posts.get(post.id, post)._replace(must_go=True))

    def forget(self, post: Post) -> None:
        """Drops a post that is not in its channel, and never will be again."""
        with self._turn:
            self._posts.pop(post.id, None)
            self._rewrite()

    def _read(self) -> dict[str, Post]:
        try:
            rows = files.patiently(self._path.read_bytes).splitlines()
        except FileNotFoundError:
            return {}
        except OSError as error:
            raise failure("read", self._path, error) from None
        posts = {}
        for row in rows:
            # A crash can cut the last row short.
            with suppress(ValueError, LookupError, TypeError):
                post = _post_from(*json.loads(row)[self._campaign_id])
                posts[post.id] = post
        return posts

    def _row(self, post: Post) -> bytes:
        return json.dumps({self._campaign_id: post}).encode() + b"\n"

    def _save(self, post: Post) -> None:
        with self._turn:
            self._posts[post.id] = post
            try:
                self._path.touch(files.OWNER_ONLY)
                with self._path.open("ab") as file:
                    file.write(self._row(post))
            except OSError as error:
                # The line is in the log by now, so it must still be answered.
                terminal.warning("%s", failure("write", self._path, error))

    def _rewrite(self) -> None:
        try:
            files.write_whole(self._path, map(self._row, self.all()), mode=files.OWNER_ONLY, replace=True)
        except OSError as error:
            terminal.warning("%s", failure("write", self._path, error))


def _post_from(id: str, channel: int, message: Any, origin: Any, message_id: int | None, must_go: bool) -> Post:
    text, buttons, file = message
    as_of, key, lines, document = origin
    return Post(
        id,
        channel,
        Message(text, tuple(Press(*button) for button in buttons), file and tuple(file)),
        Origin(as_of, key, tuple(lines), document and Attachment(*document)),
        message_id,
        must_go,
    )
