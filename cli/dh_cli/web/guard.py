"""What every request passes through: Host, Origin, token, rate and size."""

import ipaddress
import json
import socket
import time
from collections.abc import Awaitable, Callable
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response

from dh_cli.pages.standalone import script_hash
from dh_cli.web.host import Host
from dh_events import CampaignError, LogError, NotUnderstood, Refused, diagnostics

BODY_BYTES = 65_536
# For each seat: how many requests at once, and how many a second after that.
GM_RATE, PLAYER_RATE, READ_RATE = (600, 100), (60, 5), (600, 100)

_STATUSES = {
    "no_token": 401,
    "forbidden": 403,
    "wrong_origin": 403,
    "wrong_host": 400,
    "body_too_large": 413,
    "too_fast": 429,
    "not_found": 404,
}
Body = dict[str, Any]
Handler = Callable[[Host, str, Request, Body], Response]


def headers() -> dict[str, str]:
    # The replay's script is allowed too, since a page opened from this one inherits its policy.
    scripts = f"{script_hash('live.js')} {script_hash('replay.js')}"
    return {
        "Content-Security-Policy": f"default-src 'none'; script-src {scripts}; style-src 'unsafe-inline'; "
        "img-src data:; connect-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'",
        "Cache-Control": "no-store",
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
    }


def token_of(request: Request) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.casefold() == "bearer" else ""


def failed(error: CampaignError, seat: str | None = None, **more: object) -> Response:
    status = _STATUSES.get(
        error.code, 503 if isinstance(error, LogError) else 400 if isinstance(error, NotUnderstood) else 409
    )
    if isinstance(error, LogError) and seat != "gm":
        error = LogError(error.code, "The log cannot be read or written just now.", "Tell the GM.")
    elif seat != "gm":
        error.hint = "Ask the GM." if "`force`" in error.hint else error.hint
    extra = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}}.get(status)
    # As ASCII, since the error may quote a line that is not valid text.
    return Response(json.dumps(error.to_json() | more), status, extra, JSONResponse.media_type)


class Guard:
    def __init__(self, host: Host) -> None:
        self.host = host
        self._allowances: dict[tuple[str, bool], tuple[float, float]] = {}

    def route(self, handler: Handler, needs_token: bool = True) -> Callable[[Request], Awaitable[Response]]:
        async def endpoint(request: Request) -> Response:
            started, seat = time.perf_counter(), None
            try:
                self._check_source(request)
                seat = self.host.seats.seat_of(token_of(request))
                if seat is None and needs_token:
                    raise Refused("no_token", "This needs a seat's token.", "Send it as `Authorization: Bearer TOKEN`.")
                self._check_rate(seat or "", request.method == "POST")
                body = await _body(request) if request.method == "POST" else {}
                response = await run_in_threadpool(handler, self.host, seat or "", request, body)
            except CampaignError as error:
                response = failed(error, seat)
            response.headers.update(headers())
            taken = round((time.perf_counter() - started) * 1000, 1)
            diagnostics.report("request", handler=handler.__name__, seat=seat, status=response.status_code, ms=taken)
            return response

        return endpoint

    def _check_source(self, request: Request) -> None:
        """A page elsewhere can point its own name at this machine, but it cannot make that name one of ours."""
        stated = request.headers.get("host", "").casefold()
        name = (stated.rpartition(":")[0] if stated.rpartition(":")[2].isdigit() else stated).strip("[]")
        own = socket.gethostname().casefold()
        try:
            known = ipaddress.ip_address(name).is_loopback or self.host.lan
        except ValueError:
            known = name == "localhost" or (self.host.lan and name in (own, f"{own}.local"))
        if not known:
            raise Refused("wrong_host", "This server does not go by that name.", "Use the link that it printed.")
        if request.headers.get("origin", f"http://{stated}").casefold() != f"http://{stated}":
            raise Refused(
                "wrong_origin", "Pages from elsewhere may not use this server.", "Use the link that it printed."
            )

    def _check_rate(self, seat: str, writes: bool) -> None:
        burst, per_second = READ_RATE if not writes else GM_RATE if seat == "gm" else PLAYER_RATE
        now = time.monotonic()
        left, since = self._allowances.get((seat, writes), (burst, now))
        left = min(left + (now - since) * per_second, burst)
        if left < 1:
            raise Refused("too_fast", f"This seat may send {per_second} requests a second.", "Wait a moment.")
        self._allowances[seat, writes] = left - 1, now


async def _body(request: Request) -> Body:
    data = b""
    try:
        async for chunk in request.stream():
            data += chunk
            if len(data) > BODY_BYTES:
                raise Refused("body_too_large", f"A request holds at most {BODY_BYTES:,} bytes.", "Shorten the line.")
        body = json.loads(data)
    except (ValueError, RecursionError, ClientDisconnect):
        body = None
    if not isinstance(body, dict):
        raise NotUnderstood("bad_request", "The body is not a JSON object.", 'Such as: {"line": "roll rune 14 fear"}')
    return body
