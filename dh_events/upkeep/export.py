"""The whole log as JSON Lines, or as a script that rebuilds it."""

import json
from collections.abc import Iterator, Sequence

from dh_events.campaign import Campaign
from dh_events.importers import exported
from dh_events.language.words import split
from dh_events.records import Entry
from dh_events.store import backlog, log
from dh_events.timeline.timeline import Timeline


def json_lines(campaign: Campaign) -> Iterator[str]:
    source = log.Log(campaign.path)
    yield json.dumps({"magic": log.MAGIC, "format": log.FORMAT, **source.header._asdict()})
    yield from map(json.dumps, backlog.records(source))


def script(campaign: Campaign) -> list[str]:
    def read(timeline: Timeline) -> list[str]:
        timeline.need(1)
        return [line_of(entry) for entry in timeline.entries]

    name = campaign.name
    return [f"new: {name}" if set(name) & set('"“”') else f'new "{name}"', *campaign._read(read)]


def line_of(entry: Entry) -> str:
    """The line as typed, with all that was settled as it was entered: thrown dice, and what was kept or dropped."""
    said = entry.said
    if said and said.intent["t"] == "import":
        return exported.write(entry.line, said.intent)
    faces = [face for dice in (said.thrown.values() if said else ()) for _, face in dice]
    if not (faces or entry.keep or entry.drop or "--" in entry.line or entry.seat != "gm"):
        return entry.line
    line = split(entry.line)
    head = line.typed(line.words)
    # A player's bare `undo` strikes their own last line, which need not be the table's.
    head = f"undo {entry.targets[0]}" if entry.seat != "gm" and entry.kind == "correction" else head
    keep, drop = _option("keep", entry.keep, entry.drop), _option("drop", entry.drop, (*entry.keep, 0))
    thrown = f" --thrown {','.join(map(str, faces))}" * bool(faces)
    return line.flagged(head + keep + drop + thrown, line.story)


def _option(name: str, numbers: Sequence[int], others: Sequence[int]) -> str:
    """A long list becomes `all`, if it is the longer of the two."""
    if len(numbers) > 20 and len(numbers) >= len(others):
        return f" --{name} all"
    return f" --{name} {','.join(map(str, numbers))}" if numbers else ""
