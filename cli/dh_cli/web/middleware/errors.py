"""Turns errors into responses."""

from starlette.types import ASGIApp, Receive, Scope, Send

from dh_cli.web.middleware.seats import seat_of
from dh_cli.web.refusals import error_response
from dh_events import CampaignError


class AnswerErrors:
    """Answers for any check or handler within it that raises a `CampaignError`."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await self._app(scope, receive, send)
        except CampaignError as error:
            response = error_response(error, seat_of(scope))
            await response(scope, receive, send)
