"""Enters a line at a terminal, putting the dialogue's questions to the GM."""

from collections.abc import Sequence
from typing import NamedTuple

from dh_cli.dialogue import dialogue_with
from dh_cli.terminal import output, receipts
from dh_cli.wording.text import cleaned
from dh_events import Campaign, Conflict, Receipt, Refused
from dh_events.application.dialogue import Answer, Dialogue, NeedsChoice, Recorded, Refusal, Submission
from dh_events.application.incoming import Manner
from dh_projections import narrate


class _Choice(NamedTuple):
    """What the GM said about a conflict, and whether it goes for the rest too."""

    keep: bool
    for_all: bool


_CHOICES = {
    "k": _Choice(keep=True, for_all=False),
    "keep": _Choice(keep=True, for_all=False),
    "d": _Choice(keep=False, for_all=False),
    "drop": _Choice(keep=False, for_all=False),
    "ka": _Choice(keep=True, for_all=True),
    "keep all": _Choice(keep=True, for_all=True),
    "da": _Choice(keep=False, for_all=True),
    "drop all": _Choice(keep=False, for_all=True),
}
CANCEL = ("", "c", "cancel", "q")
_YES = ("", "y", "yes")


def enter(campaign: Campaign, text: str, *, seen: int | None = None, manner: Manner = Manner.IN_DIALOGUE) -> Receipt:
    """Enters the line, and raises if it is refused or cancelled. The questions start again if the log moves on."""
    dialogue = dialogue_with(campaign)
    while True:
        answer = _talk_through(dialogue, Submission(text, seen=seen, manner=manner))
        if isinstance(answer, Recorded):
            return answer.receipt
        if answer.error.code != "stale":
            raise answer.error
        # A line that came with its own `seen` would be just as stale the next time.
        if seen is not None or "--seen" in text:
            raise answer.error
        output.warn("Somebody else has written since, so this is worked out again.")


def _talk_through(dialogue: Dialogue, submission: Submission) -> Recorded | Refusal:
    choice = None
    answer: Answer = dialogue.submit(submission)
    while isinstance(answer, NeedsChoice):
        if submission.seen is None:
            submission = submission._replace(seen=answer.seen)
        conflicts = answer.preview.conflicts
        if conflicts:
            if choice is None or not choice.for_all:
                choice = _ask_about(conflicts)
            submission = _with_choice(submission, choice, conflicts)
        else:
            _ask_to_apply(answer.preview)
            submission = submission._replace(confirmed=True)
        answer = dialogue.submit(submission)
    return answer


def settle_first(conflicts: Sequence[Conflict], keep: list[int | str], drop: list[int | str]) -> None:
    """Asks about the first of these conflicts, and adds the answer to `keep` or `drop`."""
    choice = _ask_about(conflicts)
    (keep if choice.keep else drop).append("all" if choice.for_all else conflicts[0].number)


def _with_choice(submission: Submission, choice: _Choice, conflicts: Sequence[Conflict]) -> Submission:
    numbers = [conflict.number for conflict in conflicts]
    if not choice.keep:
        # One at a time, even for `drop all`: with this one gone, the next may fit again.
        return submission._replace(drop=(*submission.drop, numbers[0]))
    kept = numbers if choice.for_all else numbers[:1]
    return submission._replace(keep=(*submission.keep, *kept))


def _ask_about(conflicts: Sequence[Conflict]) -> _Choice:
    """Asks about the first conflict, until the reply is one that means something."""
    for_all = f"; ka or da for all {len(conflicts)}" if len(conflicts) > 1 else ""
    while True:
        output.write(receipts.conflict(cleaned(conflicts[0])))
        reply = ask(f"Keep it (it happened) or drop it (it lapses)? [k/d{for_all}; Enter cancels] ")
        if reply in CANCEL:
            raise cancelled()
        if reply in _CHOICES:
            return _CHOICES[reply]


def _ask_to_apply(preview: Receipt) -> None:
    output.show(narrate(preview), receipts.receipt, as_json=False)
    confirm("Apply it?")


def confirm(question: str) -> None:
    """Raises unless the GM says yes."""
    if ask(f"{question} [Y/n] ") not in _YES:
        raise cancelled()


def ask(question: str, *, as_typed: bool = False) -> str:
    """The reply to a question, in lower case unless it is wanted `as_typed`."""
    try:
        reply = input(question).strip()
        return reply if as_typed else reply.casefold()
    except EOFError:
        return "cancel"


def cancelled() -> Refused:
    """The error for a question that the GM backed out of."""
    return Refused("cancelled", "Cancelled.", "Nothing was written.")
