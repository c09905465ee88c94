"""The campaign's memory and the page to prepare from, as documents."""

from collections.abc import Sequence

from dh_cli.pages.documents import Document, Layout, ListItem, Section
from dh_cli.pages.sections import resume_with
from dh_cli.wording.text import dotted
from dh_events.grammar.names import listed
from dh_projections.narration.words import counted
from dh_projections.story.memory import Memory, Remembered
from dh_projections.story.preparation import Preparation, Share
from dh_projections.story.prose import quoted, sentence, unstopped

_NAMED = ("people", "places")


def in_sessions(numbers: Sequence[int]) -> str:
    """Such as "session 2" or "sessions 1 to 4 and 7"."""
    runs: list[list[int]] = []
    for number in filter(None, numbers):
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    if not runs:
        return "before the first session"
    parts = [text for run in runs for text in ([f"{run[0]} to {run[-1]}"] if run[2:] else map(str, run))]
    return f"session{'s' if numbers[1:] else ''} {listed(parts)}"


def entry_of(kind: str, one: Remembered) -> ListItem:
    """One thing, with what was noted of it and where it appeared."""
    notes = " ".join(
        sentence(note.text) + (" (secret)" if note.secret and not one.secret else "") for note in one.notes
    )
    number = f"#{one.number}" if kind in ("threads", "notes") else None
    status = one.status if kind != "quotes" and one.status != "open" else None
    aside = dotted(status, in_sessions(one.sessions), number, "secret" if one.secret else None)
    if kind in _NAMED:
        known = (unstopped(note.text) + (" (secret)" if note.secret and not one.secret else "") for note in one.notes)
        return ListItem(one.name, "; ".join(known), aside=aside)
    if kind == "quotes":
        return ListItem(one.status, quoted(sentence(one.name)), aside=aside)
    return ListItem("", f"{sentence(one.name, may_ask=kind == 'threads')} {notes}".strip(), aside=aside)


def list_of(kind: str, things: Sequence[Remembered], heading: str | None = None) -> Section:
    """A list of one kind. Open threads come before those that were resolved."""
    in_order = sorted(things, key=lambda one: kind == "threads" and one.status == "resolved")
    return Section(kind.title() if heading is None else heading, Layout.LIST, [entry_of(kind, one) for one in in_order])


def memory_document(view: Memory, searched: str = "") -> Document:
    """Every list."""
    hint = "Nothing matches." if searched else "Nothing yet. `npc`, `place`, `clue`, `thread` and `loot` add to it."
    sections = [list_of(kind, things) for kind, things in view.lists().items()]
    return Document(view.campaign, quoted(searched) if searched else "", sections, "" if sections else hint)


def preparation_document(view: Preparation) -> Document:
    """The page to prepare from."""
    stopped = " ".join(said.text for said in view.stopped) or "Nothing has happened yet."
    waiting = [ListItem("", one.text, aside=f"#{one.number}") for one in view.waiting]
    sections = [
        Section("Where we stopped", Layout.PROSE, [ListItem(view.scene, stopped)]),
        list_of("threads", view.threads, "Open threads"),
        list_of("clues", view.clues, "Recent clues"),
        Section(
            "Recent secrets", Layout.LIST, [entry_of("people" if one.notes else "notes", one) for one in view.secrets]
        ),
        Section(
            "Prepared", Layout.LIST, [*waiting, *(ListItem("", plan, aside="encounter") for plan in view.encounters)]
        ),
        Section("The spotlight, least first", Layout.LIST, [ListItem(one.name, _share(one)) for one in view.spotlight]),
        resume_with(view.table),
    ]
    return Document("To prepare from", dotted(view.campaign, f"after {view.title}", "for the GM alone"), sections)


def _share(share: Share) -> str:
    if not share.sessions:
        return "has not played lately"
    return f"{counted(share.rolls, 'action roll')} in {counted(share.sessions, 'session')}"
