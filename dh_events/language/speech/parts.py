"""What hearing comes to: the exact lines of a sentence, or a question about it."""

from typing import NamedTuple

from dh_events.errors import SAY_IT_AGAIN, Answer, NotUnderstood, Question
from dh_events.events.ids import Id


class Change(NamedTuple):
    """A rise or fall of one track, which another line may bring about by itself. `who` is None for Fear."""

    who: Id | None
    track: str
    amount: int


class Part(NamedTuple):
    """One exact line of a sentence, less its story. `changes` is all that it does, if it only moves tracks.

    `text` goes after its colon, as a title does. With `takes_story`, so do the sentence's unread words.
    """

    line: str
    changes: tuple[Change, ...] = ()
    takes_story: bool = True
    text: str = ""


def unclear(
    text: str,
    answers: dict[str, str] | None = None,
    blank: tuple[str, str] | None = None,
    *,
    hint: str = "Nothing was recorded.",
) -> NotUnderstood:
    """The error that asks a question. `answers` has the whole line for each, by its label."""
    error = NotUnderstood("unclear", text, SAY_IT_AGAIN if answers or blank else hint)
    error.question = Question(text, tuple(Answer(*pair) for pair in (answers or {}).items()), blank)
    return error
