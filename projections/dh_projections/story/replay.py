"""A session beat by beat, with the table after each."""

from collections.abc import Iterator, Mapping, Sequence

from attrs import frozen

from dh_events import Campaign
from dh_events import events as e
from dh_events.application.campaign import view_of
from dh_events.history.compare import compare
from dh_events.history.records import RecordKind
from dh_events.history.timeline import Timeline
from dh_projections.lens import Audience, Lens, lens_for
from dh_projections.narration.summary import summary
from dh_projections.narration.telling import kind_of, tell
from dh_projections.sessions import Sessions, Span, chosen, label, record_numbers
from dh_projections.steps import Step, standing_steps
from dh_projections.story.cast import Cast
from dh_projections.story.moments import turning_points
from dh_projections.table.state import State, state_of

_TURNING_POINTS_PER_SESSION = 8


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
    """The beats of one or more sessions. In one that is `as_seen`, each record is a beat."""

    campaign: str
    title: str
    as_seen: bool
    beats: tuple[Beat, ...]


def replay(
    campaign: Campaign, session: Sessions = None, *, as_seen: bool = False, audience: Audience = "players"
) -> Replay:
    """A session as corrected; or `as_seen`, line by line with its mistakes, which is for the GM alone."""
    if as_seen and audience != "gm":
        raise ValueError("a replay as seen holds struck lines, so it needs audience='gm'")

    def read(timeline: Timeline) -> Replay:
        lens = lens_for(audience, timeline.head)
        spans = chosen(timeline, session)
        steps = standing_steps(timeline, spans[0].start, spans[-1].stop)
        moments = turning_points(steps, Cast(steps, lens), most=_TURNING_POINTS_PER_SESSION * len(spans))
        turning = {moment.number: moment.text for moment in moments}
        beats = _as_seen(timeline, spans, turning) if as_seen else _as_corrected(steps, lens, turning)
        return Replay(campaign=campaign.name, title=label(spans, lens.gm), as_seen=as_seen, beats=tuple(beats))

    return view_of(campaign).read(read)


def _as_corrected(steps: Sequence[Step], lens: Lens, turning: Mapping[int, str]) -> Iterator[Beat]:
    for step in steps:
        telling = tell(step, lens)
        if telling.headline:
            yield Beat(
                number=step.number,
                kind=kind_of(step.action.events),
                headline=telling.headline,
                story=telling.story,
                changes=telling.changes,
                starts_scene=step.holds(e.SceneStarted),
                turning_point=turning.get(step.number),
                state=state_of(step.after, step.number, lens),
            )


def _as_seen(timeline: Timeline, spans: list[Span], turning: Mapping[int, str]) -> Iterator[Beat]:
    timeline.need(1)
    lens = lens_for("gm")
    start = record_numbers(timeline, spans[0]).start
    stop = record_numbers(timeline, spans[-1]).stop
    then = timeline.until(start - 1)
    for number in range(start, stop):
        record = timeline.record(number)
        comparison = compare(then, record)
        then.add(record, comparison.after)
        telling = summary(comparison, lens)
        is_play = record.kind is RecordKind.PLAY
        events = record.revisions[0].events if is_play else ()
        yield Beat(
            number=number,
            kind=kind_of(events) if is_play else record.kind,
            headline=telling.headline,
            story=telling.story,
            changes=telling.changes,
            starts_scene=any(isinstance(event, e.SceneStarted) for event in events),
            turning_point=turning.get(number),
            state=state_of(comparison.after, number, lens),
        )
