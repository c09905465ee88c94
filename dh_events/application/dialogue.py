"""The one dialogue about a line: preview it, keep or drop what no longer fits, and confirm.

A front end sends a `Submission`, shows the answer, and sends it again with what the GM chose.
"""

from collections.abc import Callable
from typing import NamedTuple

from dh_events.application.campaign import Campaign, scribe_of
from dh_events.application.dispatch import pointing_at
from dh_events.application.incoming import Manner, incoming
from dh_events.application.values import Outcome, Receipt, comparisons_of
from dh_events.errors import CampaignError, Conflict
from dh_events.grammar.words import action_numbers, with_word
from dh_events.history.records import GM

CORRECTIONS = ("undo", "redo", "amend", "insert", "retell")
# Action numbers, and perhaps the word `all` for the rest.
Chosen = tuple[int | str, ...]


class Submission(NamedTuple):
    """A line, and what its sender has chosen so far.

    `review` asks to see a correction first, even one that changes nothing later. `confirmed` says that it was seen,
    and `seen` is the latest number that the sender knew of: the line is refused as stale if the log has moved on.
    `consenting` are the other players who have agreed to it. One that a form built has the `manner` EXACT.
    """

    text: str
    seat: str = GM
    key: str | None = None
    keep: Chosen = ()
    drop: Chosen = ()
    review: bool = False
    confirmed: bool = False
    seen: int | None = None
    consenting: tuple[str, ...] = ()
    manner: Manner = Manner.IN_DIALOGUE


class Recorded(NamedTuple):
    """The line was taken. It is in the log, unless it asked with `--preview` only to be shown."""

    receipt: Receipt


class NeedsChoice(NamedTuple):
    """Nothing was written. The GM must keep or drop each of the preview's conflicts, then confirm."""

    preview: Receipt

    @property
    def seen(self) -> int:
        """What to confirm it with, so that it is not applied to a log that has moved on."""
        return self.preview.number - len(comparisons_of(self.preview))


class Refusal(NamedTuple):
    """Nothing was written. `forced` is the line to send if it happened anyway, where this seat may say so."""

    error: CampaignError
    forced: str | None = None


Answer = Recorded | NeedsChoice | Refusal


class Dialogue:
    """Answers submissions to one campaign.

    `changes_later_play` says whether a preview is worth the GM's look. That depends on what a receipt would show,
    which the projections know and the engine does not. A `previewer` is the same campaign opened again, so that a long
    preview holds up nobody's line.
    """

    def __init__(
        self, campaign: Campaign, changes_later_play: Callable[[Receipt], bool], previewer: Campaign | None = None
    ) -> None:
        self._scribe = scribe_of(campaign)
        self._previewer = scribe_of(previewer or campaign)
        self._changes_later_play = changes_later_play

    def submit(self, submission: Submission) -> Answer:
        """Records the line, unless the GM must first see what it would change."""
        try:
            return self._answer(submission)
        except CampaignError as error:
            return Refusal(error, _forced(submission, error))

    def record(self, submission: Submission) -> Receipt:
        """Records the line for a sender who cannot be asked, such as a program. Conflicts refuse it."""
        return self._enter(submission)

    def try_out(self, submission: Submission) -> Receipt | Refusal:
        """What a line would come to, for a seat that may not ask for previews. Show them none of its outcome."""
        sent = incoming(submission.text, submission.manner)
        sent.line.consenting = submission.consenting
        try:
            return self._scribe.try_out(sent, by=submission.seat, key=submission.key)
        except CampaignError as error:
            return Refusal(error)

    def conflicts_to_show(self, submission: Submission, choice: NeedsChoice) -> list[Conflict]:
        """The open conflicts and those already settled, for a form on which the GM can change their mind."""
        if not (submission.keep or submission.drop):
            return sorted(choice.preview.conflicts, key=lambda conflict: conflict.number)
        met: dict[int, Conflict] = {}
        for drop in dict.fromkeys(((), submission.drop)):
            preview = self._enter(Submission(submission.text, drop=drop), preview=True)
            met |= {conflict.number: conflict for conflict in preview.conflicts}
        listed = {*submission.keep, *submission.drop, *(conflict.number for conflict in choice.preview.conflicts)}
        return [conflict for number, conflict in sorted(met.items()) if number in listed]

    def _answer(self, submission: Submission) -> Answer:
        is_settling = bool(submission.keep or submission.drop)
        is_unseen = submission.seat == GM and not submission.confirmed
        if is_unseen and (is_settling or _is_aimed_correction(submission.text)):
            preview = self._enter(submission._replace(seen=None), preview=True)
            if self._must_be_seen(submission, preview):
                return NeedsChoice(preview)
        try:
            return self._enter_or_show(submission)
        except CampaignError as error:
            # A follow-up can unsettle later play too.
            if not error.conflicts:
                raise
        return NeedsChoice(self._enter(submission, preview=True))

    def _enter_or_show(self, submission: Submission) -> Answer:
        """Only once a sentence has been read is it known to be a correction, as `actually that was 16` is."""
        receipt = self._enter(submission, look_first=submission.seat == GM and not submission.confirmed)
        if not receipt.preview or incoming(submission.text, submission.manner).line.preview:
            return Recorded(receipt)
        choice = NeedsChoice(receipt)
        if self._must_be_seen(submission, receipt):
            return choice
        return Recorded(self._enter(submission._replace(seen=choice.seen)))

    def _must_be_seen(self, submission: Submission, preview: Receipt) -> bool:
        if preview.repeated or preview.outcome is not Outcome.RECORDED:
            return False
        if preview.conflicts:
            return True
        # To sort a line is to say what happened, and takes one key.
        is_a_sort = submission.text.casefold().startswith("sort ")
        return not submission.confirmed and not is_a_sort and (submission.review or self._changes_later_play(preview))

    def _enter(self, submission: Submission, *, preview: bool = False, look_first: bool = False) -> Receipt:
        with pointing_at(submission.text):
            sent = incoming(submission.text, submission.manner)._replace(look_first=look_first)
            sent.line.consenting = submission.consenting
            sent.line.preview |= preview
            sent.line.keep += submission.keep
            sent.line.drop += submission.drop
            if submission.seen is not None:
                sent.line.seen = submission.seen
            scribe = self._previewer if preview else self._scribe
            return scribe.enter(sent, by=submission.seat, key=submission.key)


def _is_aimed_correction(text: str) -> bool:
    """A bare `undo` or `redo` only steps, and a line that says `--preview` is already asking to be shown."""
    line = incoming(text, Manner.KEPT).line
    has_a_number = any(action_numbers(word) for word in line.words[1:3])
    return has_a_number and line.words[0].key in CORRECTIONS and not line.preview


def _forced(submission: Submission, error: CampaignError) -> str | None:
    if submission.seat != GM or not error.forceable:
        return None
    return with_word(submission.text, "force")


def throws_dice(receipt: Receipt) -> bool:
    """Whether the engine threw dice for this line, in which case its preview says nothing of the real result."""
    return any(record.thrown for record, *_ in comparisons_of(receipt))
