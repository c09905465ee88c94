"""Reads a request's body, and the numbers that a request holds."""

import json
from base64 import b64decode
from typing import Any

from starlette.requests import ClientDisconnect, Request

from dh_events import NotUnderstood, Refused

BODY_BYTES = 65_536
_MOST_DIGITS = 9
Body = dict[str, Any]


async def read_body(request: Request, most: int) -> Body:
    """The JSON object that a POST holds. Any other request's body is empty."""
    if request.method != "POST":
        return {}
    try:
        body = json.loads(await _read_within_limit(request, most))
    except (ValueError, RecursionError, ClientDisconnect):
        body = None
    if not isinstance(body, dict):
        raise NotUnderstood("bad_request", "The body is not a JSON object.", 'Such as: {"line": "roll rune 14 fear"}')
    return body


async def _read_within_limit(request: Request, most: int) -> bytes:
    data = bytearray()
    async for chunk in request.stream():
        data += chunk
        if len(data) > most:
            raise Refused("body_too_large", f"A request holds at most {most:,} bytes.", "Send less at a time.")
    return bytes(data)


def is_number(text: str) -> bool:
    """Whether text from a header or an address could be a record's number."""
    return text.isascii() and text.isdecimal() and len(text) <= _MOST_DIGITS


def bytes_in(body: Body, field: str) -> bytes:
    """The bytes that a field holds as base64."""
    try:
        return b64decode(body.get(field, ""), validate=True)
    except (TypeError, ValueError):
        raise NotUnderstood("bad_request", "That did not arrive whole.", "Try again.") from None
