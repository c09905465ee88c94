"""What happened, in words to read aloud or post. Every statement rests on numbered actions."""

from collections.abc import Iterator, Sequence
from datetime import date

from attrs import frozen

from dh_events import Campaign
from dh_events import events as e
from dh_events.application.campaign import view_of
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Kind, NoteKind
from dh_events.history.timeline import Timeline
from dh_events.state import Table, fold
from dh_projections.lens import Audience, Lens, lens_for
from dh_projections.narration.words import joined, with_details
from dh_projections.sessions import Sessions, Span, chosen, label
from dh_projections.steps import Step, standing_steps
from dh_projections.story.cast import Cast
from dh_projections.story.gm_notes import GmNotes, gm_notes
from dh_projections.story.highlights import highlights
from dh_projections.story.moments import turning_points
from dh_projections.story.previously import Chapter, Passage, Statement, previously, scenes
from dh_projections.story.prose import is_predicate, sentence
from dh_projections.table.state import State, state_of


@frozen
class Recap:
    """The story of one or more sessions. `resume` is the table at the end, and `gm` is None for the players."""

    campaign: str
    title: str
    sessions: tuple[int, ...]
    began: date | None
    ended: date | None
    players: tuple[str, ...]
    previously: tuple[Passage, ...]
    turning_points: tuple[Statement, ...]
    moments: tuple[Statement, ...]
    people: tuple[Statement, ...]
    loot: tuple[Statement, ...]
    threads: tuple[Statement, ...]
    resume: State
    gm: GmNotes | None


def recap(campaign: Campaign, session: Sessions = None, *, audience: Audience = "players") -> Recap:
    """The recap of the latest session, or of a number, a `range` or "all"."""

    def read(timeline: Timeline) -> Recap:
        lens = lens_for(audience, timeline.head)
        return _recap(timeline, chosen(timeline, session), campaign_name=campaign.name, lens=lens)

    return view_of(campaign).read(read)


def _recap(timeline: Timeline, spans: list[Span], *, campaign_name: str, lens: Lens) -> Recap:
    sessions = [Chapter(label([span], gm=False), standing_steps(timeline, span.start, span.stop)) for span in spans]
    steps = [step for session in sessions for step in session.steps]
    # Even the GM's copy is read aloud, so its story is the players' one.
    aloud = Cast(steps, lens._replace(gm=False))
    if len(sessions) == 1:
        chapters, most_turning = scenes(steps, aloud.lens), 5
    else:
        chapters, most_turning = sessions, 8
    turning = turning_points(steps, Cast(steps, lens), most_turning)

    in_session = [step for step in steps if step.after.session_open]
    present = _present(in_session, lens)
    dates = _dates(timeline, in_session)
    table = _closing_table(timeline, spans[-1])
    return Recap(
        campaign=campaign_name,
        title=label(spans, lens.gm),
        sessions=tuple(span.number for span in spans),
        began=min(dates, default=None),
        ended=max(dates, default=None),
        players=tuple(present.values()),
        previously=previously(chapters, aloud),
        turning_points=tuple(Statement(moment.text, (moment.number,)) for moment in turning),
        moments=tuple(highlights(present, steps, turning=turning, cast=aloud)),
        people=tuple(_people(steps, aloud.lens)),
        loot=tuple(_loot(steps, aloud)),
        threads=tuple(_threads(table, lens)),
        resume=state_of(table, steps[-1].number if steps else 0, lens),
        gm=gm_notes(timeline, spans, steps=steps, lens=lens) if lens.gm else None,
    )


def _present(in_session: Sequence[Step], lens: Lens) -> dict[Id, str]:
    """The names of the PCs who played. `away` often follows `session start`, so only rolls show who was there."""
    at_play = [step for step in in_session if step.holds(e.DualityRolled)] or in_session[-1:]
    return {pc.id: lens.name(pc.id, step.after) for step in at_play for pc in step.after.party}


def _dates(timeline: Timeline, in_session: Sequence[Step]) -> list[date]:
    """The days of play. An inserted action may have been written on any later day, so it does not count."""
    not_inserted = (step for step in in_session if len(step.action.place) == 1)
    return [timeline.record(step.number).time.date() for step in not_inserted]


def _closing_table(timeline: Timeline, span: Span) -> Table:
    """The table at a session's end, without the foes and countdowns made ready for the next."""
    table = timeline.table_before(span.stop).copy()
    if span.stop < len(timeline.order):
        # The action that starts the next session may be the one that ends this.
        fold(table, _through_session_end(timeline.at(span.stop).events))

    over = False
    for action in timeline.between(span.start + 1, span.stop):
        for event in action.events:
            match event:
                case e.SessionEnded():
                    over = True
                case e.SessionStarted():
                    over = False
                case e.CreatureAdded(kind=Kind.FOE | Kind.ENVIRONMENT) if over:
                    table.creatures.pop(event.who, None)
                case e.CountdownStarted() if over:
                    table.countdowns.pop(event.countdown, None)
    return table


def _through_session_end(events: tuple[e.Event, ...]) -> tuple[e.Event, ...]:
    for index, event in enumerate(events):
        if isinstance(event, e.SessionEnded):
            return events[: index + 1]
    return ()


def _people(steps: Sequence[Step], lens: Lens) -> Iterator[Statement]:
    meetings_by_npc: dict[Id, list[Step]] = {}
    for step in steps:
        for met in lens.shown(step, e.NpcMet):
            meetings_by_npc.setdefault(met.who, []).append(step)
    for npc, meetings in meetings_by_npc.items():
        name = lens.name(npc, meetings[-1].after)
        story = joined("; ", *(lens.story(step).rstrip(".") for step in meetings))
        text = f"{name} {story}" if is_predicate(story) else joined(": ", name, story)
        yield Statement(sentence(text), tuple(step.number for step in meetings))


def _loot(steps: Sequence[Step], cast: Cast) -> Iterator[Statement]:
    for step in steps:
        for note in cast.lens.shown(step, e.Noted):
            story = cast.lens.story(step)
            if note.kind == NoteKind.LOOT and story:
                holders = cast.names(note.who, step)
                yield Statement(sentence(with_details(story.rstrip("."), [holders])), (step.number,))


def _threads(table: Table, lens: Lens) -> Iterator[Statement]:
    for thread in table.threads.values():
        if lens.shows(thread, table, table):
            yield Statement(sentence(thread.text, may_ask=True), (thread.thread,))
