"""CSV: stat blocks, or a party sheet, which is known by its Evasion column."""

import csv
import io
import re
from collections.abc import Iterator
from functools import partial
from itertools import islice

from dh_events.importers import fields
from dh_events.importers.fields import Raw, Unreadable
from dh_events.importers.found import Found

_FEATURE_COLUMN = re.compile(r"feat(?:ure)?([0-9]{1,3})(name|text|description)")
_EXPERIENCE_COLUMN = re.compile(r"(experience|exp)[0-9]")
_TITLE_ROWS = 30


def read(text: str) -> Iterator[Found]:
    try:
        for separator in ",;\t|":
            rows = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
            header = next((row for row in islice(rows, _TITLE_ROWS) if _is_header(row)), None)
            if header:
                keys = [fields.bare_key(cell) for cell in header]
                for row in rows:
                    if _is_entry(row):
                        yield Found(f"line {rows.line_num}", partial(_row, keys, row), "evasion" in keys)
                return
    except csv.Error as error:
        raise Unreadable("", f"it is not valid CSV ({error})") from None


def _is_header(row: list[str]) -> bool:
    known = {fields.FIELDS.get(fields.bare_key(cell)) for cell in row}
    return "name" in known and bool(known & {"difficulty", "evasion", "hp"})


def _is_entry(row: list[str]) -> bool:
    """Not blank, a rule or fence of Markdown, the header again, or a spreadsheet's totals."""
    return any(cell.strip(" -:`") for cell in row) and not _is_header(row) and fields.bare_key(row[0]) != "total"


def _row(keys: list[str], row: list[str], warn: list[str]) -> Raw:
    if any(cell.strip() for cell in row[len(keys) :]):
        raise Unreadable("the row", "has more cells than the header, so a separator in its text needs quotes")
    if sum(bool(cell.strip()) for cell in row) == 1 and len(keys) > 2:
        raise Unreadable("the row", f"holds only {fields.shown(''.join(row))}")
    raw: dict[str, object] = {}
    features: dict[int, dict[str, str]] = {}
    experiences = []
    for key, cell in zip(keys, row, strict=False):
        if column := _FEATURE_COLUMN.fullmatch(key):
            features.setdefault(int(column[1]), {})[column[2]] = cell
        elif _EXPERIENCE_COLUMN.fullmatch(key):
            experiences.append(cell)
        elif key in fields.FIELDS and raw.setdefault(key, cell) != cell:
            raise Unreadable(key, "has two columns, which differ")
    # The GM Dashboard, known by these columns, writes a bonus of +0 as a blank.
    if {"hpmax", "thresholdmajor", "atk"} <= set(keys) and not str(raw.get("atk", "")).strip() and raw.get("damage"):
        raw["atk"] = "+0"
    listed = {"feats": [one for _, one in sorted(features.items()) if any(one.values())], "xp": experiences}
    return raw | {key: value for key, value in listed.items() if value}
