"""Judges what the reader makes of typed lines: `python -m tests.speech.judge FILE...`.

A case is `[BEFORE |||] SAID ||| MEANS`. BEFORE and MEANS are exact lines, with `;;` between several. A MEANS of STORY
must be kept as it was typed, and one of ASK must change nothing. Each case starts from `table.dh`, unless its file is a
night, whose name starts with `night`. There, `= LINE` sets the table up, and play goes on with what each line meant.
A night that starts with `<` needs the SRD, whose folder is in $DH_SRD.

    right      the table, the rolls, the damage and the story are as meant, and nothing is unsorted
    unsorted   kept for a look, with none of it applied or a right part
    missed     not flagged, though some of it was not applied
    misread    anything else
"""

import os
import re
import sys
import tempfile
from collections import Counter
from contextlib import suppress
from functools import cache
from itertools import combinations
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from dh_cli.main import run
from dh_events import Campaign, CampaignError, events
from dh_events.application.campaign import view_of
from dh_events.application.dispatch import take_in
from dh_events.application.entry import Sender
from dh_events.application.incoming import Manner, incoming
from dh_events.application.sources import Sources
from dh_projections import to_json
from dh_projections.lens import lens_for
from dh_projections.table.state import state_of

HERE = Path(__file__).parent
TABLE = (HERE / "table.dh").read_text(encoding="utf-8")
VERDICTS = ("right", "unsorted", "missed", "misread")
_GM = Sender(sources=Sources(dice=lambda sides: 2))
_WORDING = ("number", "id", "unsorted", "threads", "scene", "title", "holder", "fighting", "move_cost", "name")


class Judgement(NamedTuple):
    verdict: str
    case: str
    read_as: str
    is_offered: bool = False


def cases_in(path):
    lines = Path(path).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line.strip() and not line.startswith("#")]


@cache
def start(script=TABLE, *, with_the_srd=False):
    with tempfile.TemporaryDirectory() as folder, patch.dict("os.environ", DHLOG_BACKUPS=folder):
        campaign = Campaign.create(Path(folder, "start.dhlog"), "Speech")
        if with_the_srd:
            with patch("sys.stdout"):
                assert run(["--log", str(campaign.path), "import", os.environ["DH_SRD"]]) == 0
        campaign.run(script)
        return view_of(campaign).read(lambda timeline: timeline.branch())


def after(timeline, lines):
    branch = timeline.branch()
    for line in lines:
        take_in(branch, incoming(line), _GM)
    return branch


def lines_in(text):
    return [line.strip() for line in text.split(";;") if line.strip() not in ("", "STORY", "ASK")]


def _figures(value, key=""):
    """A view without what is only wording. Of items and countdowns, that is their names."""
    if key == "items":
        return sum(value.values())
    if key == "countdowns":
        return sorted(one["value"] for one in value.values())
    if isinstance(value, dict):
        return {key.casefold(): _figures(item, key) for key, item in value.items() if key not in _WORDING}
    return [_figures(item) for item in value] if isinstance(value, list) else value


def _dice_and_damage(timeline):
    for event in (event for action in timeline.between() for event in action.events):
        who = timeline.head.name_of(getattr(event, "who", None) or "")
        if isinstance(event, events.DualityRolled):
            yield who, event.side, None if event.side == "crit" else event.total, event.success, event.reaction
        elif isinstance(event, events.D20Rolled):
            yield who, None if event.critical else event.total
        elif isinstance(event, events.DamageTaken):
            yield who, "damage", event.amount


def outcome(timeline):
    return _figures(to_json(state_of(timeline.head, 0, lens_for("gm")))), sorted(_dice_and_damage(timeline), key=repr)


def _words(text):
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))


def _keeps_the_story(said, meaning, receipt):
    """All that was meant as story is there, and each clause that is there was typed just so."""
    told = [
        record.line.partition(": ")[2] for record in receipt.records if not record.line.startswith(("loot", "unsorted"))
    ]
    meant = [said] if meaning == "STORY" and receipt.outcome == "story" else []
    meant += [
        line.partition(": ")[2] for line in lines_in(meaning) if line.startswith(("roll", "attack", "mark", "use"))
    ]
    clauses = (clause for story in told for clause in re.split(r"[,.!?] ", story))
    is_as_typed = all(_words(clause) in _words(said) for clause in clauses)
    return is_as_typed and all(_words(story) in _words(" ".join(told)) for story in meant)


def _parts(timeline, means):
    for part in (part for size in range(len(means)) for part in combinations(means, size)):
        with suppress(CampaignError):
            yield outcome(after(timeline, part))


def judge(case, timeline=None):
    *before, said, meaning = (part.strip() for part in case.split("|||"))
    timeline = after(timeline or start(), lines_in("".join(before)))
    expected, played = outcome(after(timeline, lines_in(meaning))), timeline.branch()
    receipt = take_in(played, incoming(said, Manner.KEPT), _GM)
    found, read_as = outcome(played), " ;; ".join(record.line for record in receipt.records)
    if found == expected and (meaning == "ASK" or not receipt.unsorted):
        return Judgement("right" if _keeps_the_story(said, meaning, receipt) else "misread", case, read_as)
    if found != expected and found not in _parts(timeline, lines_in(meaning)):
        return Judgement("misread", case, read_as)
    if not receipt.unsorted:
        return Judgement("missed", case, read_as)
    is_offered = found == expected
    for reading in receipt.unsorted.readings:
        with suppress(CampaignError):
            is_offered |= outcome(after(played, [reading.line])) == expected
    return Judgement("unsorted", case, receipt.unsorted.question, is_offered)


def judge_file(path):
    cases = cases_in(path)
    if not Path(path).name.startswith("night"):
        yield from map(judge, cases)
        return
    timeline = start("", with_the_srd=cases[0].startswith("<"))
    for case in cases:
        if "|||" in case:
            yield judge(case, timeline)
        if not case.startswith("<"):
            timeline = after(timeline, lines_in(case.removeprefix("=").rpartition("|||")[2]))


if __name__ == "__main__":
    judged = [one for name in sys.argv[1:] for one in judge_file(name)]
    for one in judged:
        if one.verdict != "right":
            print(f"{one.verdict}: {one.case}\n    {one.read_as}")
    counts = Counter(one.verdict for one in judged)
    print(", ".join(f"{counts[verdict]} {verdict}" for verdict in VERDICTS), end="; ")
    print(f"the right reading is offered for {sum(one.is_offered for one in judged)} of the unsorted")
