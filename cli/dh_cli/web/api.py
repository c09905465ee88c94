"""The HTTP API, for bots and overlays."""

import asyncio
import json
from collections import Counter
from collections.abc import AsyncIterator
from typing import Any

from sse_starlette import EventSourceResponse
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from dh_cli.web.guard import Body, token_of
from dh_cli.web.host import Host, audience_of
from dh_events import CampaignError, NotUnderstood, Refused
from dh_events.application.campaign import view_of
from dh_projections import narrate, state, to_json
from dh_projections.narration.feed import feed

STREAMS = 32
_POLL_SECONDS = 0.1
_streams: Counter[str] = Counter()


def line_and_key(seat: str, body: Body) -> tuple[str, str | None]:
    if seat == "table":
        raise Refused("forbidden", "The table's screen is read-only.", "Use the GM's token, or a player's.")
    line, key = body.get("line"), body.get("key")
    if not isinstance(line, str) or not isinstance(key, str | None):
        hint = 'Such as: {"line": "roll rune 14 fear", "key": "a1"}'
        raise NotUnderstood("bad_request", "`line` must be a string, and so must `key` if it is given.", hint)
    return line, key or None


def post_line(host: Host, seat: str, request: Request, body: Body) -> Response:
    line, key = line_and_key(seat, body)
    if unknown := sorted(body.keys() - {"line", "key"}):
        raise NotUnderstood(
            "bad_request", f"`{unknown[0][:40]}` has no meaning here.", "Options are words of the line."
        )
    if host.starts_campaign(seat, line):
        return JSONResponse({"number": 0, "name": host.campaign.name})
    return JSONResponse(to_json(narrate(host.campaign.do(line, by=seat, key=key), audience_of(seat))))


def get_state(host: Host, seat: str, request: Request, body: Body) -> Response:
    return JSONResponse(to_json(state(host.campaign, audience=audience_of(seat))))


def get_events(host: Host, seat: str, request: Request, body: Body) -> Response:
    given = request.headers.get("last-event-id") or request.query_params.get("after")
    if given is not None and not (given.isascii() and given.isdecimal() and len(given) < 10):
        raise NotUnderstood("bad_request", "`Last-Event-ID` is a record's number.", "Leave it out to start from now.")
    if _streams[seat] >= STREAMS:
        raise Refused("too_fast", f"A seat may hold {STREAMS} streams open.", "Close one.")
    first = _messages(host, seat, None if given is None else int(given), greet=True)
    return EventSourceResponse(_stream(host, seat, token_of(request), first), ping=5, send_timeout=30)


def _messages(host: Host, seat: str, after: int | None, greet: bool = False) -> list[dict[str, Any]]:
    """One for each new record. The last of them also holds the table."""
    campaign, audience = host.campaign, audience_of(seat)
    if not greet and campaign.number == after:
        return []
    with view_of(campaign).steady():
        news = [to_json(one) for one in feed(campaign, after, audience)] if after is not None else []
        now = to_json(state(campaign, audience=audience))
    if not news or news[-1]["number"] != now["number"]:
        return news or [{"number": now["number"], "state": now}]
    return [*news[:-1], news[-1] | {"state": now}]


async def _stream(host: Host, seat: str, token: str, messages: list[dict[str, Any]]) -> AsyncIterator[dict[str, str]]:
    _streams[seat] += 1
    try:
        while host.seats.seat_of(token) == seat:
            for message in messages:
                after = message["number"]
                yield {"id": str(after), "data": json.dumps(message)}
            await asyncio.sleep(_POLL_SECONDS)
            messages = await run_in_threadpool(_messages, host, seat, after)
    except CampaignError:
        # The client's next request gets the error itself.
        return
    finally:
        _streams[seat] -= 1
