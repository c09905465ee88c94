"""Listens on a port, and serves a campaign there."""

import socket
import sys
from collections.abc import Iterable
from contextlib import suppress

import uvicorn

from dh_cli.context import LOGS, Context
from dh_cli.web.host import Site
from dh_cli.web.origins import origin_of
from dh_cli.web.routes import application
from dh_cli.web.shelf import Shelf
from dh_events import Refused

# A line gives up its turn at each of its dozens of system calls, and would wait Python's usual 5 ms for any long read.
_TURN_SECONDS = 0.0002


class Server:
    """A server that holds its port as soon as it is made, so that its links can be shown before it runs.

    `url` is where this computer reaches it. It serves the context's opened campaign, if there is one.
    """

    def __init__(self, context: Context, *, port: int, lan: bool, allowed: Iterable[str] = ()) -> None:
        origins = frozenset(map(origin_of, allowed))
        self._listener = _listen(port, lan=lan)
        port = self._listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{port}"
        address = f"http://{_lan_address()}:{port}" if lan else self.url
        stated = context.stated_path()
        self.shelf = Shelf(Site(address, lan, origins), stated.parent if stated else LOGS, context.opened, stated)

    def run(self) -> None:
        """Serves until it is stopped."""
        sys.setswitchinterval(_TURN_SECONDS)
        config = uvicorn.Config(
            application(self.shelf),
            log_level="error",
            access_log=False,
            timeout_graceful_shutdown=2,
            server_header=False,
        )
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([self._listener])


def _listen(port: int, *, lan: bool) -> socket.socket:
    interface = "0.0.0.0" if lan else "127.0.0.1"
    try:
        listener = socket.create_server((interface, port))
    except OSError as error:
        hint = "If `dhlog serve` is already running, use that one. Or choose another port: --port 0"
        raise Refused("port_taken", f"Cannot listen on port {port}: {error.strerror}.", hint) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _lan_address() -> str:
    # Connecting a datagram socket sends nothing. It only asks which of our addresses leads out.
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    return socket.gethostname()
