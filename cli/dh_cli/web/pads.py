"""The forms that a screen opens. Each only builds a line, which is sent like any other."""

from collections.abc import Callable
from typing import Any

import segno
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from dh_cli import hints
from dh_cli.pages import standalone as pages
from dh_cli.web.guard import Body
from dh_cli.web.host import Host, audience_of
from dh_cli.web.screens import gm_only
from dh_events import NotUnderstood, Refused
from dh_events.application.campaign import view_of
from dh_events.events import DualityRolled
from dh_events.rules.boundaries import TENSIONS
from dh_events.rules.sheets import TRAITS
from dh_projections import history, state
from dh_projections.sessions import chosen, label
from dh_projections.table.state import Foe, Pc
from dh_projections.table.waiting import waiting

Values = dict[str, Any]
_FOR_PLAYERS = ("roll", "damage", "death", "downtime")
_ABOUT = {"roll": Pc, "death": Pc, "downtime": Pc, "attack": Foe, "damage": object, "adjust": object}
_PLAIN = ("pc", "countdown", "move", "harm", "story", "scene", "rest")


def _number(request: Request, name: str) -> int:
    text = request.query_params.get(name, "")
    if not (text.isascii() and text.isdecimal() and len(text) < 10):
        raise NotUnderstood("bad_request", f"`{name}` must be a number.", "Reload the page.")
    return int(text)


def _band(host: Host, request: Request) -> Values:
    """How many minions could join this foe's attack."""
    table = view_of(host.campaign).read(lambda timeline: timeline.head)
    foe = table.creatures[request.query_params["who"]]
    return {"band": sum(one.block == foe.block and not one.gone for one in table.of_kind("foe") if one.sheet.minion)}


def _blocks(host: Host, request: Request) -> Values:
    known = view_of(host.campaign).read(lambda timeline: timeline.head.blocks)
    return {"blocks": sorted(block.name for block in known.values() if block.kind == "foe")}


def _fix(host: Host, request: Request) -> Values:
    number = _number(request, "number")
    try:
        line = hints.editable(host.campaign, number)
    except Refused as error:
        if error.code != "struck":
            raise
        line = None
    action = view_of(host.campaign).read(lambda timeline: timeline.actions.get(number))
    sides = [event.side for event in (action.events if action else ()) if isinstance(event, DualityRolled)]
    return {"number": number, "line": line, "other_side": {"hope": "fear", "fear": "hope"}.get(str(sides and sides[0]))}


def _find(host: Host, request: Request) -> Values:
    text = request.query_params.get("text", "")
    return {"text": text, "found": history(host.campaign, text=text).actions[-50:] if text else ()}


def _sessions(host: Host, request: Request) -> Values:
    spans = view_of(host.campaign).read(lambda timeline: chosen(timeline, "all"))
    return {"sessions": [(span.number, label([span], gm=True)) for span in spans]}


def _share(host: Host, request: Request) -> Values:
    seats = []
    for id, name in [("table", "the table"), *((pc.id, pc.name) for pc in state(host.campaign).pcs.values())]:
        link = f"{host.address}/#{host.seats.token(id)}"
        seats.append(
            {"id": id, "name": name, "link": link, "code": segno.make(link).svg_data_uri(light="white", scale=6)}
        )
    return {"seats": seats, "lan": host.lan}


_MORE: dict[str, Callable[[Host, Request], Values]] = {
    "adjust": lambda host, request: {"waiting": waiting(host.campaign)},
    "attack": _band,
    "damage": lambda host, request: {"on": _number(request, "on")},
    "foe": _blocks,
    "fix": _fix,
    "find": _find,
    "sessions": _sessions,
    "share": _share,
}


def pad(host: Host, seat: str, request: Request, body: Body) -> Response:
    name = request.path_params["name"]
    if name not in _FOR_PLAYERS or seat == "table" or body:
        gm_only(seat)
    if "revoke" in body:
        host.seats.revoke(str(body["revoke"]))
    now = state(host.campaign, audience=audience_of(seat))
    everyone: list[Pc | Foe] = [*now.pcs.values(), *now.companions.values(), *now.foes.values()]
    who = next((one for one in everyone if one.id == request.query_params.get("who")), None)
    if name not in (*_ABOUT, *_PLAIN, *_MORE) or (name in _ABOUT and not (who and isinstance(who, _ABOUT[name]))):
        raise Refused("not_found", "That is no longer at the table.", "Look at the screen again.")
    values: Values = {"now": now, "who": who, "gm": seat == "gm", "traits": TRAITS, "tensions": list(TENSIONS)}
    values |= {"standing": [foe for foe in now.foes.values() if not foe.defeated]}
    return HTMLResponse(pages.page(f"pads/{name}", **values, **(_MORE[name](host, request) if name in _MORE else {})))
