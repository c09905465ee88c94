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
from dh_projections.by_session import of_sessions
from dh_projections.lens import Lens
from dh_projections.sessions import Sessions, Span, record_numbers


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

    def made_in(timeline: Timeline, span: Span, _: Lens) -> list[Ruling]:
        return list(rulings_in(timeline, [span]))

    found = of_sessions(view_of(campaign), session, "rulings", "gm", made_in, list[Ruling])
    return tuple(ruling for one in found for ruling in one.value)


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
    if record.kind is not RecordKind.CORRECTION:
        return False
    first = timeline.entered_with(record)[0]
    struck = (one for one in first.revisions if first.verb == "undo" and one.number == first.targets[0])
    return any(one.said.intent["t"] == "unsorted" for one in struck)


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
    adds_a_line = record.kind in (RecordKind.PLAY, RecordKind.FOLLOW_UP) or record.verb == "insert"
    action = timeline.action(record.number) if adds_a_line else None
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
