"""Recaps, replays, stats and the journal at addresses of their own. Each holds a key to that one page, and no token."""

from http import HTTPStatus
from io import BytesIO
from urllib.parse import quote
from zipfile import ZIP_DEFLATED, ZipFile

from starlette.responses import HTMLResponse, Response

from dh_cli.audio.sources import has_sound
from dh_cli.context import file_name
from dh_cli.pages import markdown, portraits, recaps
from dh_cli.pages.journal import Format, journal
from dh_cli.pages.memory_pages import preparation_document, so_far_document
from dh_cli.pages.spreadsheet import spreadsheet
from dh_cli.pages.standalone import Tools, document_page, recap_page, replay_page, stats_page
from dh_cli.web.bodies import bytes_in
from dh_cli.web.calls import Call
from dh_cli.web.screen_templates import TEMPLATES
from dh_cli.web.talk import address_of_sound
from dh_cli.wording.sessions import sessions_meant
from dh_cli.wording.text import cleaned
from dh_events import Refused
from dh_events.application.campaign import view_of
from dh_events.application.talk.listener import Listener
from dh_events.events.ids import Id
from dh_events.events.vocabulary import Kind
from dh_events.history.records import GM
from dh_events.importers.formats import own_library
from dh_projections import preparation, recap, replay, stats
from dh_projections.lens import Audience
from dh_projections.story.previously import Length
from dh_projections.story.so_far import story_so_far

_MEDIA_TYPES = {"html": "text/html", "md": "text/markdown", "csv": "text/csv"}
_LENGTHS: dict[str, Length] = {"recap": "standard", "short": "short", "full": "full"}
_ALSO = dict.fromkeys([*_LENGTHS, "prep", "so-far"], ("Download as Markdown", "md"))
_ALSO["stats"] = ("Download as a spreadsheet", "csv")
_JOURNALS: dict[str, Format] = {"journal": "md", "site": "html"}


def address_of(call: Call, name: str, session: object, audience: Audience = "players") -> str:
    """Where this seat can read a page."""
    path = f"/read/{audience}/{name}/{session}"
    return f"{call.host.site.root}{path}?key={call.host.tokens.signature(call.seat, path)}"


def page(call: Call) -> Response:
    """The page at such an address, or with `file` that page to save."""
    audience, name, session = (call.request.path_params[part] for part in ("audience", "name", "session"))
    key = call.query("key") or ""
    signer = call.host.tokens.signer_of(key, f"/read/{audience}/{name}/{session}")
    if signer is None or (audience != "players" and signer != GM):
        notice = TEMPLATES.fill("ended", hint="Open it again from Recaps, on the screen.")
        return HTMLResponse(notice, HTTPStatus.UNAUTHORIZED)
    if name == "library" and audience == "gm":
        text = own_library.write(view_of(call.campaign).table())
        return Response(text, media_type="application/json", headers=_saved_as(f"{call.campaign.name} library", "json"))
    wanted = "zip" if name in _JOURNALS else call.query("file")
    if name not in _JOURNALS and wanted not in _MEDIA_TYPES:
        kinds = [("Download", "html"), *([_ALSO[name]] if name in _ALSO else [])]
        downloads = [(label, f"?key={key}&file={kind}") for label, kind in kinds]
        return HTMLResponse(_text(call, name, session, audience, "html", downloads))
    title = f"{call.campaign.name} {session} {name}" + (" gm" if audience == "gm" else "")
    headers = _saved_as(title, str(wanted))
    if name in _JOURNALS:
        data = _zipped(journal(call.campaign, audience, _JOURNALS[name]))
        return Response(data, media_type="application/zip", headers=headers)
    text = _text(call, name, session, audience, str(wanted))
    data = text.encode("utf-8-sig" if wanted == "csv" else "utf-8")
    return Response(data, media_type=_MEDIA_TYPES[str(wanted)], headers=headers)


def _saved_as(title: str, suffix: str) -> dict[str, str]:
    name = quote(f"{file_name(title).removesuffix('.dhlog')}.{suffix}")
    return {"Content-Disposition": f"attachment; filename*=UTF-8''{name}"}


def _zipped(files: dict[str, str]) -> bytes:
    data = BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


def portrait(call: Call) -> Response:
    """Keeps the picture that the GM chose for a PC."""
    call.require_gm()
    pc = view_of(call.campaign).table().creatures.get(Id(str(call.body.get("who"))))
    if pc is None or pc.kind != Kind.PC:
        raise Refused("not_found", "That PC is no longer at the table.", "Look at the screen again.")
    portraits.keep(call.campaign, pc.id, bytes_in(call.body, "data"))
    return Response(status_code=HTTPStatus.NO_CONTENT)


def page_for_the_gm(call: Call) -> Response:
    """A page as it would be saved, for a request that has the GM's token."""
    call.require_gm()
    audience: Audience = "gm" if call.query("gm") else "players"
    return HTMLResponse(_text(call, call.request.path_params["name"], call.query("session"), audience, "html"))


def _text(
    call: Call,
    name: str,
    session: str | None,
    audience: Audience,
    kind: str,
    downloads: list[tuple[str, str]] | None = None,
) -> str:
    campaign, sessions = call.campaign, sessions_meant(session)

    def tools(messages: list[str]) -> Tools | None:
        return Tools(downloads, [message.split("\n") for message in messages]) if downloads else None

    if name == "stats":
        numbers = cleaned(stats(campaign, sessions, audience=audience))
        return spreadsheet(numbers) if kind == "csv" else stats_page(numbers, tools([recaps.stats_for_chat(numbers)]))
    if name == "prep" and audience == "gm":
        notes = preparation_document(cleaned(preparation(campaign)))
        return "\n".join(markdown.rows(notes)) + "\n" if kind == "md" else document_page(notes, tools([]))
    if name == "so-far":
        story = so_far_document(cleaned(story_so_far(campaign)))
        return "\n".join(markdown.rows(story)) + "\n" if kind == "md" else document_page(story, tools([]))
    if name not in (*_LENGTHS, "replay"):
        raise Refused("not_found", "There is no such page.", "Reload the screen.")
    # What is copied for a chat is the players' recap, whoever's page it is on.
    length = _LENGTHS.get(name, "standard")
    chat = recaps.discord(cleaned(recap(campaign, sessions, length=length))) if downloads else []
    if name == "replay":
        beats, offered = replay(campaign, sessions, audience=audience), tools(chat)
        heard = next((beat.heard for beat in beats.beats if beat.heard), None)
        if offered and heard and has_sound(heard, Listener(campaign)):
            offered = offered._replace(sound=(heard.transcript, address_of_sound(call, heard.transcript)))
        return replay_page(beats, portraits.addresses(campaign), offered)
    told = cleaned(recap(campaign, sessions, audience=audience, length=length))
    return "\n".join(recaps.markdown(told)) + "\n" if kind == "md" else recap_page(told, tools(chat))
