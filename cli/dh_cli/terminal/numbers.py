"""Stats, for the terminal and for spreadsheets."""

from collections.abc import Iterator, Sequence

from dh_cli.terminal.text import columns, paint
from dh_cli.wording.stats import against_odds, fear_summary
from dh_projections.numbers.stats import PcStats, SessionStats, Stats


def stats(view: Stats) -> Iterator[str]:
    """The party's rolls, Hope and damage in all, and then each session in brief."""
    total = view.total
    yield paint(f"{view.campaign} · {total.title}", "bold")
    if not total.pcs:
        yield "No PCs yet."
        return
    yield ""
    yield from _rolls(total.pcs)
    yield paint("In brackets: what fair dice would give.", "dim")
    yield ""
    yield from _hope_and_damage(total.pcs)
    yield ""
    yield fear_summary(total)
    if len(view.sessions) > 1:
        yield ""
        yield from _sessions(view.sessions)


def _rolls(pcs: Sequence[PcStats]) -> Iterator[str]:
    odds_head = "Won at known odds" if any(pc.with_odds for pc in pcs) else ""
    rows = [
        [
            pc.name,
            str(pc.rolls),
            f"{pc.with_hope} ({pc.expected_hope:.1f})",
            f"{pc.with_fear} ({pc.expected_fear:.1f})",
            f"{pc.criticals} ({pc.expected_criticals:.1f})",
            f"{pc.successes}–{pc.failures}",
            against_odds(pc),
        ]
        for pc in pcs
    ]
    return _named_rows(["Rolls", "With Hope", "With Fear", "Criticals", "Won–lost", odds_head], rows)


def _hope_and_damage(pcs: Sequence[PcStats]) -> Iterator[str]:
    rows = [
        [
            pc.name,
            str(pc.hope_earned),
            str(pc.hope_spent),
            str(pc.damage_dealt),
            str(pc.damage_taken),
            f"{pc.spotlight_share:.0%}",
        ]
        for pc in pcs
    ]
    return _named_rows(["Hope earned", "Hope spent", "Damage dealt", "Damage taken", "Spotlight"], rows)


def _sessions(sessions: Sequence[SessionStats]) -> Iterator[str]:
    rows = []
    for session in sessions:
        rolls = sum(pc.rolls for pc in session.pcs)
        rows.append([session.title, str(rolls), str(session.fear_earned), str(session.fear_spent)])
    return _named_rows(["Rolls", "Fear earned", "Fear spent"], rows)


def _named_rows(heads: list[str], rows: list[list[str]]) -> Iterator[str]:
    """Rows that each hold a name, and then a number under each head."""
    return columns([["", *heads], *rows], right=range(1, len(heads) + 1), header=True)
