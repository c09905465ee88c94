"""Opens a form for a seat that may have it."""

from urllib.parse import parse_qsl

from starlette.responses import HTMLResponse, Response

from dh_cli.web.calls import Call
from dh_cli.web.pads.forms import FORMS
from dh_cli.web.pads.opened import Opened, gone
from dh_cli.web.screen_templates import TEMPLATES
from dh_cli.web.views import creatures_in, state_for
from dh_events.application.tokens import TABLE
from dh_events.history.records import GM
from dh_events.rules.sheets import TRAITS


def pad(call: Call) -> Response:
    """The form that the address names. The GM may also send `revoke`, to end a seat's link first."""
    if "revoke" in call.body:
        call.require_gm()
        call.host.tokens.revoke(str(call.body["revoke"]))
    return HTMLResponse(pad_html(call, f"{call.request.path_params['name']}?{call.request.url.query}"))


def pad_html(call: Call, address: str) -> str:
    """The form at this address."""
    name, _, query = address.partition("?")
    form, opened = FORMS.get(name), Opened(call, dict(parse_qsl(query)))
    subject = opened.creature
    is_anothers = "who" in opened.asked and (subject is None or call.seat not in (subject.id, subject.owner))
    if form is None or not form.open_to_players or call.seat == TABLE or is_anothers:
        call.require_gm()
    now = state_for(call)
    who = next((creature for creature in creatures_in(now) if creature.id == opened.asked.get("who")), None)
    if form is None or (form.about is not None and not isinstance(who, form.about)):
        raise gone()
    party = [pc for pc in now.pcs.values() if not pc.down and not pc.away]
    return TEMPLATES.fill(
        f"pads/{form.name}",
        now=now,
        who=who,
        gm=call.seat == GM,
        is_the_app=call.host.site.is_the_app,
        asked=opened.asked,
        traits=TRAITS,
        party=party,
        allies=[pc for pc in party if pc is not who],
        standing=[foe for foe in now.foes.values() if not foe.defeated],
        **(form.values(opened) if form.values else {}),
    )
