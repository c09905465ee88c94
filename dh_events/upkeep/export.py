"""The whole log as JSON Lines, or as a script that rebuilds it."""

import json
from collections.abc import Iterator, Sequence

from dh_events.application.campaign import Campaign, view_of
from dh_events.history.records import StoredRecord
from dh_events.history.timeline import Timeline
from dh_events.importers import exported
from dh_events.language.words import split
from dh_events.store import backlog, log


def json_lines(campaign: Campaign) -> Iterator[str]:
    source = log.Log(campaign.path)
    yield json.dumps({"magic": log.MAGIC, "format": log.FORMAT, **source.header._asdict()})
    yield from map(json.dumps, backlog.records(source))


def script(campaign: Campaign) -> list[str]:
    def read(timeline: Timeline) -> list[str]:
        timeline.need(1)
        return [line_of(record) for record in timeline.records]

    name = campaign.name
    return [f"new: {name}" if set(name) & set('"“”') else f'new "{name}"', *view_of(campaign).read(read)]


def line_of(record: StoredRecord) -> str:
    """The line as typed, with all that was settled as it was entered: thrown dice, and what was kept or dropped."""
    said = record.said
    if said and said.intent["t"] == "import":
        return exported.write(record.line, said.intent)
    faces = [face for dice in (said.thrown.values() if said else ()) for _, face in dice]
    if not (faces or record.keep or record.drop or "--" in record.line or record.seat != "gm"):
        return record.line
    line = split(record.line)
    head = line.typed(line.words)
    # A player's bare `undo` strikes their own last line, which need not be the table's.
    head = f"undo {record.targets[0]}" if record.seat != "gm" and record.kind == "correction" else head
    keep, drop = _option("keep", record.keep, record.drop), _option("drop", record.drop, (*record.keep, 0))
    thrown = f" --thrown {','.join(map(str, faces))}" * bool(faces)
    return line.flagged(head + keep + drop + thrown, line.story)


def _option(name: str, numbers: Sequence[int], others: Sequence[int]) -> str:
    """A long list becomes `all`, if it is the longer of the two."""
    if len(numbers) > 20 and len(numbers) >= len(others):
        return f" --{name} all"
    return f" --{name} {','.join(map(str, numbers))}" if numbers else ""
