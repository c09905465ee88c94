"""Finds the posts that hold words which the players may no longer read, whichever front end took those away."""

from functools import partial

from dh_cli.discord_bot import documents
from dh_cli.discord_bot.game import Game
from dh_cli.discord_bot.messages import Attachment
from dh_cli.discord_bot.notebook import CHECKED
from dh_cli.discord_bot.posts import Post
from dh_cli.discord_bot.withdrawn import Withdrawn, withdrawn_by
from dh_events.application.campaign import view_of
from dh_events.history.compare import compare
from dh_events.history.records import STEPS, RecordKind, StoredRecord
from dh_events.history.timeline import Timeline

_CORRECTING = (RecordKind.CORRECTION, *STEPS)


class Takedown:
    """Marks those posts, for the outbox to delete."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._checked_posts = {post.id for post in game.posts.all() if post.message_id}

    def mark_posts(self) -> list[Post]:
        """Looks at each correction since the last call, and returns the posts that it marked."""
        posts = [post for post in self._game.posts.all() if not post.must_go]
        if not posts:
            return []
        view, stored = view_of(self._game.archive), self._game.notebook.get(CHECKED)
        corrections, latest = view.read(partial(self._corrections, posts=posts, checked=stored))
        marked: dict[str, Post] = {}
        for record in corrections:
            withdrawn = withdrawn_by(view.read(partial(compare, record=record), as_seen=record.number - 1))
            earlier = [post for post in posts if post.origin.as_of < record.number and post.id not in marked]
            marked |= {post.id: post for post in self._holding(withdrawn, earlier)}
        for post in marked.values():
            self._game.posts.mark_to_go(post)
        self._checked_posts = {post.id for post in posts}
        if latest != stored:
            self._game.notebook.put(CHECKED, latest)
        return list(marked.values())

    def _corrections(
        self, timeline: Timeline, posts: list[Post], checked: tuple[int, str] | None
    ) -> tuple[list[StoredRecord], list[int | str]]:
        """The corrections to look at, and the number and fingerprint of the latest record."""
        number, fingerprint = checked or (0, "")
        # A merge or a restore can put other lines at the same numbers.
        if _fingerprint(timeline, number) != fingerprint:
            number = 0
        # A post can be overtaken by a correction between being worded and being kept.
        after = min([number, *(post.origin.as_of for post in posts if post.id not in self._checked_posts)])
        after = max(after, min(post.origin.as_of for post in posts))
        timeline.need(after + 1)
        corrections = [record for record in timeline.records_after(after) if record.kind in _CORRECTING]
        return corrections, [timeline.last, _fingerprint(timeline, timeline.last)]

    def _holding(self, withdrawn: Withdrawn, posts: list[Post]) -> list[Post]:
        if not withdrawn.lines:
            return []
        lines = set(self._game.fingerprints(withdrawn.lines))
        # A recap rewords what it tells, so the only sure test is to write it again.
        shared: set[Attachment] = {
            post.origin.document for post in posts if post.origin.document and post.origin.as_of >= min(withdrawn.lines)
        }
        changed = {document for document in shared if documents.has_changed(self._game, document)}
        return [
            post
            for post in posts
            if post.origin.document in changed
            or lines.intersection(post.origin.lines)
            or (not post.origin.document and withdrawn.is_named_in(_words_of(post), post.origin.as_of))
        ]


def _fingerprint(timeline: Timeline, number: int) -> str:
    return timeline.record(number).fingerprint if 0 < number <= timeline.last else ""


def _words_of(post: Post) -> str:
    return "\n".join([post.message.text, *(button.label for button in post.message.buttons)])
