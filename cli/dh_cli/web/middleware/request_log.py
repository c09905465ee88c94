"""Diagnostics about requests, for `--verbose`."""

import time

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from dh_cli.web.middleware.seats import seat_of
from dh_events import diagnostics


class ReportRequest:
    """Reports a request's handler, seat, status and time, as its response starts. Never its token."""

    def __init__(self, app: ASGIApp, handler_name: str) -> None:
        self._app = app
        self._handler_name = handler_name

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        started = time.perf_counter()

        async def report_and_send(message: Message) -> None:
            if message["type"] == "http.response.start":
                diagnostics.report(
                    "request",
                    handler=self._handler_name,
                    seat=seat_of(scope),
                    status=message["status"],
                    ms=round((time.perf_counter() - started) * 1000, 1),
                )
            await send(message)

        await self._app(scope, receive, report_and_send)
