"""Salvages a damaged log into a new file, and says what is missing."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from dh_events import diagnostics
from dh_events.campaign import new_header, take
from dh_events.errors import CampaignError, LogError, failure
from dh_events.language.words import split
from dh_events.records import Entry
from dh_events.rules.switches import DEFAULTS
from dh_events.state import Table
from dh_events.store import codec, frames, log
from dh_events.timeline.deciding import decided
from dh_events.timeline.timeline import Timeline
from dh_events.upkeep.export import line_of
from dh_events.verbs.story import Note


class Repaired(NamedTuple):
    """`lost` and `unfit` are numbers that are now notes. `trailing_bytes` held an unknown number of lines."""

    records: int
    header_lost: bool
    lost: list[int]
    unfit: list[int]
    trailing_bytes: int


def repair(path: Path, into: Path) -> Repaired:
    """Every line keeps its number, so amending the note in place of a lost one puts right the play that followed."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise failure("read", path, error) from None
    header, entries, end = None, dict[int, Entry](), 0
    for offset, payload in frames.salvage(data):
        with suppress(*codec.UNREADABLE):
            if found := log.read_header(payload) if offset == 0 else None:
                header = found
            else:
                entries |= {plain["n"]: codec.entry_from_plain(plain) for plain in codec.unpack_commit(payload)}
            end = offset + frames.HEAD + len(payload)
    if (header is None and not entries) or max(entries, default=0) > len(data):
        raise LogError("not_a_log", f"{path} holds nothing of a dh-events campaign.", "Check the path.")

    fresh = new_header(header.name if header else path.stem[:80], header.switches if header else DEFAULTS)
    timeline, lost, unfit = Timeline(Table(dict(fresh.switches))), list[int](), list[int]()
    for number in range(1, max(entries, default=0) + 1):
        diagnostics.progress("Salvaging", number, len(entries))
        entry = entries.get(number)
        if entry is None:
            lost.append(number)
            take(timeline, split("note secret: this line was lost when the log was damaged"), Note("lost"))
        elif not lost:
            timeline.add(entry)
        elif not _decide_again(timeline, entry):
            unfit.append(number)
            take(
                timeline, split(f"note secret: this line needed one that was lost: {entry.line[:9_000]}"), Note("lost")
            )
    log.create(into, fresh, timeline.entries, like=path)
    return Repaired(timeline.last, header is None, lost, unfit, len(data) - end)


def _decide_again(timeline: Timeline, entry: Entry) -> bool:
    """Stored events that follow a gap may spend what was never gained. Whatever no longer fits is kept."""
    if entry.kind == "play":
        draft = decided(timeline, timeline.head, entry.revisions[0], timeline.action)
        kept = tuple(objection.key for objection in draft.objections)
        action = entry.revisions[0]._replace(events=tuple(draft.events), status="kept" if kept else "live", kept=kept)
        timeline.add(entry._replace(revisions=(action,)), draft.table)
        return True
    try:
        line = split(line_of(entry))
        step = {"undo": timeline.next_undo, "redo": timeline.next_redo}.get(entry.kind)
        if step and getattr(step(), "number", None) != entry.targets[0]:
            # With a line lost, a bare step would land on another.
            line = split(f"{entry.kind} {entry.targets[0]}")
        line.keep += ["all"] * ("all" not in line.drop)
        # With its own action lost, a follow-up must not settle on an older one.
        line.on = entry.targets[0] if entry.kind == "follow-up" else line.on
        take(timeline, line)
    except CampaignError:
        return False
    made = timeline.entries[-1]
    timeline.entries[-1] = made._replace(utc_ms=entry.utc_ms, offset_minutes=entry.offset_minutes, seat=entry.seat)
    return True
