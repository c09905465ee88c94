"""Something to read, in a form that Markdown and a page can both show."""

from collections.abc import Sequence
from typing import NamedTuple

from dh_events.events.vocabulary import Term
from dh_projections.story.statements import Statement
from dh_projections.table.state import State


class Layout(Term):
    """How a section's entries are set out."""

    PROSE = "prose"
    LIST = "list"


class ListItem(NamedTuple):
    """A paragraph or a bullet. `lead` comes first in bold, `aside` last, and `actions` are those that it tells of."""

    lead: str
    text: str
    actions: tuple[int, ...] = ()
    aside: str = ""


class Section(NamedTuple):
    """Entries under a heading. A page draws a `table` as cards in their place."""

    heading: str
    layout: Layout
    entries: Sequence[ListItem]
    for_gm: bool = False
    table: State | None = None


class Document(NamedTuple):
    """Sections under a title. Those with no entries are not shown."""

    title: str
    byline: str
    sections: Sequence[Section]
    opening: str = ""


def bullets(heading: str, statements: Sequence[Statement], *, for_gm: bool = False) -> Section:
    """A list of statements."""
    return Section(heading, Layout.LIST, [ListItem("", one.text, one.actions) for one in statements], for_gm)
