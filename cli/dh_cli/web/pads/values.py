"""What particular forms need to know, as values for their templates."""

from typing import Any

import segno

from dh_cli.web.bodies import is_number
from dh_cli.web.calls import Call
from dh_events import Campaign, NotUnderstood, Refused
from dh_events.application.campaign import view_of
from dh_events.application.completing import editable
from dh_events.application.tokens import TABLE
from dh_events.events import DualityRolled
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Kind, Side
from dh_events.rules.boundaries import TENSIONS
from dh_events.rules.sheets import TRAITS
from dh_projections import history, state
from dh_projections.sessions import chosen, label
from dh_projections.table.waiting import waiting

Values = dict[str, Any]
_MOST_RESULTS = 50
_OTHER_SIDE: dict[str | None, Side] = {Side.HOPE: Side.FEAR, Side.FEAR: Side.HOPE}


def traits(call: Call) -> Values:
    """The traits that a sheet has."""
    return {"traits": TRAITS}


def tensions(call: Call) -> Values:
    """The tensions that a scene may have."""
    return {"tensions": list(TENSIONS)}


def hit_to_answer(call: Call) -> Values:
    """The number of the attack whose damage is being given."""
    return {"on": _number(call, "on")}


def what_is_waiting(call: Call) -> Values:
    """The hits and rolls that are still open."""
    return {"waiting": waiting(call.campaign)}


def band_of_minions(call: Call) -> Values:
    """How many minions could join this foe's attack."""
    table = view_of(call.campaign).table()
    attacker = table.creatures[Id(call.request.query_params["who"])]
    band = [foe for foe in table.of_kind(Kind.FOE) if foe.sheet.minion and foe.block == attacker.block and not foe.gone]
    return {"band": len(band)}


def known_blocks(call: Call) -> Values:
    """The names of the stat blocks that a foe can be added from."""
    blocks = view_of(call.campaign).table().blocks.values()
    return {"blocks": sorted(block.name for block in blocks if block.kind == Kind.FOE)}


def line_to_fix(call: Call) -> Values:
    """A line as it now reads, and for a roll the side that it might have been with instead."""
    number = _number(call, "number")
    return {
        "number": number,
        "line": _editable_unless_struck(call.campaign, number),
        "other_side": _other_side(call.campaign, number),
    }


def _editable_unless_struck(campaign: Campaign, number: int) -> str | None:
    try:
        return editable(campaign, number)
    except Refused as error:
        if error.code != "struck":
            raise
        return None


def _other_side(campaign: Campaign, number: int) -> Side | None:
    action = view_of(campaign).read(lambda timeline: timeline.actions.get(number))
    if action is None:
        return None
    for event in action.events:
        if isinstance(event, DualityRolled):
            return _OTHER_SIDE.get(event.side)
    return None


def search_results(call: Call) -> Values:
    """The latest actions, from any session, that hold the text searched for."""
    text = call.query("text") or ""
    rows = history(call.campaign, text=text).actions[-_MOST_RESULTS:] if text else ()
    return {"text": text, "rows": rows}


def sessions(call: Call) -> Values:
    """Each session's number and title."""
    spans = view_of(call.campaign).read(lambda timeline: chosen(timeline, "all"))
    return {"sessions": [(span.number, label([span], gm=True)) for span in spans]}


def links(call: Call) -> Values:
    """The link and the QR code for the table's seat and for each PC's."""
    seats = [_link(call, TABLE, "the table")]
    seats += [_link(call, pc.id, pc.name) for pc in state(call.campaign).pcs.values()]
    return {"seats": seats, "lan": call.host.lan}


def _link(call: Call, seat: str, name: str) -> Values:
    link = f"{call.host.address}/#{call.host.tokens.token(seat)}"
    code = segno.make(link).svg_data_uri(light="white", scale=6)
    return {"id": seat, "name": name, "link": link, "code": code}


def _number(call: Call, name: str) -> int:
    text = call.query(name) or ""
    if not is_number(text):
        raise NotUnderstood("bad_request", f"`{name}` must be a number.", "Reload the page.")
    return int(text)
