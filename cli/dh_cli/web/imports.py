"""Imports what a browser uploads or pastes. It sends bytes, and the server opens no path that it names."""

from base64 import b64decode
from pathlib import PurePosixPath

from starlette.responses import JSONResponse, Response

from dh_cli.web.calls import Call
from dh_cli.web.screen_templates import TEMPLATES
from dh_cli.wording.imports import what_was_read
from dh_events import NotUnderstood, limits
from dh_events.application.campaign import scribe_of
from dh_events.application.incoming import Incoming


def upload(call: Call) -> Response:
    """Shows what some files hold, and with `confirmed` imports them."""
    from dh_events.importers.files import ImportBatch

    call.require_gm()
    reading = ImportBatch()
    for name, data in _files(call):
        reading.sources.append(name)
        reading.add(name, data)
    line, intent = reading.as_line()
    line.preview = not call.body.get("confirmed")
    if not line.preview:
        # The preview has named whatever it replaces.
        line.add_force()
    scribe = scribe_of(call.campaign)
    receipt = scribe.enter(
        Incoming(line, intent), key=None if line.preview else str(call.body.get("key") or "") or None
    )
    sheets = [(character.pc.name, character.pc.sheet) for character in intent.characters]
    sheets += [(block.name, block.sheet) for block in intent.blocks]
    html = TEMPLATES.fill(
        "imported",
        preview=line.preview,
        what=what_was_read(intent),
        sheets=sheets,
        entries=[entry.name for entry in intent.entries],
        warnings=reading.warnings,
        replaced=receipt.notes,
    )
    return JSONResponse({"html": html})


def _files(call: Call) -> list[tuple[str, bytes]]:
    given = call.body.get("files")
    if isinstance(given, list) and len(given) > limits.FILES:
        raise NotUnderstood("too_large", f"One import holds at most {limits.FILES:,} files.", "Choose fewer.")
    try:
        return [
            (PurePosixPath(file["name"]).name[-limits.NAME_LENGTH :], b64decode(file["data"])) for file in given or ()
        ]
    except (TypeError, LookupError, ValueError):
        raise NotUnderstood("bad_request", "Those files did not arrive whole.", "Choose them again.") from None
