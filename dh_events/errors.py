"""Errors are data: a code for programs, a cause and a next step for people."""

import re
import sys
from pathlib import Path
from typing import Any, NamedTuple

from attrs import asdict, frozen

from dh_events.remedies import Remedy

# The hint for a sender who cannot answer a question, and can only send another line.
SAY_IT_AGAIN = "Say it again with the answer."


@frozen
class Conflict:
    """A later action that no longer fits after a correction."""

    number: int
    line: str
    reasons: tuple[str, ...]


class Answer(NamedTuple):
    """One answer to a question: what to call it, and the whole line to send for it."""

    label: str
    line: str


class Question(NamedTuple):
    """What must be settled before a line can be taken."""

    text: str
    answers: tuple[Answer, ...] = ()


class CampaignError(Exception):
    """Anything that stops a line or a command. Whatever raised it wrote nothing.

    `span` is the part of `line` at fault, and `forceable` says that the line would be taken with `force`.
    `suggestions` are whole lines that the table would take in its place.
    `remedy`, `question` and `near` are for this project's own use: the hint as data, and what would fit the `span`.
    So is `needs_consent`: the players who could agree to a line that their seat may not send alone.
    """

    def __init__(self, code: str, message: str, hint: str = "", *, span: tuple[int, int] | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.hint = hint
        self.span = span
        self.line: str | None = None
        self.line_number: int | None = None
        self.conflicts: tuple[Conflict, ...] = ()
        self.forceable = False
        self.suggestions: list[str] = []
        self.remedy: Remedy | None = None
        self.question: Question | None = None
        self.near: tuple[str, ...] = ()
        self.needs_consent: tuple[str, ...] = ()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.code, self.message), self.__dict__

    def __str__(self) -> str:
        where = f"Line {self.line_number}: " if self.line_number else ""
        return f"{where}{self.message} {self.hint}".strip()

    def to_json(self) -> dict[str, Any]:
        """The error as `--json` and the HTTP API give it."""
        details = {
            "line": self.line,
            "line_number": self.line_number,
            "span": self.span,
            "conflicts": [asdict(conflict) for conflict in self.conflicts],
        }
        given = {key: value for key, value in details.items() if value}
        return {"code": self.code, "message": self.message, "hint": self.hint, "suggestions": self.suggestions, **given}


class Refused(CampaignError):
    """The line was understood, but the rules or the campaign's history do not allow it."""


class NotUnderstood(CampaignError):
    """The line has no reading, or more than one."""


class LogError(CampaignError):
    """The log cannot be read or written."""


def failure(action: str, path: Path, error: OSError) -> LogError:
    """The error for a file that the system would not let us read or write."""
    hint = "Nothing was lost. Check the disk's free space and the folder's permissions, then try again."
    return LogError(f"cannot_{action}", f"Cannot {action} {path}: {error.strerror or error}.", hint)


def newer(what: str) -> LogError:
    """The error for a log that a later release wrote."""
    message = f"This log holds {what}, which this version of dh-events does not know."
    return LogError("newer_log", message, "Upgrade dh-events to open it. The log is unchanged.")


def pasteable(path: Path) -> str:
    """A path as a shell takes it, for a hint that is meant to be pasted."""
    text = str(path)
    if re.fullmatch(r"[\w./\\:@+=-]+" if sys.platform == "win32" else r"[\w./:@+=,-]+", text):
        return text
    if sys.platform == "win32" or not re.search(r'["$`\\!]', text):
        return f'"{text}"'
    return "'" + text.replace("'", "'\\''") + "'"
