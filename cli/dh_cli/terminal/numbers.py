"""Stats, for the terminal and for spreadsheets."""

import csv
import io
from collections.abc import Iterator

import attrs

from dh_cli.terminal.text import columns, paint
from dh_projections.numbers.stats import PcStats, Period, Stats


def against_odds(pc: PcStats) -> str:
    return f"{pc.successes_with_odds} of {pc.with_odds} ({pc.expected_successes:.1f})" if pc.with_odds else ""


def fear_summary(period: Period) -> str:
    return f"Fear: {period.fear_earned} earned, {period.fear_spent} spent, {period.fear_lost_at_cap} lost at the cap."


def stats(view: Stats) -> Iterator[str]:
    total = view.total
    yield paint(f"{view.campaign} · {total.title}", "bold")
    if not total.pcs:
        yield "No PCs yet."
        return
    odds = any(pc.with_odds for pc in total.pcs)
    rolls = [
        [
            pc.name, str(pc.rolls), f"{pc.with_hope} ({pc.expected_hope:.1f})",
            f"{pc.with_fear} ({pc.expected_fear:.1f})",
            f"{pc.criticals} ({pc.expected_criticals:.1f})", f"{pc.successes}–{pc.failures}", against_odds(pc),
        ]
        for pc in total.pcs
    ]  # fmt: skip
    heads = ["", "Rolls", "With Hope", "With Fear", "Criticals", "Won–lost", "Won at known odds" * odds]
    yield from (
        "",
        *columns([heads, *rolls], range(1, 7), header=True),
        paint("In brackets: what fair dice would give.", "dim"),
    )
    rest = [
        [
            pc.name,
            *map(str, (pc.hope_earned, pc.hope_spent, pc.damage_dealt, pc.damage_taken)),
            f"{pc.spotlight_share:.0%}",
        ]
        for pc in total.pcs
    ]
    heads = ["", "Hope earned", "Hope spent", "Damage dealt", "Damage taken", "Spotlight"]
    yield from ("", *columns([heads, *rest], range(1, 6), header=True), "", fear_summary(total))
    if len(view.sessions) > 1:
        rows = [
            [one.title, *map(str, (sum(pc.rolls for pc in one.pcs), one.fear_earned, one.fear_spent))]
            for one in view.sessions
        ]
        yield from ("", *columns([["", "Rolls", "Fear earned", "Fear spent"], *rows], [1, 2, 3], header=True))


def spreadsheet(view: Stats) -> str:
    file = io.StringIO()
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(["session", *(field.name for field in attrs.fields(PcStats))])
    for period in (*view.sessions, view.total):
        for pc in period.pcs:
            name, *numbers = attrs.astuple(pc)
            # A spreadsheet would run a cell that starts like a formula.
            name = "'" * name.lstrip().startswith(tuple("=+-@")) + name
            writer.writerow(["all" if period.session is None else period.session, name, *numbers])
    return file.getvalue()
