"""The HTTP API's stream of events: a message for each new record, whoever wrote it."""

import asyncio
import json
from collections import Counter
from collections.abc import AsyncIterator
from typing import Any

from sse_starlette import EventSourceResponse
from starlette.concurrency import run_in_threadpool
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from dh_cli.web.bodies import is_number
from dh_cli.web.calls import Call
from dh_cli.web.middleware.seats import token_of
from dh_events import CampaignError, NotUnderstood, Refused
from dh_events.application.campaign import view_of
from dh_projections import state, to_json
from dh_projections.narration.feed import feed

STREAMS_A_SEAT = 32
_POLL_SECONDS = 0.1
_open_streams: Counter[str] = Counter()
Message = dict[str, Any]


def get_events(call: Call) -> Response:
    """Opens a stream, from now or from after the last record that the client saw."""
    return _CountedStream(call.seat, _stream(call, _messages(call, _last_seen(call))))


class _CountedStream(EventSourceResponse):
    """Checked and counted in one step of the event loop, so that no two requests can both take a seat's last place."""

    def __init__(self, seat: str, messages: AsyncIterator[dict[str, str]]) -> None:
        super().__init__(messages, ping=5, send_timeout=30)
        self._seat = seat

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if _open_streams[self._seat] >= STREAMS_A_SEAT:
            raise Refused("too_fast", f"A seat may hold {STREAMS_A_SEAT} streams open.", "Close one.")
        _open_streams[self._seat] += 1
        try:
            await super().__call__(scope, receive, send)
        finally:
            _open_streams[self._seat] -= 1


def _last_seen(call: Call) -> int | None:
    text = call.request.headers.get("last-event-id") or call.query("after")
    if text is None:
        return None
    if not is_number(text):
        raise NotUnderstood("bad_request", "`Last-Event-ID` is a record's number.", "Leave it out to start from now.")
    return int(text)


def _messages(call: Call, after: int | None) -> list[Message]:
    """One for each new record, and the one for the latest also holds the table. With no news, the table alone."""
    with view_of(call.campaign).steady():
        news = () if after is None else feed(call.campaign, after, call.audience)
        now = state(call.campaign, audience=call.audience)
    if not news:
        return [{"number": now.number, "state": to_json(now)}]
    messages: list[Message] = [to_json(item) for item in news]
    if news[-1].number == now.number:
        messages[-1]["state"] = to_json(now)
    return messages


def _messages_if_moved(call: Call, after: int) -> list[Message]:
    if call.campaign.number == after:
        return []
    return _messages(call, after)


async def _stream(call: Call, messages: list[Message]) -> AsyncIterator[dict[str, str]]:
    """Sends these messages and then each new one, for as long as the token still opens its seat."""
    token = token_of(call.request.scope)
    after = 0
    try:
        while call.host.tokens.seat_of(token) == call.seat:
            for message in messages:
                after = message["number"]
                yield {"id": str(after), "data": json.dumps(message)}
            await asyncio.sleep(_POLL_SECONDS)
            messages = await run_in_threadpool(_messages_if_moved, call, after)
    except CampaignError:
        # The client's next request gets the error itself.
        return
