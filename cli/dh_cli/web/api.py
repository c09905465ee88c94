"""The HTTP API's lines and state, for bots and overlays."""

from starlette.responses import JSONResponse, Response

from dh_cli.dialogue import dialogue_with
from dh_cli.web.calls import Call
from dh_events import Campaign, NotUnderstood, Receipt
from dh_events.application.dialogue import Recorded, Refusal, Submission
from dh_events.application.entering import pointing_at
from dh_projections import narrate, state, to_json


def post_line(call: Call) -> Response:
    """Enters a line, and answers with its receipt."""
    text, key = call.text_and_key()
    unknown = sorted(call.body.keys() - {"line", "key"})
    if unknown:
        raise NotUnderstood(
            "bad_request", f"`{unknown[0][:40]}` has no meaning here.", "Options are words of the line."
        )
    if call.host.start_if_asked(call.seat, text):
        return JSONResponse({"number": 0, "name": call.campaign.name})
    receipt = _enter(call.campaign, Submission(text, seat=call.seat, key=key, confirmed=True))
    return JSONResponse(to_json(narrate(receipt, call.audience)))


def _enter(campaign: Campaign, submission: Submission) -> Receipt:
    answer = dialogue_with(campaign).submit(submission)
    if isinstance(answer, Recorded):
        return answer.receipt
    if isinstance(answer, Refusal):
        with pointing_at(submission.text):
            raise answer.error
    # A program cannot be asked to choose. Entered outright, the line is refused with the options that settle it.
    return campaign.do(submission.text, by=submission.seat, key=submission.key)


def get_state(call: Call) -> Response:
    """The table now, as this seat may know it."""
    return JSONResponse(to_json(state(call.campaign, audience=call.audience)))
