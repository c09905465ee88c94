"""The security headers, which every answer carries."""

from functools import cache

from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from dh_cli.web.screen_templates import TEMPLATES


class AddSecurityHeaders:
    """Sets the security headers on a response, over any of its own."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_security_headers())
            await send(message)

        await self._app(scope, receive, send_with_headers)


@cache
def _security_headers() -> dict[str, str]:
    policy = [
        "default-src 'none'",
        f"script-src 'self' {TEMPLATES.script_hash('replay.js')} {TEMPLATES.script_hash('copy.js')}",
        "style-src 'self' 'unsafe-inline'",
        "font-src 'self'",
        "img-src data:",
        "media-src 'self'",
        "connect-src 'self'",
        "frame-ancestors 'none'",
        "base-uri 'none'",
        "form-action 'none'",
    ]
    return {
        "Content-Security-Policy": "; ".join(policy),
        "Cache-Control": "no-store",
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
    }
