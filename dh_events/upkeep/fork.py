"""A new campaign from any point of another."""

from itertools import groupby
from pathlib import Path

from dh_events.application.campaign import Campaign, scribe_of, view_of
from dh_events.application.entering import take
from dh_events.application.scribe import new_header
from dh_events.history.records import StoredRecord
from dh_events.history.timeline import Timeline
from dh_events.language.words import split
from dh_events.store import log


def fork(campaign: Campaign, path: Path, name: str, at: int | None = None, as_seen: bool = False) -> Campaign:
    """Its numbers are those of `state --at`, and its actions keep theirs. Later renames stay behind."""

    def read(timeline: Timeline) -> list[StoredRecord]:
        timeline.need(1)
        if at:
            timeline.record(at)
        return timeline.records[:at] if at is None or as_seen else _as_corrected(timeline, at)

    header = new_header(name, scribe_of(campaign).log.header.switches)
    log.create(path, header, view_of(campaign).read(read), like=campaign.path)
    return Campaign.open(path)


def _as_corrected(timeline: Timeline, at: int) -> list[StoredRecord]:
    """Later records that corrected the earlier actions come too, and the play in between them is struck."""
    index = timeline.index_after(at)
    edge = timeline.order[index - 1] if index else ()
    reach_back = [
        record.number for record in timeline.records[at:] if any(one.place <= edge for one in record.revisions)
    ]
    forked = Timeline(timeline.base, 1, timeline.records[: max(reach_back, default=at)])
    later = [action.number for action in forked.between() if action.place > edge and action.status != "struck"]
    wanted = set(later)
    runs = [list(run) for struck, run in groupby(sorted(forked.actions), wanted.__contains__) if struck]
    # A range also strikes the follow-ups numbered within it, so those of actions that stay break it up.
    spared = {number for number, host in forked.hosts.items() if host not in wanted}
    ranges = [
        f"{part[0]}-{part[-1]}"
        for run in runs
        for stays, numbers in groupby(range(run[0], run[-1] + 1), spared.__contains__)
        if not stays and (part := [number for number in numbers if number in wanted])
    ]
    for stop in range(len(ranges), 0, -200):
        take(forked, split(f"undo {' '.join(ranges[max(stop - 200, 0) : stop])} --drop all: forked at #{at}"))
    return forked.records
