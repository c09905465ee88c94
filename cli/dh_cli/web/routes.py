"""The server's routes, and the checks that stand before each."""

import mimetypes
from http import HTTPStatus

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from dh_cli.web import api, imports, lines, replies, screens, shared_pages, stream, talk
from dh_cli.web.bodies import BODY_BYTES, read_body
from dh_cli.web.calls import Call, Handler
from dh_cli.web.host import Host
from dh_cli.web.middleware.errors import AnswerErrors
from dh_cli.web.middleware.headers import AddSecurityHeaders
from dh_cli.web.middleware.request_log import ReportRequest
from dh_cli.web.middleware.seats import Allowances, FindSeat, LimitRate, seat_of
from dh_cli.web.middleware.source import CheckSource
from dh_cli.web.pads import pad_route
from dh_events.history.records import GM

_SCREENS, _PADS, _STREAMS, _PAGES = "screens", "pads", "streams", "pages"


def application(host: Host) -> Starlette:
    """The ASGI application that serves this host."""
    allowances = Allowances()

    def route(
        path: str,
        handler: Handler,
        *methods: str,
        needs_token: bool = True,
        gm_bytes: int = BODY_BYTES,
        reads: str = "",
    ) -> Route:
        async def endpoint(request: Request) -> Response:
            if request.method == "OPTIONS":
                return Response(status_code=HTTPStatus.NO_CONTENT)
            seat = seat_of(request.scope) or ""
            body = await read_body(request, gm_bytes if seat == GM else BODY_BYTES)
            # The GM's pads may search years of play, and a player's never do.
            purpose = _SCREENS if reads == _PADS and seat != GM else reads
            call = Call(host=host, seat=seat, request=request, body=body, purpose=purpose)
            with host.working.on_a_request():
                return await run_in_threadpool(_answer, handler, call)

        allowed = host.allowed_origins if path.startswith("/api/") else frozenset()
        # Outermost first. The body is read only once all of these have let the request through.
        middleware = [
            Middleware(ReportRequest, handler.__name__),
            Middleware(AddSecurityHeaders),
            Middleware(AnswerErrors),
            Middleware(CheckSource, host, also_from=allowed),
            *([_sharing_with(allowed), Middleware(AnswerErrors)] if allowed else []),
            Middleware(FindSeat, host, required=needs_token),
            Middleware(LimitRate, allowances),
        ]
        return Route(path, endpoint, methods=[*methods, *(["OPTIONS"] if allowed else [])], middleware=middleware)

    return Starlette(
        routes=[
            route("/api/v1/lines", api.post_line, "POST"),
            route("/api/v1/state", api.get_state, "GET", reads=_SCREENS),
            route("/api/v1/events", stream.get_events, "GET", reads=_STREAMS),
            route("/api/v1/follow.js", api.get_follower, "GET", needs_token=False),
            route("/overlay", screens.overlay, "GET", needs_token=False),
            route("/", screens.shell, "GET", needs_token=False),
            route("/ui/screen", screens.screen, "GET", needs_token=False, reads=_SCREENS),
            route("/ui/line", lines.line, "POST"),
            route("/ui/hint", lines.hint, "POST"),
            route("/ui/reply", replies.reply, "POST"),
            route("/ui/import", imports.upload, "POST", gm_bytes=imports.BODY_BYTES),
            route("/ui/listen", talk.listen, "POST", gm_bytes=imports.BODY_BYTES),
            route("/ui/listen/piece", talk.piece, "POST", gm_bytes=talk.PIECE_BYTES),
            route("/ui/hear", talk.hear, "POST", gm_bytes=talk.PIECE_BYTES),
            route("/ui/portrait", shared_pages.portrait, "POST", gm_bytes=imports.BODY_BYTES),
            route("/sound/{transcript}", talk.sound, "GET", needs_token=False, reads=_PAGES),
            route("/ui/page/{name}", shared_pages.page_for_the_gm, "GET", reads=_PAGES),
            route("/read/{audience}/{name}/{session}", shared_pages.page, "GET", needs_token=False, reads=_PAGES),
            route("/ui/pad/{name}", pad_route.pad, "GET", "POST", reads=_PADS),
            _static_files(host),
        ]
    )


def _answer(handler: Handler, call: Call) -> Response:
    try:
        return handler(call)
    finally:
        call.host.let_go()


def _static_files(host: Host) -> Mount:
    """Scripts, styles and type, which hold nothing of any campaign."""
    # Windows may call these something else, and then a browser will not run them.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    checks = [Middleware(AddSecurityHeaders), Middleware(AnswerErrors), Middleware(CheckSource, host)]
    return Mount("/static", StaticFiles(packages=[("dh_cli.web", "static")]), middleware=checks)


def _sharing_with(origins: frozenset[str]) -> Middleware:
    """Answers a browser's question before a request, and lets these sites' pages read the answer, or the error."""
    headers = ["Authorization", "Content-Type", "Last-Event-ID"]
    return Middleware(
        CORSMiddleware,
        sorted(origins),
        allow_methods=["GET", "POST"],
        allow_headers=headers,
        allow_private_network=True,
    )
