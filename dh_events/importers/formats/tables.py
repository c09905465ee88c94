"""CSV: stat blocks, or a party sheet, which is known by its Evasion column."""

import csv
import io
import re
from collections.abc import Iterator
from functools import partial
from itertools import islice

from dh_events.importers import fields, values
from dh_events.importers.candidate import Candidate, Raw, Unreadable

_SEPARATORS = ",;\t|"
# How far down a spreadsheet's header may be, under its titles.
_MOST_TITLE_ROWS = 30
_FEATURE_COLUMN = re.compile(r"feat(?:ure)?(?P<number>[0-9]{1,3})(?P<part>name|text|description)")
_EXPERIENCE_COLUMN = re.compile(r"(experience|exp)[0-9]")
_GM_DASHBOARD_COLUMNS = {"hpmax", "thresholdmajor", "atk"}


def read(text: str) -> Iterator[Candidate]:
    """The rows of a table, with the first separator that gives it a header."""
    try:
        for separator in _SEPARATORS:
            rows = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
            header = next((row for row in islice(rows, _MOST_TITLE_ROWS) if _is_header(row)), None)
            if header is None:
                continue
            keys = [fields.bare_key(cell) for cell in header]
            for row in rows:
                if _is_entry(row):
                    yield Candidate(f"line {rows.line_num}", partial(_entry, keys, row), is_pc="evasion" in keys)
            return
    except csv.Error as error:
        raise Unreadable("it", f"is not valid CSV ({error})") from None


def _is_header(row: list[str]) -> bool:
    present = {fields.field_for(cell) for cell in row}
    return "name" in present and any(field in present for field in ("difficulty", "evasion", "hp"))


def _is_entry(row: list[str]) -> bool:
    """Whether a row is not blank, a rule or fence of Markdown, the header again, or a spreadsheet's totals."""
    has_content = any(cell.strip(" -:`") for cell in row)
    return has_content and not _is_header(row) and fields.bare_key(row[0]) != "total"


def _entry(keys: list[str], row: list[str], warnings: list[str]) -> Raw:
    _check_cells(keys, row)
    raw: dict[str, object] = {}
    features_by_number: dict[int, dict[str, str]] = {}
    experiences = []
    for key, cell in zip(keys, row, strict=False):
        column = _FEATURE_COLUMN.fullmatch(key)
        if column:
            features_by_number.setdefault(int(column["number"]), {})[column["part"]] = cell
        elif _EXPERIENCE_COLUMN.fullmatch(key):
            experiences.append(cell)
        elif fields.field_for(key):
            if key in raw and raw[key] != cell:
                raise Unreadable(key, "has two columns, which differ")
            raw[key] = cell

    # The GM Dashboard writes a bonus of +0 as a blank.
    if _GM_DASHBOARD_COLUMNS.issubset(keys) and raw.get("damage") and not str(raw.get("atk", "")).strip():
        raw["atk"] = "+0"
    features = [feature for _, feature in sorted(features_by_number.items()) if any(feature.values())]
    if features:
        raw["feats"] = features
    if experiences:
        raw["xp"] = experiences
    return raw


def _check_cells(keys: list[str], row: list[str]) -> None:
    if any(cell.strip() for cell in row[len(keys) :]):
        raise Unreadable("the row", "has more cells than the header, so a separator in its text needs quotes")
    filled = [cell for cell in row if cell.strip()]
    if len(filled) == 1 and len(keys) > 2:
        raise Unreadable("the row", f"holds only {values.shown(filled[0])}")
