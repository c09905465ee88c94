"""Writes a group back into an exact line as a group, where a frame has spelt out its members."""

from collections.abc import Iterable
from contextlib import suppress

from dh_events.errors import CampaignError
from dh_events.language.speech.items import Item
from dh_events.language.speech.parts import Part
from dh_events.language.speech.situation import Situation


def regrouped(part: Part, items: Iterable[Item], situation: Situation) -> Part:
    """The part with `party` for `everyone`, and so on, wherever that comes to the same events."""
    for item in items:
        if not item.group:
            continue
        line = f"{part.line} ".replace(f" {situation.spelt(*item.ids)} ", f" {item.group} ", 1).rstrip()
        if line != part.line and _come_to_the_same(line, part, situation):
            part = part._replace(line=line)
    return part


def _come_to_the_same(line: str, part: Part, situation: Situation) -> bool:
    text = f": {part.text}" if part.text else ""
    with suppress(CampaignError):
        return situation.after(line + text)[1] == situation.after(part.line + text)[1]
    return False
