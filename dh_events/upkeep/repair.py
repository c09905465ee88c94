"""Salvages a damaged log into a new file, and says what is missing."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from dh_events import diagnostics
from dh_events.application.entering import take
from dh_events.application.scribe import new_header
from dh_events.errors import CampaignError, LogError, failure
from dh_events.history.deciding import decided
from dh_events.history.records import Standing, StoredRecord
from dh_events.history.timeline import Timeline
from dh_events.language.words import split
from dh_events.rules.switches import DEFAULTS
from dh_events.state import Table
from dh_events.store import codec, frames, log
from dh_events.upkeep.export import line_of
from dh_events.verbs.story.notes import Note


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
    header, records, end = None, dict[int, StoredRecord](), 0
    for offset, payload in frames.salvage(data):
        with suppress(*codec.UNREADABLE):
            if found := log.read_header(payload) if offset == 0 else None:
                header = found
            else:
                records |= {plain["n"]: codec.record_from_plain(plain) for plain in codec.unpack_commit(payload)}
            end = offset + frames.HEAD + len(payload)
    if (header is None and not records) or max(records, default=0) > len(data):
        raise LogError("not_a_log", f"{path} holds nothing of a dh-events campaign.", "Check the path.")

    fresh = new_header(header.name if header else path.stem[:80], header.switches if header else DEFAULTS)
    timeline, lost, unfit = Timeline(Table(dict(fresh.switches))), list[int](), list[int]()
    for number in range(1, max(records, default=0) + 1):
        diagnostics.progress("Salvaging", number, len(records))
        record = records.get(number)
        if record is None:
            lost.append(number)
            take(timeline, split("note secret: this line was lost when the log was damaged"), Note("lost"))
        elif not lost:
            timeline.add(record)
        elif not _decide_again(timeline, record):
            unfit.append(number)
            take(
                timeline, split(f"note secret: this line needed one that was lost: {record.line[:9_000]}"), Note("lost")
            )
    log.create(into, fresh, timeline.records, like=path)
    return Repaired(timeline.last, header is None, lost, unfit, len(data) - end)


def _decide_again(timeline: Timeline, record: StoredRecord) -> bool:
    """Stored events that follow a gap may spend what was never gained. Whatever no longer fits is kept."""
    if record.kind == "play":
        draft = decided(timeline, timeline.head, record.revisions[0])
        kept = tuple(objection.key for objection in draft.objections)
        action = record.revisions[0]._replace(
            events=tuple(draft.events), status=Standing.KEPT if kept else Standing.LIVE, kept=kept
        )
        timeline.add(record._replace(revisions=(action,)), draft.table)
        return True
    try:
        line = split(line_of(record))
        step = {"undo": timeline.next_undo, "redo": timeline.next_redo}.get(record.kind)
        if step and getattr(step(), "number", None) != record.targets[0]:
            # With a line lost, a bare step would land on another.
            line = split(f"{record.kind} {record.targets[0]}")
        line.keep += ["all"] * ("all" not in line.drop)
        # With its own action lost, a follow-up must not settle on an older one.
        line.on = record.targets[0] if record.kind == "follow-up" else line.on
        take(timeline, line)
    except CampaignError:
        return False
    made = timeline.records[-1]
    timeline.records[-1] = made._replace(utc_ms=record.utc_ms, offset_minutes=record.offset_minutes, seat=record.seat)
    return True
