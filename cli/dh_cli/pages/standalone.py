"""Pages that stand alone: each is one file, and asks nothing of the network."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from attrs import evolve
from markupsafe import Markup

from dh_cli.pages.colours import hues_of
from dh_cli.pages.documents import Document
from dh_cli.pages.sections import document
from dh_cli.pages.template_engine import Templates
from dh_cli.wording.text import clean, cleaned
from dh_projections.numbers.stats import Stats
from dh_projections.story.recap import Recap
from dh_projections.story.replay import Replay, ReplayBeat
from dh_projections.table.state import CountdownView, Foe, Pc, State

_TEMPLATES = Templates("dh_cli.pages")
_NO_TABLE: Any = None


class Tools(NamedTuple):
    """What a page offers while it is served: files to download, each a label and an address, and text for a chat."""

    downloads: Sequence[tuple[str, str]]
    # Each message as its rows.
    messages: Sequence[Sequence[str]]
    # The transcript whose recording the GM's replay can follow, and the address of its sound.
    sound: tuple[str, str] | None = None


def recap_page(view: Recap, tools: Tools | None = None) -> str:
    """A recap, to read."""
    return document_page(document(cleaned(view)), tools, campaign=clean(view.campaign))


def document_page(
    view: Document,
    tools: Tools | None = None,
    *,
    campaign: str = "",
    linked: Callable[[str], str] = str,
    home: tuple[str, str] | None = None,
) -> str:
    """A document, to read. `linked` gives the markup for some text, and `home` is a label and an address."""
    return _TEMPLATES.fill("document", document=view, campaign=campaign, linked=linked, home=home, tools=tools)


def stats_page(view: Stats, tools: Tools | None = None) -> str:
    """Stats, with their charts."""
    return _TEMPLATES.fill("stats", stats=view, tools=tools)


def replay_page(view: Replay, portraits: Mapping[str, str], tools: Tools | None = None) -> str:
    """A replay, to step through."""
    return "".join(replay_pieces(view, view.beats, portraits, tools))


def replay_pieces(
    view: Replay, beats: Iterable[ReplayBeat], portraits: Mapping[str, str], tools: Tools | None = None
) -> Iterator[str]:
    """The page for these beats, piece by piece. Each beat is let go of once it is drawn, since they are large."""
    deck = _Deck()
    macros: Any = _TEMPLATES.environment.get_template("beat.html").module
    rows, fears, marks = [], [], []
    party: dict[str, None] = {}
    for at, beat in enumerate(beats):
        board = json.dumps(deck.board(beat.state), separators=(",", ":"))
        fears.append(beat.state.fear)
        party |= dict.fromkeys(pc.id for pc in beat.state.pcs.values())
        told = cleaned(evolve(beat, state=_NO_TABLE))
        rows.append(macros.row(told, board))
        if told.turning_point:
            marks.append(_Mark(at, told.number, "turn", told.turning_point))
        elif told.starts_scene:
            marks.append(_Mark(at, told.number, "scene", told.story or "A new scene"))
    # Not through `fill`, whose cleaning would turn the markup back into text.
    return _TEMPLATES.environment.get_template("replay.html").generate(
        campaign=clean(view.campaign),
        title=clean(view.title),
        as_seen=view.as_seen,
        rows=rows,
        fears=fears,
        marks=marks,
        cards=deck.cards(),
        party=[(id, hue, portraits.get(id)) for id, hue in hues_of(party).items()],
        tools=tools,
    )


class _Mark(NamedTuple):
    at: int
    number: int
    kind: str
    label: str


class _Deck:
    """A replay's cards. Most are the same from beat to beat, so each is written once and a beat lists its own."""

    def __init__(self) -> None:
        self._macros: Any = _TEMPLATES.environment.get_template("cards.html").module
        self._index_by_html: dict[str, int] = {}
        self._last_drawn: dict[str, tuple[object, int]] = {}

    def cards(self) -> list[Markup]:
        """Every card drawn so far, in order."""
        return [Markup(html) for html in self._index_by_html]

    def board(self, now: State) -> list[list[int]]:
        """The indexes of the cards that show this table, a list for each row of the page."""
        return [
            [self._draw(self._macros.pool, evolve(now, pcs={}, companions={}, foes={}, threads={}))],
            [self._card(self._macros.pc, pc) for pc in (now.pcs | now.companions).values()],
            [self._card(self._macros.foe, foe) for foe in (now.foes | now.environments).values()],
            [self._card(self._macros.countdown, countdown) for countdown in now.countdowns.values()],
        ]

    def _card(self, macro: Any, subject: Pc | Foe | CountdownView) -> int:
        """Drawing is slow, so it is done only for a subject that has changed."""
        drawn, index = self._last_drawn.get(subject.id, (None, 0))
        if drawn != subject:
            index = self._draw(macro, subject)
            self._last_drawn[subject.id] = (subject, index)
        return index

    def _draw(self, macro: Any, subject: object) -> int:
        html = str(macro(cleaned(subject)))
        return self._index_by_html.setdefault(html, len(self._index_by_html))
