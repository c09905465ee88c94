"""What the bot says, as data. Nothing here knows discord.py."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from dh_cli.pages.markdown import unpinged
from dh_cli.pages.recaps import messages_of
from dh_cli.wording.text import clean
from dh_projections.story.previously import Length

MOST_BUTTONS = 25
_LABEL_LENGTH = 80


class Press(NamedTuple):
    """A button. Its `id` comes back when it is pressed, and anybody can read that."""

    label: str
    id: str
    is_main: bool = False


class Message(NamedTuple):
    """One message that fits Discord's limits. `file` is a name and its text."""

    text: str
    buttons: tuple[Press, ...] = ()
    file: tuple[str, str] | None = None


class Attachment(NamedTuple):
    """Which recap or replay was posted, with a digest of how it read."""

    session: str
    form: Length | Literal["replay"]
    digest: str


class Origin(NamedTuple):
    """What a public message was made from, when line `as_of` was the latest.

    A receipt has the `key` that its line was entered with, and the fingerprints of the `lines` that it tells of.
    """

    as_of: int = 0
    key: str | None = None
    lines: tuple[str, ...] = ()
    document: Attachment | None = None


class Reply(NamedTuple):
    """The answer to an interaction: for the caller alone, for the channel, and as a direct message to the GM."""

    private: Sequence[Message] = ()
    public: Sequence[Message] = ()
    to_the_gm: Sequence[Message] = ()
    origin: Origin = Origin()
    is_repeated: bool = False


class TextBox(NamedTuple):
    """A box in which to type the rest of a line. Its `id` comes back with what was typed."""

    title: str
    id: str
    starts: str
    example: str


def safe(text: str) -> str:
    """Users' words, so that Discord shows them as typed, and makes no mention or link of them."""
    return unpinged(clean(text))


def with_code(text: str) -> str:
    """A message or a hint of ours, whose backquotes mark words to type."""
    pieces = clean(text).split("`")
    if len(pieces) % 2 == 0:
        return safe(text)
    return "".join(code(piece) if at % 2 else unpinged(piece) for at, piece in enumerate(pieces))


def code(text: str) -> str:
    """Words to type, which Discord shows exactly."""
    return "`" + clean(text).replace("`", "'").replace("@", "@\u200b") + "`" if text else ""


def said(rows: Iterable[str], buttons: Iterable[Press] = ()) -> list[Message]:
    """Rows of Markdown as so many messages as they need, with the buttons under the last."""
    *earlier, last = messages_of("\n".join(rows)) or ["Nothing to show."]
    fitted = {button.id: button._replace(label=clean(button.label)[:_LABEL_LENGTH]) for button in buttons}
    return [*map(Message, earlier), Message(last, tuple(fitted.values())[:MOST_BUTTONS])]


def privately(*rows: str) -> Reply:
    """A reply that only the caller sees."""
    return Reply(private=said(rows))
