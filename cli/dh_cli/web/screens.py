"""The three screens, and the lines that they send."""

from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response

from dh_cli import hints
from dh_cli.commands.invoke import sessions
from dh_cli.pages import standalone as pages
from dh_cli.terminal.lines import CORRECTIONS
from dh_cli.web.api import line_and_key
from dh_cli.web.guard import Body, failed
from dh_cli.web.host import Host, audience_of
from dh_events import CampaignError, Conflict, LogError, NotUnderstood, Refused, limits
from dh_events.application.campaign import view_of
from dh_events.application.seats import own_last_line
from dh_events.events import HitLeftOpen
from dh_events.language.words import check_text, split
from dh_projections import narrate, recap, replay, state, stats
from dh_projections.audit.history import recent
from dh_projections.lens import Audience
from dh_projections.table.waiting import waiting

_ROWS = {"gm": 60, "players": 20}


def shell(host: Host, seat: str, request: Request, body: Body) -> Response:
    return HTMLResponse(pages.page("shell"))


def _notice(message: str, hint: str, status: int = 200) -> Response:
    return HTMLResponse(pages.page("welcome", message=message, hint=hint), status)


def screen(host: Host, seat: str, request: Request, body: Body) -> Response:
    if not seat:
        return _notice("This link has no seat", "Ask the GM for a new one. `dhlog serve` prints the GM's own.", 401)
    if host.seats.campaign is None:
        return _notice("The GM is setting up" * (seat != "gm"), "This screen will follow.")
    campaign, audience = host.campaign, audience_of(seat)
    try:
        with view_of(campaign).steady():
            now, history = state(campaign, audience=audience), recent(campaign, _ROWS[audience], audience)
            found, last = waiting(campaign), view_of(campaign).read(lambda timeline: own_last_line(timeline, seat))
    except LogError as error:
        return _notice("The log cannot be read", str(error) if seat == "gm" else "Tell the GM.", 503)
    own = next((pc for pc in now.pcs.values() if pc.id == seat), None)
    if own is None and seat not in ("gm", "table"):
        return _notice("Your PC is not at the table", "Ask the GM.")
    names = {one.id: one.name for group in (now.pcs, now.companions, now.foes) for one in group.values()}
    html = pages.page(
        "player" if own else seat, campaign=campaign.name, now=now, history=history, rows=history.actions,
        waiting=found, warnings=campaign.warnings,
        names=names, own=own, last=last and {"number": last.number, "line": last.line},
    )  # fmt: skip
    return HTMLResponse(html)


def gm_only(seat: str) -> None:
    if seat != "gm":
        raise Refused("forbidden", "That is for the GM's screen.", "Ask the GM.")


def _numbers(given: object) -> list[int]:
    if not isinstance(given, list) or not all(type(number) is int for number in given):
        raise NotUnderstood("bad_request", "Expected numbers.", "Reload the page.")
    return given


def line(host: Host, seat: str, request: Request, body: Body) -> Response:
    text, key = line_and_key(seat, body)
    if host.starts_campaign(seat, text):
        return JSONResponse({"html": ""})
    keep, drop = _numbers(body.get("keep", [])), _numbers(body.get("drop", []))
    seen = None if body.get("seen") is None else _numbers([body["seen"]])[0]
    words = split(text)
    corrects = len(words.words) > 1 and words.words[0].key in CORRECTIONS
    try:
        if seat == "gm" and corrects and (html := _preview(host, text, key, keep, drop, body)):
            return JSONResponse({"preview": True, "html": html})
        receipt = host.campaign.do(text, by=seat, key=key, keep=keep, drop=drop, seen=seen)
    except CampaignError as error:
        if error.conflicts and (html := _preview(host, text, key, keep, drop, {"ask": True})):
            return JSONResponse({"preview": True, "html": html})
        words.force = seat == "gm" and "`force`" in error.hint
        return failed(error, seat, forced=words.flagged(words.typed(words.words), words.story) * words.force)
    told = narrate(receipt, audience_of(seat))
    html = pages.page("receipt", told=told, line=text, conflicts=told.conflicts, chosen={"keep": (), "drop": ()})
    hits = [event.target for event in receipt.events if isinstance(event, HitLeftOpen) and told.kind == "play"]
    next_pad = f"damage?who={hits[0]}&on={receipt.number}" if len(hits) == 1 else None
    return JSONResponse({"preview": told.preview, "html": html, "next": next_pad})


def _preview(host: Host, text: str, key: str | None, keep: list[int], drop: list[int], body: Body) -> str | None:
    """What the GM must see before this correction is written, if anything."""
    told = narrate(host.campaign.do(text, key=key, preview=True, keep=keep, drop=drop))
    asks = body.get("ask") or any(not one.aimed for one in told.revised)
    if told.repeated or not (told.conflicts or (asks and not body.get("confirmed"))):
        return None
    # Those already settled stay listed, so that the GM can change their mind.
    conflicts: dict[int, Conflict] = {}
    for found in (host.campaign.do(text, preview=True, drop=some).conflicts for some in ((), drop)):
        conflicts |= {one.number: one for one in found}
    listed = {*keep, *drop, *(one.number for one in told.conflicts)}
    shown = [one for number, one in sorted(conflicts.items()) if number in listed]
    return pages.page("receipt", told=told, line=text, conflicts=shown, chosen={"keep": keep, "drop": drop})


def hint(host: Host, seat: str, request: Request, body: Body) -> Response:
    gm_only(seat)
    text, _ = line_and_key(seat, body)
    check_text(text, limits.LINE_LENGTH)
    taken, outlook = hints.outlook(host.campaign, text)
    word, options = hints.completions(host.campaign, text)
    return JSONResponse({"taken": taken, "outlook": outlook.replace(" -> ", " → "), "word": word, "options": options})


def page(host: Host, seat: str, request: Request, body: Body) -> Response:
    gm_only(seat)
    campaign, which = host.campaign, sessions(request.query_params.get("session"))
    audience: Audience = "gm" if request.query_params.get("gm") else "players"
    match request.path_params["name"]:
        case "recap":
            return HTMLResponse(pages.recap(recap(campaign, which, audience=audience)))
        case "replay":
            return HTMLResponse(pages.replay(replay(campaign, which, audience=audience)))
        case "stats":
            return HTMLResponse(pages.stats(stats(campaign, which, audience=audience)))
    raise Refused("not_found", "There is no such page.", "Reload the screen.")
