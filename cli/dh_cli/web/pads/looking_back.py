"""What the pads for searches and recaps need to know."""

from dh_cli.pages.memory_pages import memory_document
from dh_cli.web.pads.opened import Opened, Values
from dh_cli.web.shared_pages import address_of
from dh_cli.wording.sessions import sessions_meant
from dh_events.application.campaign import view_of
from dh_events.history.records import GM
from dh_projections import history, memory
from dh_projections.audit.plays import play_of
from dh_projections.by_session import titles
from dh_projections.lens import Audience
from dh_projections.sessions import label
from dh_projections.story.memory import KINDS
from dh_projections.story.preparation import waiting

_MOST_RESULTS = 100
_PAGES: tuple[tuple[str, str, Audience], ...] = (
    ("Recap", "recap", "players"),
    ("Short", "short", "players"),
    ("Full", "full", "players"),
    ("Replay", "replay", "players"),
    ("Stats", "stats", "players"),
    ("GM's recap", "recap", "gm"),
    ("GM's replay", "replay", "gm"),
    ("GM's stats", "stats", "gm"),
)
_OF_THE_CAMPAIGN: tuple[tuple[str, str, Audience], ...] = (
    ("The story so far", "so-far", "players"),
    ("Journal for Obsidian", "journal", "players"),
    ("Journal as a site", "site", "players"),
    ("GM's page to prepare from", "prep", "gm"),
    ("GM's journal", "journal", "gm"),
)


def search_results(opened: Opened) -> Values:
    """The actions of one session, or of any that hold the text searched for."""
    campaign, text, session = opened.call.campaign, opened.asked.get("text"), opened.asked.get("session")
    rows = history(campaign, sessions_meant(session), text=text).actions
    plays = [play_of(view_of(campaign), row) for row in reversed(rows[-_MOST_RESULTS:])]
    return {"plays": plays, "sessions": range(opened.table.session, 0, -1)}


def pages(opened: Opened) -> Values:
    """Each session's title, with the addresses of the pages that this seat may read."""
    call, is_gm = opened.call, opened.call.seat == GM
    spans = titles(view_of(call.campaign))
    sessions: list[tuple[object, str]] = [(span.number, label([span], gm=is_gm)) for span in reversed(spans)]
    sessions += [("all", "The whole campaign")] if len(spans) > 1 else []
    readable = [page for page in _PAGES if is_gm or page[2] == "players"]
    return {
        "sessions": [
            (title, session, [(words, address_of(call, name, session, audience)) for words, name, audience in readable])
            for session, title in sessions
        ],
        "others": [
            (words, address_of(call, name, "all", audience))
            for words, name, audience in _OF_THE_CAMPAIGN
            if is_gm or audience == "players"
        ],
    }


def lists(opened: Opened) -> Values:
    """The campaign's memory, as far as this seat may know it."""
    text, kind = opened.asked.get("text", ""), opened.asked.get("kind")
    view = memory(opened.call.campaign, text, kind=kind if kind in KINDS else None, audience=opened.call.audience)
    return {
        "kinds": KINDS[:-1],
        "sections": memory_document(view, text, with_offers=False).sections,
        "alike": view.alike,
    }


def prepared(opened: Opened) -> Values:
    """The story lines that wait to happen."""
    return {"waiting": waiting(view_of(opened.call.campaign))}
