"""The server's routes, and the checks that stand before each."""

import mimetypes
from http import HTTPStatus
from importlib import import_module

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from dh_cli.web.bodies import BODY_BYTES, read_body
from dh_cli.web.calls import Call, Handler
from dh_cli.web.host import Site
from dh_cli.web.middleware.errors import AnswerErrors
from dh_cli.web.middleware.headers import AddSecurityHeaders
from dh_cli.web.middleware.request_log import ReportRequest
from dh_cli.web.middleware.seats import Allowances, FindSeat, LimitRate, host_of, seat_of
from dh_cli.web.middleware.source import CheckSource
from dh_cli.web.shelf import Shelf
from dh_events import limits
from dh_events.history.records import GM

# What the GM may upload in one request. It comes as base64, which is a third longer.
_FILES_BYTES, _SOUND_BYTES, _LOG_BYTES = 4 * limits.FILE_BYTES, 8 * 2**20, 128 * 2**20
_SCREENS, _PADS, _STREAMS, _PAGES = "screens", "pads", "streams", "pages"


def application(shelf: Shelf) -> Starlette:
    """The ASGI application that serves these campaigns."""
    allowances, site = Allowances(), shelf.host.site

    def route(
        path: str,
        handler: str,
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
            call = Call(
                shelf=shelf, host=host_of(request.scope), seat=seat, request=request, body=body, purpose=purpose
            )
            with call.host.working.on_a_request():
                # A browser's Python has no threads.
                return _answer(handler, call) if site.is_the_app else await run_in_threadpool(_answer, handler, call)

        allowed = site.allowed_origins if path.startswith("/api/") else frozenset()
        # Outermost first. The body is read only once all of these have let the request through.
        middleware = [
            Middleware(ReportRequest, handler.rpartition(".")[2]),
            Middleware(AddSecurityHeaders),
            Middleware(AnswerErrors),
            Middleware(CheckSource, site, also_from=allowed),
            *([_sharing_with(allowed), Middleware(AnswerErrors)] if allowed else []),
            Middleware(FindSeat, shelf, required=needs_token),
            Middleware(LimitRate, allowances),
        ]
        return Route(path, endpoint, methods=[*methods, *(["OPTIONS"] if allowed else [])], middleware=middleware)

    return Starlette(
        routes=[
            route("/api/v1/lines", "api.post_line", "POST"),
            route("/api/v1/state", "api.get_state", "GET", reads=_SCREENS),
            route("/api/v1/events", "stream.get_events", "GET", reads=_STREAMS),
            route("/api/v1/follow.js", "api.get_follower", "GET", needs_token=False),
            route("/overlay", "screens.overlay", "GET", needs_token=False),
            route("/", "screens.shell", "GET", needs_token=False),
            route("/ui/screen", "screens.screen", "GET", needs_token=False, reads=_SCREENS),
            route("/ui/line", "lines.line", "POST"),
            route("/ui/campaigns", "campaigns.change", "POST", gm_bytes=_LOG_BYTES),
            route("/ui/log", "campaigns.log", "GET"),
            route("/ui/hint", "lines.hint", "POST"),
            route("/ui/reply", "replies.reply", "POST"),
            route("/ui/import", "imports.upload", "POST", gm_bytes=_FILES_BYTES),
            route("/ui/listen", "talk.listen", "POST", gm_bytes=_FILES_BYTES),
            route("/ui/listen/piece", "talk.piece", "POST", gm_bytes=_SOUND_BYTES),
            route("/ui/hear", "talk.hear", "POST", gm_bytes=_SOUND_BYTES),
            route("/ui/portrait", "shared_pages.portrait", "POST", gm_bytes=_FILES_BYTES),
            route("/sound/{transcript}", "talk.sound", "GET", needs_token=False, reads=_PAGES),
            route("/ui/page/{name}", "shared_pages.page_for_the_gm", "GET", reads=_PAGES),
            route("/read/{audience}/{name}/{session}", "shared_pages.page", "GET", needs_token=False, reads=_PAGES),
            route("/ui/pad/{name}", "pads.pad_route.pad", "GET", "POST", reads=_PADS),
            *([] if site.is_the_app else [_static_files(site)]),
        ]
    )


def _answer(name: str, call: Call) -> Response:
    """A handler's module is loaded when it is first wanted, so that the first screen does not wait for them all."""
    module, _, function = name.rpartition(".")
    handler: Handler = getattr(import_module(f"dh_cli.web.{module}"), function)
    try:
        return handler(call)
    finally:
        call.host.let_go()


def _static_files(site: Site) -> Mount:
    """Scripts, styles and type, which hold nothing of any campaign."""
    # Windows may call these something else, and then a browser will not run them.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    checks = [Middleware(AddSecurityHeaders), Middleware(AnswerErrors), Middleware(CheckSource, site)]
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
