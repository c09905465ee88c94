"""What happened, in words to read aloud or post. Every statement rests on numbered actions."""

from collections.abc import Iterator, Sequence
from datetime import date

from attrs import frozen

from dh_events import Campaign
from dh_events import events as e
from dh_events.application.campaign import view_of
from dh_events.history.timeline import Timeline
from dh_events.state import Table, fold
from dh_projections.lens import Audience, Lens, lens_for
from dh_projections.sessions import Sessions, Span, Step, chosen, label, steps
from dh_projections.story.gm_notes import GmNotes, gm_notes
from dh_projections.story.moments import TURNING, Moment, best_moment, moments, of_kind, tally
from dh_projections.story.previously import Passage, Statement, candidates, previously, scenes
from dh_projections.story.prose import Cast, is_predicate, sentence
from dh_projections.table.state import State, state_of

# What a moment loses for having been told already.
_REPEATING = 50


@frozen
class Recap:
    """`resume` is the table at the end. `gm` is None for the players."""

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
    """Of the latest session, or of a number, a `range` or "all"."""
    return view_of(campaign).read(lambda timeline: _recap(timeline, campaign.name, session, audience))


def _recap(timeline: Timeline, name: str, session: Sessions, audience: Audience) -> Recap:
    lens, spans = lens_for(audience, timeline.head), chosen(timeline, session)
    by_session = [[step for step in steps(timeline, span.start, span.stop) if step.action.stands] for span in spans]
    played = [step for some in by_session for step in some]
    cast = Cast(played, lens)
    # Even the GM's copy is read aloud, so its story is the players' one.
    aloud = Cast(played, lens._replace(gm=False))
    parts = [(label([span], False), some) for span, some in zip(spans, by_session, strict=True)]
    in_session = [step for step in played if step.after.session_open]
    present = {pc.id: lens.name(pc.id, step.after) for step in _at_play(in_session) for pc in step.after.party}
    dates = [timeline.record(step.action.number).time.date() for step in in_session if len(step.action.place) == 1]
    turning = turning_points(played, cast, 5 if len(spans) == 1 else 8)
    table = _closing_table(timeline, spans[-1])
    threads = [one for one in table.threads.values() if lens.gm or not one.secret]
    return Recap(
        campaign=name,
        title=label(spans, lens.gm),
        sessions=tuple(span.number for span in spans),
        began=min(dates, default=None),
        ended=max(dates, default=None),
        players=tuple(present.values()),
        previously=previously(parts if len(spans) > 1 else scenes(played, aloud), aloud),
        turning_points=tuple(Statement(moment.text, (moment.number,)) for moment in turning),
        moments=tuple(_own_moments(present, played, turning, aloud)),
        people=tuple(_people(played, aloud.lens)),
        loot=tuple(_loot(played, aloud)),
        threads=tuple(Statement(sentence(one.text, may_ask=True), (one.thread,)) for one in threads),
        resume=state_of(table, played[-1].action.number if played else 0, lens),
        gm=gm_notes(timeline, spans, played, cast) if lens.gm else None,
    )


def _at_play(in_session: Sequence[Step]) -> Sequence[Step]:
    """`away` often follows `session start`, so only rolls show who was there."""
    return [step for step in in_session if of_kind(step, e.DualityRolled)] or in_session[-1:]


def turning_points(played: Sequence[Step], cast: Cast, most: int) -> list[Moment]:
    found = [moment for step in played if (moment := best_moment(step, cast)) and moment.stake >= TURNING]
    ranked = sorted(found, key=lambda moment: (-moment.stake, moment.number))
    first_of_each = {moment.matter: moment for moment in reversed(ranked)}
    return [moment for moment in ranked if first_of_each[moment.matter] is moment][:most]


def _closing_table(timeline: Timeline, span: Span) -> Table:
    """With the session's end, but without the foes and countdowns made ready for the next."""
    table = timeline.table_before(span.stop).copy()
    for action in timeline.between(span.stop, min(span.stop + 1, len(timeline.order))):
        ends = [at for at, event in enumerate(action.events) if isinstance(event, e.SessionEnded)]
        fold(table, action.events[: ends[0] + 1] if ends else ())
    over = False
    for action in timeline.between(span.start + 1, span.stop):
        for event in action.events:
            over = isinstance(event, e.SessionEnded) or (over and not isinstance(event, e.SessionStarted))
            if over and isinstance(event, e.CreatureAdded) and event.kind in ("foe", "environment"):
                table.creatures.pop(event.who, None)
            elif over and isinstance(event, e.CountdownStarted):
                table.countdowns.pop(event.countdown, None)
    return table


def _own_moments(pcs: dict[str, str], played: Sequence[Step], turning: list[Moment], cast: Cast) -> Iterator[Statement]:
    """The best for each PC, where possible one that is not already a turning point."""
    used = {moment.number for moment in turning}
    found = [
        (moment.stake, id, Statement(moment.text, (moment.number,)))
        for step in played
        for moment in moments(step, cast)
        for id in moment.pcs
    ]
    failed = {
        step.action.number for step in played if any(roll.success is False for roll in of_kind(step, e.DualityRolled))
    }
    told = [one for one in candidates(played, cast) if one.actor]
    found += [
        (10 if one.statement.actions[0] in failed else one.weight - 25, str(one.actor), one.statement) for one in told
    ]
    for id, name in pcs.items():
        own = [(stake, said) for stake, who, said in found if who == id and name in said.text]
        rolled = [(step, roll) for step in played for roll in of_kind(step, e.DualityRolled) if roll.who == id]
        if own:
            best = max(own, key=lambda one: one[0] - _REPEATING * bool(used & set(one[1].actions)))[1]
            used |= set(best.actions)
            yield best
        elif rolled:
            yield Statement(tally(name, [roll for _, roll in rolled]), tuple(step.action.number for step, _ in rolled))


def _people(played: Sequence[Step], lens: Lens) -> Iterator[Statement]:
    met: dict[str, list[Step]] = {}
    for step in played:
        for npc in of_kind(step, e.NpcMet):
            if not npc.secret:
                met.setdefault(npc.who, []).append(step)
    for who, some in met.items():
        name, told = (
            lens.name(who, some[-1].after),
            "; ".join(filter(None, (lens.story(*step).rstrip(".") for step in some))),
        )
        text = f"{name} {told}" if is_predicate(told) else f"{name}: {told}" if told else name
        yield Statement(sentence(text), tuple(step.action.number for step in some))


def _loot(played: Sequence[Step], cast: Cast) -> Iterator[Statement]:
    for step in played:
        for note in of_kind(step, e.Noted):
            if note.kind == "loot" and (story := cast.lens.story(*step)):
                holders = f" ({cast.several(note.who, step)})" if note.who else ""
                yield Statement(sentence(story.rstrip(".") + holders), (step.action.number,))
