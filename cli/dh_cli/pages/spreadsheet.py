"""Stats as a spreadsheet."""

import csv
import io

import attrs

from dh_projections.numbers.stats import PcStats, Stats

_FORMULA_STARTS = ("=", "+", "-", "@")


def spreadsheet(view: Stats) -> str:
    """The stats as CSV, with a row for each PC in each session and in all."""
    file = io.StringIO()
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(["session", *(field.name for field in attrs.fields(PcStats))])
    for period in (*view.sessions, view.total):
        session = "all" if period.session is None else period.session
        for pc in period.pcs:
            name, *numbers = attrs.astuple(pc)
            writer.writerow([session, _never_a_formula(name), *numbers])
    return file.getvalue()


def _never_a_formula(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if cell.lstrip().startswith(_FORMULA_STARTS) else cell
