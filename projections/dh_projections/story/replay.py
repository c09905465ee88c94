"""A session beat by beat, with the table after each."""

from collections.abc import Iterator

from attrs import frozen

from dh_events import Campaign
from dh_events import events as e
from dh_events.application.campaign import view_of
from dh_events.history.compare import compare
from dh_events.history.timeline import Timeline
from dh_projections.audit.rulings import record_numbers
from dh_projections.lens import Audience, lens_for
from dh_projections.narration.narrate import summary
from dh_projections.narration.telling import kind_of, tell
from dh_projections.sessions import Sessions, Span, chosen, label, steps
from dh_projections.story.prose import Cast
from dh_projections.story.recap import turning_points
from dh_projections.table.state import State, state_of


@frozen
class Beat:
    """An action with its follow-ups. `turning_point` says why it is one, if it is."""

    number: int
    kind: str
    headline: str
    story: str
    changes: tuple[str, ...]
    starts_scene: bool
    turning_point: str | None
    state: State


@frozen
class Replay:
    campaign: str
    title: str
    as_seen: bool
    beats: tuple[Beat, ...]


def replay(
    campaign: Campaign, session: Sessions = None, *, as_seen: bool = False, audience: Audience = "players"
) -> Replay:
    """As corrected; or `as_seen`, line by line with its mistakes and corrections, which is for the GM alone."""
    if as_seen and audience != "gm":
        raise ValueError("a replay as seen holds struck lines, so it needs audience='gm'")

    def read(timeline: Timeline) -> Replay:
        lens, spans = lens_for(audience, timeline.head), chosen(timeline, session)
        played = [step for step in steps(timeline, spans[0].start, spans[-1].stop) if step.action.stands]
        turning = {one.number: one.text for one in turning_points(played, Cast(played, lens), 8 * len(spans))}
        if as_seen:
            return Replay(campaign.name, label(spans, True), True, tuple(_as_seen(timeline, spans, turning)))
        beats = []
        for step in played:
            (headline, story, changes), (number, events) = tell(step, lens), (step.action.number, step.action.events)
            if headline:
                table = state_of(step.after, number, lens)
                beats.append(
                    Beat(number, kind_of(events), headline, story, changes, _opens(events), turning.get(number), table)
                )
        return Replay(campaign.name, label(spans, lens.gm), False, tuple(beats))

    return view_of(campaign).read(read)


def _opens(events: tuple[e.Event, ...]) -> bool:
    return any(isinstance(event, e.SceneStarted) for event in events)


def _as_seen(timeline: Timeline, spans: list[Span], turning: dict[int, str]) -> Iterator[Beat]:
    timeline.need(1)
    lens = lens_for("gm")
    start, stop = record_numbers(timeline, spans[0]).start, record_numbers(timeline, spans[-1]).stop
    then = Timeline(timeline.base, 1, timeline.records[: start - 1])
    for record in timeline.records[start - 1 : stop - 1]:
        comparison = compare(then, record)
        then.add(record, comparison.after)
        events = record.revisions[0].events if record.kind == "play" else ()
        kind = kind_of(events) if record.kind == "play" else record.kind
        table = state_of(comparison.after, record.number, lens)
        yield Beat(record.number, kind, *summary(comparison, lens), _opens(events), turning.get(record.number), table)
