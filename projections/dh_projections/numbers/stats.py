"""Each PC's rolls against the exact odds, their Hope, damage and share of the spotlight."""

from collections import defaultdict
from collections.abc import Iterable

from attrs import frozen

from dh_events import Campaign
from dh_events import events as e
from dh_events.application.campaign import view_of
from dh_events.history.timeline import Timeline
from dh_projections.lens import Audience, Lens, lens_for
from dh_projections.numbers.odds import chance_of_success, chances_of_sides
from dh_projections.sessions import Sessions, Step, chosen, label, steps

Counts = dict[str, float]


@frozen
class PcStats:
    """Of action rolls. `with_odds` are those whose chance is known; it and the two after it are the GM's."""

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
class Period:
    """`session` is None for the total. `fear_curve` is the pool after each action that moved it."""

    session: int | None
    title: str
    pcs: tuple[PcStats, ...]
    fear_earned: int
    fear_spent: int
    fear_lost_at_cap: int
    fear_curve: tuple[int, ...]


@frozen
class Stats:
    campaign: str
    total: Period
    sessions: tuple[Period, ...]


def stats(campaign: Campaign, session: Sessions = "all", *, audience: Audience = "players") -> Stats:
    def read(timeline: Timeline) -> Stats:
        lens, spans = lens_for(audience, timeline.head), chosen(timeline, session)
        each = [_period(one.number, label([one], lens.gm), steps(timeline, one.start, one.stop), lens) for one in spans]
        total = _period(None, label(spans, lens.gm), steps(timeline, spans[0].start, spans[-1].stop), lens)
        return Stats(campaign.name, total, tuple(each))

    return view_of(campaign).read(read)


def _period(session: int | None, title: str, played: Iterable[Step], lens: Lens) -> Period:
    counts: dict[str | None, Counts] = defaultdict(lambda: defaultdict(int))
    names: dict[str, str] = {}
    curve: list[int] = []
    for action, before, after in played:
        names |= {pc.id: lens.name(pc.id, after) for pc in after.party}
        if after.fear != before.fear:
            curve += [after.fear] if curve else [before.fear, after.fear]
        for event in action.events:
            _count(event, counts)
    turns = sum(counts[id]["turns"] for id in names)
    pcs = tuple(_pc(name, counts[id], turns, lens.gm) for id, name in names.items())
    fear = counts["gm"]
    return Period(session, title, pcs, int(fear["earned"]), int(fear["spent"]), int(fear["lost"]), tuple(curve))


def _count(event: e.Event, counts: dict[str | None, Counts]) -> None:
    match event:
        case e.DualityRolled(reaction=False):
            own = counts[event.who]
            counts[event.partner]["turns"] += 1
            for key in ("turns", "rolls", str(event.side), f"success {event.success}"):
                own[key] += 1
            for side, odds in zip(("hope", "fear", "crit"), chances_of_sides(event.sides), strict=True):
                own[f"expected {side}"] += float(odds)
            if (chance := chance_of_success(event)) is not None:
                own["with odds"] += 1
                own["won with odds"] += bool(event.success)
                own["expected"] += float(chance)
        case e.TrackChanged(who, "hope", amount, cause, lost) if cause not in ("start", "set", "lost", "scar"):
            counts[who]["earned" if amount > 0 else "spent"] += abs(amount)
            counts[who]["lost"] += lost * (cause in ("roll with Hope", "critical", "gained", "prepare"))
        case e.TrackChanged(who, "hp", amount, cause) if amount > 0 and cause != "set":
            counts[who]["hp"] += amount
        case e.DamageTaken():
            counts[event.source]["dealt"] += event.amount or 0
            counts[event.who]["taken"] += event.dealt or 0
        case e.FearGained(amount, _, lost):
            counts["gm"]["earned"] += amount
            counts["gm"]["lost"] += lost
        case e.FearSpent(amount):
            counts["gm"]["spent"] += amount


def _pc(name: str, own: Counts, turns: float, gm: bool) -> PcStats:
    def count(key: str) -> int:
        return int(own[key])

    odds: tuple[int | None, int | None, float | None] = (None, None, None)
    if gm:
        odds = (count("with odds"), count("won with odds"), round(own["expected"], 2))
    return PcStats(
        name, count("rolls"), count("hope"), count("fear"), count("crit"),
        round(own["expected hope"], 2), round(own["expected fear"], 2), round(own["expected crit"], 2),
        count("success True"), count("success False"), *odds, count("earned"), count("spent"), count("lost"),
        count("dealt"), count("taken"), count("hp"), round(own["turns"] / turns, 3) if turns else 0.0,
    )  # fmt: skip
