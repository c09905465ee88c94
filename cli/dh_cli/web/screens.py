"""The three live screens, for the GM, the table and a player, and the pages that the GM's screen opens."""

from http import HTTPStatus
from urllib.parse import quote

from starlette.responses import HTMLResponse, Response

from dh_cli.pages.colours import hues_of
from dh_cli.web import recovery, screen_values
from dh_cli.web.calls import Call
from dh_cli.web.middleware.seats import token_of
from dh_cli.web.screen_templates import TEMPLATES
from dh_cli.web.views import state_for
from dh_events import LogError
from dh_events.application.campaign import view_of
from dh_events.application.desk import Desk
from dh_events.application.tokens import TABLE
from dh_events.history.records import GM


def shell(call: Call) -> Response:
    """The page that every link opens. It holds nothing of the campaign, and its script asks for the screen."""
    return HTMLResponse(TEMPLATES.fill("shell", is_overlay=False))


def overlay(call: Call) -> Response:
    """The same page with no background, to lay over a video. It shows the table's screen, whoever's token it has."""
    return HTMLResponse(TEMPLATES.fill("shell", is_overlay=True))


def screen(call: Call) -> Response:
    """This seat's screen, or a notice that says why there is none."""
    if not call.seat:
        return _no_seat(call)
    if call.query("overlay"):
        call = call._replace(seat=TABLE)
    if not call.host.has_campaign:
        if call.seat == GM:
            return HTMLResponse(TEMPLATES.fill("welcome", **_campaigns(call)))
        return _notice("The GM is setting up", "This screen will follow.")
    try:
        response = _live_screen(call)
    except LogError as error:
        response = _unreadable(call, error)
    if call.seat == GM:
        response.headers["Working"] = quote(call.host.working.in_words())
    return response


def _unreadable(call: Call, error: LogError) -> Response:
    if call.seat != GM:
        return _notice("The log cannot be read", "Tell the GM.", HTTPStatus.SERVICE_UNAVAILABLE)
    troubles = recovery.ways_back(call, error)
    hint = error.message if troubles else str(error)
    html = TEMPLATES.fill(
        "notice", message="The log cannot be read", hint=hint, link="", troubles=troubles, **_campaigns(call)
    )
    return HTMLResponse(html, HTTPStatus.SERVICE_UNAVAILABLE)


def _notice(message: str, hint: str, status: HTTPStatus = HTTPStatus.OK) -> Response:
    return HTMLResponse(TEMPLATES.fill("notice", message=message, hint=hint, link="", troubles=()), status.value)


def _campaigns(call: Call) -> dict[str, object]:
    return {"shelved": call.shelf.listed(), "is_the_app": call.host.site.is_the_app}


def _no_seat(call: Call) -> Response:
    message, hint, link = "This link has no seat", "Ask the GM for a new one. `dhlog serve` prints the GM's own.", ""
    if call.host.site.is_the_app or call.shelf.was_the_gms(token_of(call.request.scope)):
        message, hint, link = "Another campaign is open now", "", f"#{call.host.tokens.token(GM)}"
    html = TEMPLATES.fill("notice", message=message, hint=hint, link=link, troubles=())
    return HTMLResponse(html, HTTPStatus.UNAUTHORIZED)


def _live_screen(call: Call) -> Response:
    """Screens ask twice a second, and hold no connection between: a browser has only six for all of its tabs."""
    campaign = call.campaign
    with view_of(campaign).steady():
        troubles = list(recovery.troubles(call)) if call.seat == GM else []
        version = f"{campaign.number}.{hash((Desk(campaign).papers(), *troubles, call.query('tab')))}"
        if call.query("have") == version:
            return Response(status_code=HTTPStatus.NO_CONTENT)
        now = state_for(call)
        if call.seat == GM:
            template, values = "gm", screen_values.for_the_gm(call, now) | {"troubles": troubles}
        elif call.seat == TABLE:
            template, values = "table", screen_values.for_the_table(call, now)
        elif any(pc.id == call.seat for pc in now.pcs.values()):
            template, values = "player", screen_values.for_a_player(call, now)
        else:
            return _notice("Your PC is not at the table", "Ask the GM.")
    hues = hues_of(pc.id for pc in now.pcs.values())
    hues |= {one.id: hues[now.pcs[one.owner].id] for one in now.companions.values() if one.owner in now.pcs}
    return HTMLResponse(TEMPLATES.fill(template, campaign=campaign.name, version=version, now=now, hues=hues, **values))
