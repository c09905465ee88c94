"""The routes, and starting the server."""

import socket
import threading
import webbrowser
from contextlib import suppress

import uvicorn
from starlette.applications import Starlette
from starlette.routing import Route

from dh_cli.context import Context
from dh_cli.terminal import output
from dh_cli.terminal.text import clean
from dh_cli.web import api, pads, screens
from dh_cli.web.guard import Guard
from dh_cli.web.host import Host
from dh_events import Campaign, Refused
from dh_events.application.tokens import Tokens as Seats


def application(host: Host) -> Starlette:
    guarded = Guard(host).route
    routes = [
        Route("/api/v1/lines", guarded(api.post_line), methods=["POST"]),
        Route("/api/v1/state", guarded(api.get_state)),
        Route("/api/v1/events", guarded(api.get_events)),
        Route("/", guarded(screens.shell, needs_token=False)),
        Route("/ui/screen", guarded(screens.screen, needs_token=False)),
        Route("/ui/line", guarded(screens.line), methods=["POST"]),
        Route("/ui/hint", guarded(screens.hint), methods=["POST"]),
        Route("/ui/page/{name}", guarded(screens.page)),
        Route("/ui/pad/{name}", guarded(pads.pad), methods=["GET", "POST"]),
    ]
    return Starlette(routes=routes)


def _lan_address() -> str:
    # Connecting a datagram socket sends nothing. It only asks which of our addresses leads out.
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    return socket.gethostname()


def run_server(context: Context, port: int, lan: bool, browser: bool) -> None:
    path = context.found_path()
    context.opened = Campaign.open(path) if path and path.exists() else None
    try:
        listener = socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port))
    except OSError as error:
        hint = "If `dhlog serve` is already running, use that one. Or choose another port: --port 0"
        raise Refused("port_taken", f"Cannot listen on port {port}: {error.strerror}.", hint) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    port = listener.getsockname()[1]
    url = f"http://127.0.0.1:{port}"
    host = Host(context, Seats(context.opened), f"http://{_lan_address()}:{port}" if lan else url, lan)
    gm, table = host.seats.token("gm"), host.seats.token("table")
    lines = [
        f"Serving {context.opened.name if context.opened else 'a new campaign'}. Ctrl-C stops it.",
        f"  The GM's screen:     {url}/#{gm}",
        f"  The table's screen:  {host.address}/#{table}",
        "Players join from Share, on the GM's screen." if lan else "To let phones join, add --lan.",
    ]
    output.show({"url": url, "gm_token": gm, "table_token": table}, lambda _: map(clean, lines), context.json)
    context.pass_on_warnings()
    if browser:
        threading.Thread(target=webbrowser.open, args=[f"{url}/#{gm}"], daemon=True).start()
    config = uvicorn.Config(
        application(host), log_level="error", access_log=False, timeout_graceful_shutdown=2, server_header=False
    )
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])
