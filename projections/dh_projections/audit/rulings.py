"""Every correction, forced line and ruling, with its reason."""

from collections.abc import Iterator
from datetime import datetime

from attrs import frozen

from dh_events import Campaign
from dh_events import events as e
from dh_events.application.campaign import view_of
from dh_events.events.vocabulary import NoteKind, Term
from dh_events.history.records import STEPS, RecordKind, StoredRecord
from dh_events.history.timeline import Timeline
from dh_projections.audit.corrections import ONLY_FOR_RECAPS
from dh_projections.sessions import Sessions, Span, chosen, record_numbers


class RulingKind(Term):
    """How the GM overrode the record or the rules."""

    CORRECTION = "correction"
    FORCED = "forced"
    RULING = "ruling"


@frozen
class Ruling:
    """A line in which the GM used their judgement. One that was later struck or undone no longer `stands`."""

    number: int
    session: int
    kind: RulingKind
    line: str
    reason: str
    stands: bool
    time: datetime


def rulings(campaign: Campaign, session: Sessions = "all") -> tuple[Ruling, ...]:
    """The GM's rulings, for the GM's eyes. A correction is listed under the session in which it was made."""
    return view_of(campaign).read(lambda timeline: tuple(rulings_in(timeline, chosen(timeline, session))))


def rulings_in(timeline: Timeline, spans: list[Span]) -> Iterator[Ruling]:
    """The rulings made during these sessions, in the order that they were written."""
    # For each record that was stepped over, whether the last step was back.
    undone = {record.targets[0]: record.kind is RecordKind.UNDO for record in timeline.records if record.kind in STEPS}
    for span in spans:
        for number in record_numbers(timeline, span):
            record = timeline.record(number)
            if record.verb in ONLY_FOR_RECAPS or _only_sorts(timeline, record):
                continue
            if record.kind is RecordKind.CORRECTION or (record.kind is RecordKind.UNDO and record.reason):
                yield _correction(record, span, stands=not undone.get(number))
            in_play = _forced_or_ruled(timeline, record, span)
            if in_play:
                yield in_play


def _only_sorts(timeline: Timeline, record: StoredRecord) -> bool:
    """To say what an unsorted line meant is no ruling."""
    first = timeline.entered_with(record)[0]
    struck = timeline.actions.get(first.targets[0]) if first.verb == "undo" else None
    return record.kind is RecordKind.CORRECTION and struck is not None and struck.said.intent["t"] == "unsorted"


def _correction(record: StoredRecord, span: Span, *, stands: bool) -> Ruling:
    return Ruling(
        number=record.number,
        session=span.number,
        kind=RulingKind.CORRECTION,
        line=_without_reason(record.line, record.reason) if record.reason else record.line,
        reason=record.reason,
        stands=stands,
        time=record.time,
    )


def _forced_or_ruled(timeline: Timeline, record: StoredRecord, span: Span) -> Ruling | None:
    """The line that a record added to play, as it now reads, if it was forced or is a ruling."""
    action = timeline.actions.get(timeline.hosts.get(record.number, record.number))
    part = action.part(record.number) if action else None
    if action is None or part is None:
        return None
    if any(isinstance(event, e.Noted) and event.kind == NoteKind.RULING for event in action.events):
        kind = RulingKind.RULING
    elif part.said.force and not any(isinstance(event, e.EncounterPlanned) for event in action.events):
        kind = RulingKind.FORCED
    else:
        return None
    return Ruling(
        number=record.number,
        session=span.number,
        kind=kind,
        line=_without_reason(part.said.line, part.said.story),
        reason=part.said.story,
        stands=action.stands and not part.struck,
        time=record.time,
    )


def _without_reason(text: str, reason: str) -> str:
    return text.removesuffix(reason).rstrip().removesuffix(":")
