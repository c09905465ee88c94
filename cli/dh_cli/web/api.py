"""The HTTP API's lines and state, for bots and overlays."""

from importlib.resources import files

from starlette.responses import JSONResponse, Response

from dh_cli.dialogue import dialogue_with
from dh_cli.web.calls import Call
from dh_events import NotUnderstood
from dh_events.application.dialogue import Submission
from dh_events.application.incoming import Manner
from dh_projections import narrate, state, to_json


def post_line(call: Call) -> Response:
    """Enters a line, and answers with its receipt."""
    text, key = call.text_and_key()
    unknown = sorted(call.body.keys() - {"line", "key"})
    if unknown:
        raise NotUnderstood(
            "bad_request", f"`{unknown[0][:40]}` has no meaning here.", "Options are words of the line."
        )
    if call.shelf.start_if_asked(call.seat, text):
        return JSONResponse({"number": 0, "name": call.campaign.name})
    receipt = dialogue_with(call.campaign).record(Submission(text, seat=call.seat, key=key, manner=Manner.STRICT))
    return JSONResponse(to_json(narrate(receipt, call.audience)))


def get_state(call: Call) -> Response:
    """The table now, as this seat may know it."""
    return JSONResponse(to_json(state(call.campaign, audience=call.audience)))


def get_follower(call: Call) -> Response:
    """The script with which a page follows the stream. It holds nothing of the campaign."""
    return Response(files("dh_cli.web").joinpath("static/follow.js").read_bytes(), media_type="text/javascript")
