"""Judges files of sentences: `python -m tests.speech.cases FILE...`.

Each case is one line, `[BEFORE |||] SAID ||| MEANS`, and starts from `table.dh`. BEFORE and MEANS are exact lines, with
`;;` between several. A MEANS of ASK must be refused. A case is misread if it is accepted and the table then differs.
"""

import shutil
import sys
import tempfile
from collections import Counter
from functools import cache
from pathlib import Path
from unittest.mock import patch

from dh_events import Campaign, CampaignError
from dh_projections import state, to_json

HERE = Path(__file__).parent
TABLE = (HERE / "table.dh").read_text(encoding="utf-8")
_FOLDER = tempfile.TemporaryDirectory()


def cases_in(path):
    lines = Path(path).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line.strip() and not line.startswith("#")]


@cache
def _start():
    path = Path(_FOLDER.name, "start.dhlog")
    Campaign.create(path, "Speech").run(TABLE)
    return path


def _lines(text):
    return [line.strip() for line in text.split(";;") if line.strip()]


def _unnumbered(value):
    if isinstance(value, dict):
        return {key: _unnumbered(item) for key, item in value.items() if key not in ("number", "id")}
    return [_unnumbered(item) for item in value] if isinstance(value, list) else value


def _played(lines):
    # Each copy would otherwise look through the backups of all the copies before it.
    with tempfile.TemporaryDirectory() as folder, patch.dict("os.environ", DHLOG_BACKUPS=folder):
        campaign = Campaign.open(shutil.copy(_start(), folder), dice=lambda sides: 2)
        receipts = campaign.run(lines)
        return _unnumbered(to_json(state(campaign))), receipts[-1]


def judge(case):
    """Right, asked, refused or misread, and what the sentence came to."""
    *before, said, means = (part.strip() for part in case.split("|||"))
    before = _lines("".join(before))
    expected = None if means == "ASK" else _played(before + _lines(means))[0]
    try:
        found, receipt = _played([*before, said])
    except CampaignError as error:
        assert error.line_number == len(before) + 1, case
        return "asked" if expected is None else "refused", error.message
    return "right" if found == expected else "misread", " ;; ".join(record.line for record in receipt.records)


if __name__ == "__main__":
    for name in sys.argv[1:]:
        verdicts = Counter()
        for case in cases_in(name):
            verdict, reading = judge(case)
            verdicts[verdict] += 1
            if verdict in ("refused", "misread"):
                print(f"{verdict}: {case}\n    {reading}")
        print(f"{name}:", ", ".join(f"{verdicts[kind]} {kind}" for kind in ("right", "asked", "refused", "misread")))
