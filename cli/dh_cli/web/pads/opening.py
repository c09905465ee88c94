"""Opens a form for a seat that may have it."""

from starlette.responses import HTMLResponse, Response

from dh_cli.web.calls import Call
from dh_cli.web.pads.forms import FORMS, Form
from dh_cli.web.screens import creatures_in
from dh_cli.web.templating import TEMPLATES
from dh_events import Refused
from dh_events.application.tokens import TABLE
from dh_events.history.records import GM
from dh_projections import state


def pad(call: Call) -> Response:
    """The form that the address names. The GM may also send `revoke`, to end a seat's link first."""
    form = FORMS.get(call.request.path_params["name"])
    if not _a_player_may(call, form):
        call.require_gm()
    if "revoke" in call.body:
        call.host.tokens.revoke(str(call.body["revoke"]))

    now = state(call.campaign, audience=call.audience)
    who = next((creature for creature in creatures_in(now) if creature.id == call.query("who")), None)
    if form is None or (form.about is not None and not isinstance(who, form.about)):
        raise Refused("not_found", "That is no longer at the table.", "Look at the screen again.")

    own_values = form.values(call) if form.values else {}
    standing = [foe for foe in now.foes.values() if not foe.defeated]
    html = TEMPLATES.fill(f"pads/{form.name}", now=now, who=who, gm=call.seat == GM, standing=standing, **own_values)
    return HTMLResponse(html)


def _a_player_may(call: Call, form: Form | None) -> bool:
    return form is not None and form.open_to_players and call.seat != TABLE and not call.body
