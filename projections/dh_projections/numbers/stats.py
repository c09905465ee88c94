"""Each PC's rolls against the exact odds, their Hope, damage and share of the spotlight."""

from attrs import evolve, frozen

from dh_events import Campaign
from dh_events.application.campaign import view_of
from dh_events.history.timeline import Timeline
from dh_projections.by_session import of_sessions
from dh_projections.lens import Audience, Lens, lens_for
from dh_projections.numbers.tallies import CreatureTally, Tally
from dh_projections.sessions import Sessions, Span, label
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
    tallies = of_sessions(view_of(campaign), session, "stats", audience, _tally, Tally)
    lens, total = lens_for(audience), Tally()
    for one in tallies:
        total.take_in(one.value)
    return Stats(
        campaign=campaign.name,
        total=_period(total, None, label(tallies, lens.gm), lens),
        sessions=tuple(_period(one.value, one.number, label([one], lens.gm), lens) for one in tallies),
    )


def _tally(timeline: Timeline, span: Span, lens: Lens) -> Tally:
    tally = Tally()
    for action, before, after in steps_between(timeline, span.start, span.stop):
        tally.names |= {pc.id: lens.name(pc.id, after) for pc in after.party}
        if after.fear != before.fear:
            tally.fear_curve += [after.fear] if tally.fear_curve else [before.fear, after.fear]
        for event in action.events:
            if lens.shows(event, before, after):
                tally.count(event, action)
    return evolve(tally, creatures={id: tally.of(id) for id in tally.names})


def _period(tally: Tally, session: int | None, title: str, lens: Lens) -> SessionStats:
    party_turns = sum(tally.of(id).turns for id in tally.names)
    pcs = [_pc_stats(name, tally.of(id), party_turns=party_turns, lens=lens) for id, name in tally.names.items()]
    return SessionStats(
        session=session,
        title=title,
        pcs=tuple(pcs),
        fear_earned=tally.fear_earned,
        fear_spent=tally.fear_spent,
        fear_lost_at_cap=tally.fear_lost_at_cap,
        fear_curve=tuple(tally.fear_curve),
    )


def _pc_stats(name: str, tally: CreatureTally, *, party_turns: int, lens: Lens) -> PcStats:
    return PcStats(
        name=name,
        rolls=tally.rolls,
        with_hope=tally.with_hope,
        with_fear=tally.with_fear,
        criticals=tally.criticals,
        expected_hope=round(tally.expected_hope, 2),
        expected_fear=round(tally.expected_fear, 2),
        expected_criticals=round(tally.expected_criticals, 2),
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
