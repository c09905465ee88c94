"""What a rule has to say about an action, besides its events. None of it is worded for any one front end."""

from typing import NamedTuple

from dh_events.remedies import Remedy


class Objection(NamedTuple):
    """Why an action does not fit. It refuses a new line, and makes a conflict of an old one.

    `code` is promised to programs, and `subject` tells two objections with one code apart.
    """

    code: str
    subject: str
    message: str
    remedy: Remedy | None = None
    forceable: bool = True

    @property
    def key(self) -> str:
        """What a log stores when the GM keeps an action in spite of this."""
        return f"{self.code}:{self.subject}"


class Notice(NamedTuple):
    """Something that the GM should hear about an action that does fit. It is not stored."""

    message: str
    remedy: Remedy | None = None
