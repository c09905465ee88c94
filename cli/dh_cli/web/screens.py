"""The three live screens, for the GM, the table and a player, and the pages that the GM's screen opens."""

from http import HTTPStatus

from starlette.responses import HTMLResponse, Response

from dh_cli.pages.standalone import recap_page, replay_page, stats_page
from dh_cli.web.calls import Call
from dh_cli.web.templating import TEMPLATES
from dh_cli.wording.sessions import sessions_meant
from dh_events import LogError, Refused
from dh_events.application.campaign import view_of
from dh_events.application.seats import own_last_line
from dh_events.application.tokens import TABLE
from dh_events.history.records import GM
from dh_projections import recap, replay, state, stats
from dh_projections.audit.history import recent
from dh_projections.lens import Audience
from dh_projections.narration.pledges import pledges
from dh_projections.table.state import Foe, Pc, State
from dh_projections.table.waiting import waiting

_GM_ROWS = 60
_PLAYERS_ROWS = 20


def shell(call: Call) -> Response:
    """The page that every link opens. It holds nothing of the campaign, and its script asks for the screen."""
    return HTMLResponse(TEMPLATES.fill("shell"))


def screen(call: Call) -> Response:
    """This seat's screen, or a notice that says why there is none."""
    if not call.seat:
        hint = "Ask the GM for a new one. `dhlog serve` prints the GM's own."
        return _notice("This link has no seat", hint, HTTPStatus.UNAUTHORIZED)
    if not call.host.has_campaign:
        if call.seat == GM:
            return _form_to_start_a_campaign()
        return _notice("The GM is setting up", "This screen will follow.")
    try:
        return _live_screen(call)
    except LogError as error:
        hint = str(error) if call.seat == GM else "Tell the GM."
        return _notice("The log cannot be read", hint, HTTPStatus.SERVICE_UNAVAILABLE)


def _notice(message: str, hint: str, status: HTTPStatus = HTTPStatus.OK) -> Response:
    return HTMLResponse(TEMPLATES.fill("welcome", message=message, hint=hint), status.value)


def _form_to_start_a_campaign() -> Response:
    return HTMLResponse(TEMPLATES.fill("welcome", message=None))


def _live_screen(call: Call) -> Response:
    campaign = call.campaign
    with view_of(campaign).steady():
        now = state(campaign, audience=call.audience)
        history = recent(campaign, _GM_ROWS if call.seat == GM else _PLAYERS_ROWS, call.audience)
        unanswered = waiting(campaign)
        pledged = pledges(campaign)
        last = view_of(campaign).read(lambda timeline: own_last_line(timeline, call.seat))

    own = next((pc for pc in now.pcs.values() if pc.id == call.seat), None)
    if own is None and call.seat not in (GM, TABLE):
        return _notice("Your PC is not at the table", "Ask the GM.")
    html = TEMPLATES.fill(
        "player" if own else call.seat,
        campaign=campaign.name,
        now=now,
        history=history,
        rows=history.actions,
        waiting=unanswered,
        pledges=pledged,
        warnings=campaign.warnings,
        names={creature.id: creature.name for creature in creatures_in(now)},
        own=own,
        last={"number": last.number, "line": last.sentence or last.line} if last else None,
    )
    return HTMLResponse(html)


def creatures_in(now: State) -> list[Pc | Foe]:
    """Everybody that a screen can act on: the PCs, their companions and the foes."""
    return [*now.pcs.values(), *now.companions.values(), *now.foes.values()]


def page(call: Call) -> Response:
    """A recap, a replay or stats, as a page that stands alone."""
    call.require_gm()
    campaign = call.campaign
    sessions = sessions_meant(call.query("session"))
    audience: Audience = "gm" if call.query("gm") else "players"
    match call.request.path_params["name"]:
        case "recap":
            return HTMLResponse(recap_page(recap(campaign, sessions, audience=audience)))
        case "replay":
            return HTMLResponse(replay_page(replay(campaign, sessions, audience=audience)))
        case "stats":
            return HTMLResponse(stats_page(stats(campaign, sessions, audience=audience)))
    raise Refused("not_found", "There is no such page.", "Reload the screen.")
