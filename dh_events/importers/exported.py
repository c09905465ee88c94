"""An import as a line of an exported script, which holds its blocks as JSON after the colon."""

import json
from collections.abc import Mapping
from typing import Any

from dh_events import limits
from dh_events.errors import NotUnderstood
from dh_events.importers import fields
from dh_events.language.words import Line, check_text
from dh_events.plain_data import structure
from dh_events.store import codec
from dh_events.verbs.setup.imports import Import


def write(line: str, intent: Mapping[str, Any]) -> str:
    return f"{line.partition(':')[0]}: {json.dumps(intent)}"


def read(text: str) -> tuple[Line, Import]:
    check_text(text, limits.COMMIT_BYTES // 4)
    head, _, body = text.partition(":")
    check_text(head, limits.LINE_LENGTH)
    try:
        intent = structure(codec.unpack(codec.pack(json.loads(body, parse_int=_small))), Import)
        named = [(block.name, block.sheet) for block in intent.blocks]
        for name, sheet in named + [(one.pc.name, one.pc.sheet) for one in intent.characters]:
            fields.name(name)
            for formula in filter(None, (sheet.attack, sheet.damage, sheet.horde)):
                fields.dice(formula, "dice")
    except (*codec.UNREADABLE, RecursionError, fields.Unreadable):
        raise NotUnderstood(
            "bad_text", "This import is not as `export` wrote it.", "Export the script again."
        ) from None
    return Line(head), intent


def _small(digits: str) -> int:
    return fields.number(digits, "a number", -limits.NUMBER) or 0
