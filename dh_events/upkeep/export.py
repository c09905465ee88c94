"""The whole log as JSON Lines, or as a script that rebuilds it."""

import json
from collections.abc import Iterable, Iterator

from dh_events.application.campaign import Campaign, view_of
from dh_events.grammar.words import split
from dh_events.history.records import GM, RecordKind, Standing, StoredRecord
from dh_events.history.timeline import Timeline
from dh_events.importers import exported
from dh_events.plain_data import TAG
from dh_events.store import backlog
from dh_events.store.log import Log, header_to_plain
from dh_events.upkeep.export_check import require_rebuilds

_MOST_LISTED = 20


def json_lines(campaign: Campaign) -> Iterator[str]:
    """The header and then each record, just as they are stored, in JSON."""
    log = Log(campaign.path)
    yield json.dumps(header_to_plain(log.header))
    for record in backlog.records(log):
        yield json.dumps(record)


def script(campaign: Campaign) -> list[str]:
    """The lines from which `dhlog run` makes this campaign again. Raises `Refused` if they give another table."""

    def whole(timeline: Timeline) -> Timeline:
        timeline.need(1)
        return timeline.until(timeline.last)

    timeline = view_of(campaign).read(whole)
    lines = [line_of(record) for record in timeline.records]
    require_rebuilds(lines, timeline)
    return [_opening(campaign.name), *lines]


def _opening(name: str) -> str:
    if any(quote in name for quote in '"“”'):
        return f"new: {name}"
    return f'new "{name}"'


def line_of(record: StoredRecord) -> str:
    """The line as typed, with all that was settled as it was entered: thrown dice, and what was kept or dropped."""
    said = record.said
    if said and said.intent[TAG] == "import":
        return exported.write(record.line, said.intent)
    if record.kind is RecordKind.PLAY and record.revisions[0].status is Standing.DROPPED:
        return f"note secret: dropped in a merge: {record.line}"
    if record.kind is RecordKind.FOLLOW_UP and not record.revisions[0].took_effect(record.number):
        return f"note secret: dormant in a merge: {record.line}"
    options = _conflict_options(record)
    if record.kind is RecordKind.PLAY and record.revisions[0].status is Standing.KEPT and not split(record.line).force:
        options.append("force")
    if record.thrown:
        options.append(f"--thrown {_with_commas(record.thrown)}")
    if not options and "--" not in record.line and record.seat == GM:
        return record.line

    line = split(record.line)
    if record.seat != GM and record.kind is RecordKind.CORRECTION:
        # A player's bare `undo` strikes their own last line, which need not be the table's.
        head = " ".join(["undo", *map(str, record.targets)])
    else:
        head = line.typed(line.words)
    return line.flagged(" ".join([head, *options]), line.story)


def _conflict_options(record: StoredRecord) -> list[str]:
    """`--keep` and `--drop`. The longer of the two lists becomes `all`, if it is too long to spell out."""
    keep = _with_commas(record.keep)
    drop = _with_commas(record.drop)
    if max(len(record.keep), len(record.drop)) > _MOST_LISTED:
        if len(record.keep) >= len(record.drop):
            keep = "all"
        else:
            drop = "all"
    options = []
    if keep:
        options.append(f"--keep {keep}")
    if drop:
        options.append(f"--drop {drop}")
    return options


def _with_commas(numbers: Iterable[int]) -> str:
    return ",".join(map(str, numbers))
