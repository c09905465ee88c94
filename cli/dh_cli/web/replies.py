"""A seat's reply to a cue that sends no line of its own: declining it, or answering another player's request."""

from starlette.responses import JSONResponse, Response

from dh_cli.dialogue import consent_in
from dh_cli.pending.cues import decline
from dh_cli.web import recovery
from dh_cli.web.calls import Call
from dh_events import Refused
from dh_events.application.desk import Desk
from dh_events.application.tokens import TABLE


def reply(call: Call) -> Response:
    """Takes a word of `Consent` with a request's id, or what is `declining`. Any may be sent twice."""
    if call.seat == TABLE:
        raise Refused("forbidden", "The table's screen is read-only.", "Use the GM's screen, or a player's.")
    word, _, about = str(call.body.get("reply")).partition(" ")
    if word in recovery.REPLIES:
        recovery.mend(call, word, about)
    elif word == "withdraw":
        consent_in(call.campaign).withdraw(about, call.seat)
    elif word == "dismiss":
        consent_in(call.campaign).dismiss(about, call.seat)
    elif word in ("agree", "refuse"):
        ask, consent = Desk(call.campaign).papers().ask(about), consent_in(call.campaign)
        if ask and ask.is_open:
            (consent.agree if word == "agree" else consent.refuse)(about, call.seat)
    decline_as_asked(call)
    return JSONResponse({"html": ""})


def decline_as_asked(call: Call) -> None:
    """Takes off every screen those of this seat's cues whose ids the body is `declining`."""
    asked = call.body.get("declining")
    if isinstance(asked, list) and asked:
        decline(call.campaign, call.seat, asked)
