"""Each PC's rolls against the exact odds, their Hope, damage and share of the spotlight."""

from attrs import frozen

from dh_events import Campaign
from dh_events.application.campaign import view_of
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Side
from dh_events.history.timeline import Timeline
from dh_projections.lens import Audience, Lens, lens_for
from dh_projections.numbers.tallies import CreatureTally, Tally
from dh_projections.sessions import Sessions, Span, chosen, label
from dh_projections.steps import steps_between


@frozen
class PcStats:
    """One PC's numbers. The rolls are action rolls.

    `with_odds` counts those whose chance is known. It and the two fields after it are only for the GM.
    """

    name: str
    rolls: int
    with_hope: int
    with_fear: int
    criticals: int
    expected_hope: float
    expected_fear: float
    expected_criticals: float
    successes: int
    failures: int
    with_odds: int | None
    successes_with_odds: int | None
    expected_successes: float | None
    hope_earned: int
    hope_spent: int
    hope_lost_at_cap: int
    damage_dealt: int
    damage_taken: int
    hp_marked: int
    spotlight_share: float


@frozen
class SessionStats:
    """One session's numbers or, with no `session`, the total. `fear_curve` is the pool each time that it moved."""

    session: int | None
    title: str
    pcs: tuple[PcStats, ...]
    fear_earned: int
    fear_spent: int
    fear_lost_at_cap: int
    fear_curve: tuple[int, ...]


@frozen
class Stats:
    """The numbers for some sessions, together and one by one."""

    campaign: str
    total: SessionStats
    sessions: tuple[SessionStats, ...]


def stats(campaign: Campaign, session: Sessions = "all", *, audience: Audience = "players") -> Stats:
    """The statistics of every session, or of a number or a `range` of them."""

    def read(timeline: Timeline) -> Stats:
        lens = lens_for(audience, timeline.head)
        spans = chosen(timeline, session)
        return Stats(
            campaign=campaign.name,
            total=_period(timeline, spans, session=None, lens=lens),
            sessions=tuple(_period(timeline, [span], session=span.number, lens=lens) for span in spans),
        )

    return view_of(campaign).read_sessions(session, read)


def _period(timeline: Timeline, spans: list[Span], *, session: int | None, lens: Lens) -> SessionStats:
    tally = Tally()
    names: dict[Id, str] = {}
    fear_curve: list[int] = []
    for action, before, after in steps_between(timeline, spans[0].start, spans[-1].stop):
        names |= {pc.id: lens.name(pc.id, after) for pc in after.party}
        if after.fear != before.fear:
            if not fear_curve:
                fear_curve.append(before.fear)
            fear_curve.append(after.fear)
        for event in action.events:
            if lens.shows(event, before, after):
                tally.count(event, action)

    party_turns = sum(tally.creatures[id].turns for id in names)
    pcs = [_pc_stats(name, tally.creatures[id], party_turns=party_turns, lens=lens) for id, name in names.items()]
    return SessionStats(
        session=session,
        title=label(spans, lens.gm),
        pcs=tuple(pcs),
        fear_earned=tally.fear_earned,
        fear_spent=tally.fear_spent,
        fear_lost_at_cap=tally.fear_lost_at_cap,
        fear_curve=tuple(fear_curve),
    )


def _pc_stats(name: str, tally: CreatureTally, *, party_turns: int, lens: Lens) -> PcStats:
    return PcStats(
        name=name,
        rolls=tally.rolls,
        with_hope=tally.sides[Side.HOPE],
        with_fear=tally.sides[Side.FEAR],
        criticals=tally.sides[Side.CRIT],
        expected_hope=round(tally.expected_sides[Side.HOPE], 2),
        expected_fear=round(tally.expected_sides[Side.FEAR], 2),
        expected_criticals=round(tally.expected_sides[Side.CRIT], 2),
        successes=tally.successes,
        failures=tally.failures,
        with_odds=tally.with_odds if lens.gm else None,
        successes_with_odds=tally.successes_with_odds if lens.gm else None,
        expected_successes=round(tally.expected_successes, 2) if lens.gm else None,
        hope_earned=tally.hope_earned,
        hope_spent=tally.hope_spent,
        hope_lost_at_cap=tally.hope_lost_at_cap,
        damage_dealt=tally.damage_dealt,
        damage_taken=tally.damage_taken,
        hp_marked=tally.hp_marked,
        spotlight_share=round(tally.turns / party_turns, 3) if party_turns else 0.0,
    )
