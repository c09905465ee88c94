"""Errors are data: a code for programs, a cause and a next step for people."""

from pathlib import Path
from typing import Any

from attrs import asdict, frozen


@frozen
class Conflict:
    """A later action that no longer fits after a correction."""

    number: int
    line: str
    reasons: tuple[str, ...]


class CampaignError(Exception):
    """Whatever raised this wrote nothing."""

    def __init__(self, code: str, message: str, hint: str = "", *, span: tuple[int, int] | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.hint = hint
        self.span = span
        self.line: str | None = None
        self.line_number: int | None = None
        self.conflicts: tuple[Conflict, ...] = ()

    def __str__(self) -> str:
        where = f"Line {self.line_number}: " if self.line_number else ""
        return f"{where}{self.message} {self.hint}".strip()

    def to_json(self) -> dict[str, Any]:
        details = {
            "line": self.line,
            "line_number": self.line_number,
            "span": self.span,
            "conflicts": [asdict(conflict) for conflict in self.conflicts],
        }
        given = {key: value for key, value in details.items() if value}
        return {"code": self.code, "message": self.message, "hint": self.hint, **given}


class Refused(CampaignError):
    """The line was understood, but the rules or the campaign's history do not allow it."""


class NotUnderstood(CampaignError):
    """The line has no reading, or more than one."""


class LogError(CampaignError):
    """The log cannot be read or written."""


def failure(action: str, path: Path, error: OSError) -> LogError:
    hint = "Nothing was lost. Check the disk's free space and the folder's permissions, then try again."
    return LogError(f"cannot_{action}", f"Cannot {action} {path}: {error.strerror or error}.", hint)
