"""Turns away requests that were meant for another server, or sent by another site's page."""

import ipaddress
import socket
from collections.abc import Collection

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from dh_cli.web.host import Site
from dh_events import Refused

_HINT = "Use the link that it printed."


class CheckSource:
    """Checks Host, then Origin. A page elsewhere can point its own name here, but cannot make that name ours."""

    def __init__(self, app: ASGIApp, site: Site, *, also_from: Collection[str] = ()) -> None:
        self._app = app
        self._site = site
        self._also_from = also_from

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        stated = headers.get("host", "").casefold()
        if not self._goes_by(_without_port(stated)):
            raise Refused("wrong_host", "This server does not go by that name.", _HINT)
        origin = headers.get("origin")
        if origin is not None and origin.casefold() not in (f"http://{stated}", *self._also_from):
            hint = f"{_HINT} To let a page use the API, start it with --allow-origin."
            raise Refused("wrong_origin", "Pages from elsewhere may not use this server.", hint)
        await self._app(scope, receive, send)

    def _goes_by(self, name: str) -> bool:
        if name == "localhost":
            return True
        try:
            address = ipaddress.ip_address(name)
        except ValueError:
            own = socket.gethostname().casefold()
            return self._site.lan and name in (own, f"{own}.local")
        return address.is_loopback or self._site.lan


def _without_port(stated: str) -> str:
    name, _, port = stated.rpartition(":")
    if not port.isdigit():
        name = stated
    # An IPv6 address comes in brackets.
    return name.strip("[]")
