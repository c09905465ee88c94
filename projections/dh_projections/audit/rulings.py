"""Every correction, forced line and ruling, with its reason."""

from collections.abc import Iterator
from datetime import datetime

from attrs import frozen

from dh_events import Campaign
from dh_events import events as e
from dh_events.application.campaign import view_of
from dh_events.history.timeline import Timeline
from dh_projections.sessions import Sessions, Span, chosen


@frozen
class Ruling:
    """`kind` is correction, forced or ruling. One that was later struck or undone no longer `stands`."""

    number: int
    session: int
    kind: str
    line: str
    reason: str
    stands: bool
    time: datetime


def rulings(campaign: Campaign, session: Sessions = "all") -> tuple[Ruling, ...]:
    """For the GM's eyes. A correction is listed under the session in which it was made."""
    return view_of(campaign).read(lambda timeline: tuple(rulings_in(timeline, chosen(timeline, session))))


def record_numbers(timeline: Timeline, span: Span) -> range:
    """The records written during a session."""
    start = timeline.order[span.start][0] if span.start else timeline.first
    return range(start, timeline.order[span.stop][0] if span.stop < len(timeline.order) else timeline.last + 1)


def rulings_in(timeline: Timeline, spans: list[Span]) -> Iterator[Ruling]:
    undone = {
        record.targets[0]: record.kind == "undo" for record in timeline.records if record.kind in ("undo", "redo")
    }
    for span in spans:
        for number in record_numbers(timeline, span):
            record = timeline.record(number)
            action = timeline.actions.get(timeline.hosts.get(number, number))
            if record.kind == "correction" or (record.kind == "undo" and record.reason):
                head = (
                    record.line.removesuffix(record.reason).rstrip().removesuffix(":") if record.reason else record.line
                )
                yield Ruling(
                    number, span.number, "correction", head, record.reason, not undone.get(number), record.time
                )
            if action is None:
                continue
            parts = [(action.said, action.stands)] if number == action.number else []
            parts += [(one.said, action.stands and not one.struck) for one in action.follow_ups if one.number == number]
            for said, stands in parts:
                ruled = any(isinstance(event, e.Noted) and event.kind == "ruling" for event in action.events)
                if said.force or ruled:
                    head = said.line.removesuffix(said.story).rstrip().removesuffix(":")
                    yield Ruling(
                        number, span.number, "ruling" if ruled else "forced", head, said.story, stands, record.time
                    )
