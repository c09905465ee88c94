"""A new campaign from any point of another."""

from itertools import groupby
from pathlib import Path

from dh_events.application.campaign import Campaign, scribe_of, view_of
from dh_events.application.entry import take
from dh_events.application.scribe import new_header
from dh_events.grammar.words import split
from dh_events.history.records import Standing, StoredRecord
from dh_events.history.timeline import Timeline
from dh_events.store import log

# Few enough that an `undo` of them stays within `limits.WORDS_IN_A_LINE`.
_RANGES_IN_A_LINE = 200


def fork(campaign: Campaign, path: Path, name: str, at: int | None = None, as_seen: bool = False) -> Campaign:
    """A new campaign whose table is that of `state --at`. Actions keep their numbers, and later renames stay behind."""

    def records_to_copy(timeline: Timeline) -> list[StoredRecord]:
        timeline.need(1)
        if at:
            timeline.record(at)  # Refuses a number that the log does not have.
        if at is None or as_seen:
            return timeline.records[:at]
        return _as_corrected(timeline, at)

    header = new_header(name, scribe_of(campaign).log.header.switches)
    log.create(path, header, view_of(campaign).read(records_to_copy), like=campaign.path)
    return Campaign.open(path)


def _as_corrected(timeline: Timeline, at: int) -> list[StoredRecord]:
    """The records up to `at`, and on to the last that corrected those actions. The play in between is struck."""
    index = timeline.index_after(at)
    last_place = timeline.order[index - 1] if index else ()
    last_needed = at
    for record in timeline.records_after(at):
        if any(revision.place <= last_place for revision in record.revisions):
            last_needed = record.number

    forked = timeline.until(last_needed)
    to_strike = {
        action.number for action in forked.between() if action.place > last_place and action.status != Standing.STRUCK
    }
    ranges = _ranges(forked, to_strike)
    while ranges:
        latest = " ".join(ranges[-_RANGES_IN_A_LINE:])
        take(forked, split(f"undo {latest} --drop all: forked at #{at}"))
        del ranges[-_RANGES_IN_A_LINE:]
    return forked.records


def _ranges(timeline: Timeline, to_strike: set[int]) -> list[str]:
    """The fewest ranges, such as `4-9`, that cover these actions and nothing that stays."""
    # A range also strikes the follow-ups numbered within it, so those of actions that stay break it up.
    staying_follow_ups = [number for number, host in timeline.hosts.items() if host not in to_strike]
    numbers = sorted([*timeline.actions, *staying_follow_ups])
    runs = [list(run) for struck, run in groupby(numbers, key=lambda number: number in to_strike) if struck]
    return [f"{run[0]}-{run[-1]}" for run in runs]
