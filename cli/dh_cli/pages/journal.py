"""The whole campaign as linked notes: Markdown that Obsidian opens, or a small site."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from typing import Literal
from urllib.parse import quote

from markupsafe import Markup, escape

from dh_cli.pages import markdown
from dh_cli.pages.documents import Document, Layout, ListItem, Section
from dh_cli.pages.memory_pages import list_of, page_on, preparation_document
from dh_cli.pages.sections import document
from dh_cli.pages.standalone import document_page
from dh_cli.wording.text import clean, cleaned
from dh_events import Campaign
from dh_events.application.campaign import view_of
from dh_events.history.timeline import Timeline
from dh_projections import memory, preparation
from dh_projections.by_session import by_session
from dh_projections.lens import Audience, Lens
from dh_projections.sessions import Span
from dh_projections.story.recap import recap_of

Format = Literal["md", "html"]
HOME = "index"
_LONGEST_NAME_BYTES = 100
_NOT_IN_A_FILE_NAME = re.compile(r'[<>:"/\\|?*#^\[\]%`$&~=]')
_NOT_IN_A_LINK = re.compile(r"[][|<>`*_~$\\^#]|%%|==|&\w+;")
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


def journal(campaign: Campaign, audience: Audience, format: Format) -> dict[str, str]:
    """Each file's text, by its path within the journal."""
    with view_of(campaign).steady():
        book = _Book(campaign, audience)
    draw = book.as_markdown if format == "md" else book.as_page
    return {f"{path}.{format}": draw(path) for path in book.notes}


class _Book:
    """A journal's notes by path, and the words that link to them."""

    def __init__(self, campaign: Campaign, audience: Audience) -> None:
        self.notes: dict[str, Document] = {}
        self._links: dict[str, str] = {}
        self._name = clean(campaign.name)
        lists = cleaned(memory(campaign, audience=audience)).lists()
        contents = [Section("Sessions", Layout.LIST, list(self._sessions(campaign, audience)))]
        for kind in ("people", "places"):
            entries = [ListItem("", one.name) for one in lists.get(kind, ())]
            contents.append(Section(kind.title(), Layout.LIST, sorted(entries)))
            for one in lists.get(kind, ()):
                self._add(one.name, f"{kind.title()}/", page_on(one), one.also)
        others = {
            kind.title(): Document(kind.title(), "", [list_of(kind, lists[kind], "")])
            for kind in lists
            if kind not in ("people", "places")
        }
        if audience == "gm":
            others["To prepare from"] = preparation_document(cleaned(preparation(campaign)))
        self._at_home = {title: title for title in others}
        self.notes |= others
        contents.append(Section("Lists", Layout.LIST, [ListItem("", title) for title in others]))
        self.notes[HOME] = Document(
            self._name, "The GM's journal, with its secrets" if audience == "gm" else "", contents
        )

    def _sessions(self, campaign: Campaign, audience: Audience) -> Iterator[ListItem]:
        def written(timeline: Timeline, span: Span, lens: Lens) -> tuple[Document, ListItem]:
            told = cleaned(recap_of(timeline, [span], campaign.name, lens, "full"))
            return document(told), ListItem(told.title, told.arc.text if told.arc else "")

        for session in by_session(view_of(campaign), "journal", audience, written, tuple[Document, ListItem]):
            if session.number:
                self._add(f"Session {session.number}", "Sessions/", session.value[0])
                yield session.value[1]

    def _add(self, name: str, folder: str, note: Document, also: Sequence[str] = ()) -> None:
        """Files a note under a name that every system allows, and that differs from the rest in more than case."""
        stem = " ".join(_NOT_IN_A_FILE_NAME.sub(" ", name).split())
        stem = stem.encode()[:_LONGEST_NAME_BYTES].decode(errors="ignore").strip(". ") or "Unnamed"
        path = first = folder + (f"_{stem}" if _DEVICE.match(stem) else stem)
        taken = {known.casefold() for known in self.notes}
        for copy in range(2, len(taken) + 3):
            if path.casefold() not in taken:
                break
            path = f"{first} {copy}"
        self.notes[path] = note
        for words in (name, *also):
            self._links.setdefault(words, path)

    def _pieces(self, text: str, here: str) -> Iterator[tuple[str, str | None]]:
        """The text in pieces, each with the path that it links to, if any."""
        links = self._links | (self._at_home if here == HOME else {})
        names = sorted((name for name, path in links.items() if path != here and name in text), key=len, reverse=True)
        pieces = re.split(rf"(?<!\w)({'|'.join(map(re.escape, names))})(?!\w)", text) if names else [text]
        for index, piece in enumerate(pieces):
            yield piece, links[piece] if index % 2 else None

    def as_markdown(self, here: str) -> str:
        def linked(text: str) -> str:
            pieces = self._pieces(text, here)
            marked = "".join(_wikilink(piece, path) if path else markdown.escaped(piece) for piece, path in pieces)
            return marked.replace("![[", r"\![[")

        way_home = [] if here == HOME else ["", "---", "", _wikilink(self._name, HOME)]
        return "\n".join([*markdown.rows(self.notes[here], linked), *way_home, ""])

    def as_page(self, here: str) -> str:
        def address(path: str) -> str:
            return quote(posixpath.relpath(f"/{path}.html", f"/{posixpath.dirname(here)}"))

        def linked(text: str) -> Markup:
            link = Markup('<a href="{}">{}</a>')
            pieces = self._pieces(text, here)
            return Markup().join(link.format(address(path), piece) if path else escape(piece) for piece, path in pieces)

        return document_page(
            self.notes[here], linked=linked, home=None if here == HOME else (self._name, address(HOME))
        )


def _wikilink(words: str, path: str) -> str:
    """A link's words cannot be escaped, so those that might be taken for markup stand beside it."""
    return f"{markdown.escaped(words)} [[{path}|↗]]" if _NOT_IN_A_LINK.search(words) else f"[[{path}|{words}]]"
