"""What the app's worker runs. It puts each request to the same routes as `dhlog serve`, with no socket between."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote, urlsplit

from jinja2 import ModuleLoader
from starlette.types import Message

from dh_cli.web.host import Site
from dh_cli.web.routes import application
from dh_cli.web.screen_templates import TEMPLATES
from dh_cli.web.shelf import Shelf
from dh_events import Campaign, CampaignError
from dh_events.history.records import GM

COMPILED_TEMPLATES = "compiled_templates"
_LAST_OPENED = "last-opened.txt"


class Engine:
    """The campaigns in a folder, for the app at an address. The one that was open last is opened again."""

    def __init__(self, folder: str, address: str) -> None:
        TEMPLATES.environment.loader = ModuleLoader(Path(__file__).parents[2] / COMPILED_TEMPLATES)
        self._note = Path(folder, _LAST_OPENED)
        site = Site(address.rstrip("/"), root=urlsplit(address).path.rstrip("/"), is_the_app=True)
        self._shelf = Shelf(site, Path(folder), self._last_opened())
        self._application = application(self._shelf)

    def _last_opened(self) -> Campaign | None:
        with suppress(OSError, CampaignError):
            return Campaign(self._note.read_text(encoding="utf-8"))
        return None

    def gm_token(self) -> str:
        """The token of the GM's seat, in the campaign that is open."""
        return self._shelf.host.tokens.token(GM)

    def answer(self, method: str, path: str, token: str, body: str) -> tuple[int, Mapping[str, str], bytes]:
        """The status, the headers and the body of the response."""
        sent: list[Message] = []
        opened = self._shelf.host.tokens.campaign

        async def receive() -> Message:
            return {"type": "http.request", "body": body.encode(errors="replace")}

        async def send(message: Message) -> None:
            sent.append(message)

        path, _, query = path.partition("?")
        headers = [(b"host", b"localhost"), (b"authorization", token.encode(errors="replace"))]
        scope = {"type": "http", "method": method, "path": unquote(f"/{path}"), "query_string": query.encode()}
        # Nothing on the way ever waits, so one step runs it to its end.
        with suppress(StopIteration):
            self._application(scope | {"headers": headers}, receive, send).send(None)
        if (now := self._shelf.host.tokens.campaign) is not opened:
            self._note.write_text(str(now.path) if now else "", encoding="utf-8")
        start, *parts = sent
        stated = {name.decode(): value.decode("latin-1") for name, value in start["headers"]}
        return start["status"], stated, b"".join(part["body"] for part in parts)
