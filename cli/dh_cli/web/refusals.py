"""An error as an HTTP response, worded for the seat that gets it."""

import json
from http import HTTPStatus

from starlette.responses import JSONResponse, Response

from dh_cli.wording.refusals import for_players
from dh_events import CampaignError, LogError, NotUnderstood
from dh_events.history.records import GM

_STATUS_BY_CODE = {
    "no_token": HTTPStatus.UNAUTHORIZED,
    "forbidden": HTTPStatus.FORBIDDEN,
    "wrong_origin": HTTPStatus.FORBIDDEN,
    "wrong_host": HTTPStatus.BAD_REQUEST,
    "body_too_large": HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    "too_fast": HTTPStatus.TOO_MANY_REQUESTS,
    "not_found": HTTPStatus.NOT_FOUND,
}
_HEADERS_BY_STATUS = {
    HTTPStatus.UNAUTHORIZED: {"WWW-Authenticate": "Bearer"},
    HTTPStatus.TOO_MANY_REQUESTS: {"Retry-After": "1"},
}


def error_response(error: CampaignError, seat: str | None, **more: object) -> Response:
    """The error's JSON, with any `more` keys, under the status that suits it."""
    status = _status_of(error)
    details = (error if seat == GM else for_players(error)).to_json()
    # As ASCII, since the error may quote a line that is not valid text.
    content = json.dumps(details | more)
    return Response(content, status.value, headers=_HEADERS_BY_STATUS.get(status), media_type=JSONResponse.media_type)


def _status_of(error: CampaignError) -> HTTPStatus:
    if error.code in _STATUS_BY_CODE:
        return _STATUS_BY_CODE[error.code]
    if isinstance(error, LogError):
        return HTTPStatus.SERVICE_UNAVAILABLE
    if isinstance(error, NotUnderstood):
        return HTTPStatus.BAD_REQUEST
    return HTTPStatus.CONFLICT
