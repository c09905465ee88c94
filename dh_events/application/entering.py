"""Takes a line or a script into a timeline, and answers with receipts. Writing them down is the scribe's work."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from dh_events import diagnostics, limits
from dh_events.application import seats
from dh_events.application.proposing import propose
from dh_events.application.sources import Sources
from dh_events.application.values import Receipt
from dh_events.errors import CampaignError, Conflict, Refused
from dh_events.history.compare import compare
from dh_events.history.proposal import Proposal, Request
from dh_events.history.records import GM, RecordKind, StoredRecord
from dh_events.history.timeline import Timeline
from dh_events.language import scripts
from dh_events.language.advice import notice_in_words
from dh_events.language.words import Line, split
from dh_events.verbs.verb import Intent

_CONFLICTS_LISTED = 20
_IDLE_CHOICES_LISTED = 3


class Incoming(NamedTuple):
    """A line split into words. One that came from files, as an import does, already has its intent."""

    line: Line
    intent: Intent | None = None


def incoming(text: str) -> Incoming:
    """Splits the text of a line."""
    if scripts.holds_import(text):
        from dh_events.importers import exported

        return Incoming(*exported.read(text))
    return Incoming(split(text))


@contextmanager
def pointing_at(text: str, line_number: int | None = None) -> Iterator[None]:
    """Says, in any error raised within, which line it is about."""
    try:
        yield
    except CampaignError as error:
        unfit_to_quote = error.code in ("too_large", "bad_text") and not error.span
        if not unfit_to_quote:
            error.line = error.line or text[: limits.LINE_LENGTH]
        error.line_number = line_number
        raise


def take_script(timeline: Timeline, lines: Sequence[tuple[int, str]], sources: Sources) -> list[Receipt]:
    """Takes each line in turn. They are given with their numbers in the script."""
    receipts: list[Receipt] = []
    for line_number, text in lines:
        diagnostics.progress("Running the script", len(receipts), len(lines))
        with pointing_at(text, line_number):
            receipts.append(take(timeline, *incoming(text), sources=sources))
    return receipts


def take(
    timeline: Timeline,
    line: Line,
    intent: Intent | None = None,
    *,
    seat: str = GM,
    key: str | None = None,
    sources: Sources = Sources(),
) -> Receipt:
    """Decides a line, and unless it is a preview adds it to the timeline."""
    request = Request(timeline, line, seat)
    proposal = propose(request, sources.throw, intent)
    if proposal.conflicts and not line.preview:
        raise _conflicted(proposal.conflicts) if seat == GM else seats.forbidden("Later play depends on that.")
    utc_ms, offset_minutes = sources.stamp()
    record = StoredRecord(
        number=request.number,
        utc_ms=utc_ms,
        offset_minutes=offset_minutes,
        line=line.text,
        revisions=proposal.revisions,
        kind=proposal.kind,
        verb=proposal.verb,
        targets=proposal.targets,
        reason=proposal.reason,
        seat=seat,
        key=key,
        keep=proposal.keep,
        drop=proposal.drop,
    )
    comparison = compare(timeline, record, proposal.head)
    if not line.preview:
        timeline.add(record, comparison.after)
        if record.kind is RecordKind.CORRECTION:
            diagnostics.report("corrected", number=record.number, verb=record.verb, revised=len(record.revisions))
    return Receipt(
        number=record.number,
        notes=(*map(notice_in_words, proposal.notices), *_idle_choices(line, proposal)),
        conflicts=tuple(proposal.conflicts),
        preview=line.preview,
        repeated=False,
        comparison=comparison,
    )


def _idle_choices(line: Line, proposal: Proposal) -> list[str]:
    idle = sorted({*line.keep, *line.drop} - {*proposal.keep, *proposal.drop, "all"}, key=int)
    return [f"#{number} is no conflict, so it was left alone." for number in idle[:_IDLE_CHOICES_LISTED]]


def _conflicted(conflicts: Sequence[Conflict]) -> Refused:
    first = conflicts[0].number
    message = "A later action no longer fits."
    hint = f"Add `--keep {first}` if it happened anyway, or `--drop {first}` to let it lapse."
    if len(conflicts) > 1:
        message = f"{len(conflicts)} later actions no longer fit."
        hint += " Either takes several numbers, or `all`."
    if len(conflicts) > _CONFLICTS_LISTED:
        message += f" These are the first {_CONFLICTS_LISTED}."
    error = Refused("conflicts", message, hint)
    error.conflicts = tuple(conflicts[:_CONFLICTS_LISTED])
    return error
