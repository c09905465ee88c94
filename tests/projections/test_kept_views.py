"""Every view of the whole campaign is the same with what it has kept as without."""

import shutil
from pathlib import Path

import pytest

from dh_cli.pages.journal import journal
from dh_events import Campaign
from dh_events.application.campaign import view_of
from dh_projections import by_session, history, ledger, memory, preparation, rulings, stats
from dh_projections.story.own_notes import own_notes
from dh_projections.story.so_far import story_so_far
from tests.bench import campaigns

STORY = (
    "insert after 30 foe add Lurker hp 9 difficulty 9 attack +1 secret",
    "insert after 31 note: the Lurker watches Reeve Maud",
    "insert after 40 thread: who rang the bell?",
    "insert after 300 npc Maud: a reeve",
    "insert after 320 note prep: the bridge is out",
    "insert after 700 ruling: fire spreads",
    "insert after 720 spend 12 fear force",
)
LATER = {
    "a line": ["roll isra 9 fear force: the bridge is out", "session start", "note: the bridge is out"],
    "a reveal": ["reveal lurker"],
    "a new name": ["rename isra Islay"],
    "an old line struck": ["undo 1502 --keep all"],
    "an old line made secret": ["retell 1504 secret"],
    "a correction taken back": ["undo"],
}


def every_view(campaign):
    views = [preparation(campaign), story_so_far(campaign), rulings(campaign), own_notes(view_of(campaign), "2.0")]
    for audience in ("gm", "players"):
        views += [
            memory(campaign, "e", audience=audience),
            stats(campaign, audience=audience),
            history(campaign, "all", audience=audience),
            history(campaign, creature="odo", scene="new", audience=audience),
            ledger(campaign, "fear", audience=audience),
            ledger(campaign, "odo", "hope", audience=audience),
            journal(campaign, audience, "md"),
        ]
    return views


def afresh(campaign, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(by_session, "SHORT", 10**9)
        return every_view(Campaign.open(campaign.path))


@pytest.fixture
def long(tmp_path):
    campaigns.generate(tmp_path / "long.dhlog", 1_500)
    campaign = Campaign.open(tmp_path / "long.dhlog")
    for line in STORY:
        head, colon, story = line.partition(":")
        number = int(head.split()[2])
        action = next(one.number for one in campaign.actions() if one.number >= number)
        campaign.do(f"{head.replace(str(number), str(action), 1)}{colon}{story}", keep="all")
    campaign.do("note secret: mine", by="odo")
    every_view(campaign)
    return campaign


def test_they_agree_after_each_kind_of_change(long, monkeypatch):
    assert len(list(Path(f"{long.path}.views").iterdir())) > 10

    for change, lines in LATER.items():
        for line in lines:
            long.do(line)
        assert every_view(Campaign.open(long.path)) == afresh(long, monkeypatch), change


def test_what_was_kept_is_used_and_what_is_damaged_or_anothers_is_not(long, monkeypatch, tmp_path):
    expected, folder = stats(long), Path(f"{long.path}.views")
    worked_out = []
    with monkeypatch.context() as patched:
        real = by_session._worked_out
        patched.setattr(by_session, "_worked_out", lambda *given: worked_out.append(given[1].number) or real(*given))
        assert stats(long) == expected
    assert 1 not in worked_out

    campaigns.generate(tmp_path / "other.dhlog", 1_100)
    other = Campaign.open(tmp_path / "other.dhlog")
    alone = stats(other)
    shutil.copytree(folder, f"{other.path}.views", dirs_exist_ok=True)
    (folder / "stats-players").write_bytes((folder / "stats-players").read_bytes()[:-9])

    assert (stats(long), stats(other)) == (expected, alone)
