"""How release 1.0 read each of these lines. Never regenerate the file: it proves that lines keep their meaning."""

import json
from pathlib import Path

import pytest

from dh_events.application.values import comparisons_of

FILE = Path(__file__).with_name("readings-1.0.jsonl")


def pinned():
    """A row with a `script` sets up the table for the rows below it."""
    tables = []
    for row in map(json.loads, FILE.read_text(encoding="utf-8").splitlines()):
        if "script" in row:
            tables.append(pytest.param(row["script"], readings := {}, id=row["table"]))
        else:
            readings[row.pop("line")] = row
    return tables


def as_first_stored(plain):
    """An intent without what is now read from its text as well, which the first release left to the table."""
    if isinstance(plain, dict):
        return {
            key: as_first_stored(value) for key, value in plain.items() if key not in ("clauses", "unread", "items")
        }
    return [as_first_stored(value) for value in plain] if isinstance(plain, list) else plain


def reading(receipt):
    record = comparisons_of(receipt)[0].record
    if record.said:
        flags = {flag: getattr(record.said, flag) for flag in ("story", "secret", "force", "on")}
        return {"intent": record.said.intent, **{flag: value for flag, value in flags.items() if value}}
    aimed = {*record.targets, record.number}
    parts = [part for revision in record.revisions for part in (revision, *revision.follow_ups)]
    intents = [part.said.intent for part in parts if part.number in aimed]
    return {"correction": record.verb, "targets": record.targets, "intents": intents}


@pytest.mark.parametrize(("script", "readings"), pinned())
def test_a_line_means_what_it_did_in_the_first_release(empty, script, readings):
    empty.campaign.run(script)

    for line, expected in readings.items():
        assert as_first_stored(json.loads(json.dumps(reading(empty.campaign.do(line, preview=True))))) == expected, line
