"""A recap's sections, which its Markdown and its page both show."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dh_cli.wording.table import remarks
from dh_cli.wording.text import dotted
from dh_events.events.vocabulary import Holder, Status, Term
from dh_events.language.names import listed
from dh_projections.story.previously import Statement
from dh_projections.story.recap import Recap
from dh_projections.table.state import Foe, Pc, State


class Layout(Term):
    """How a section's entries are set out."""

    PROSE = "prose"
    RANKED = "ranked"
    LIST = "list"


class Entry(NamedTuple):
    """A paragraph or a bullet. `lead` comes first in bold, and `actions` are the numbers that it tells of."""

    lead: str
    text: str
    actions: tuple[int, ...] = ()


class Section(NamedTuple):
    """Entries under a heading. `shows_table` marks the one that a page draws as cards instead."""

    heading: str
    layout: Layout
    entries: Sequence[Entry]
    for_gm: bool = False
    shows_table: bool = False


def byline(recap: Recap) -> str:
    """The campaign, the days played, and who was there."""
    days = [f"{day.day} {day:%B %Y}" for day in dict.fromkeys([recap.began, recap.ended]) if day]
    players = f"with {listed(recap.players)}" if recap.players else None
    return dotted(recap.campaign, " to ".join(days), players)


def sections(recap: Recap) -> list[Section]:
    """The sections that have something in them, in order."""
    every = [
        Section("Previously", Layout.PROSE, _previously(recap)),
        Section("Turning points", Layout.RANKED, _entries(recap.turning_points)),
        Section("In the spotlight", Layout.LIST, _entries(recap.moments)),
        Section("People met", Layout.LIST, _entries(recap.people)),
        Section("Loot", Layout.LIST, _entries(recap.loot)),
        Section("Open threads", Layout.LIST, _entries(recap.threads)),
        Section("Resume with", Layout.LIST, list(_resume(recap.resume)), shows_table=True),
    ]
    if recap.gm:
        every += [
            _for_gm("secrets", recap.gm.secrets),
            _for_gm("Fear", recap.gm.fear + recap.gm.scenes),
            _for_gm("the spotlight", recap.gm.spotlight),
            _for_gm("rulings", recap.gm.rulings),
        ]
    return [section for section in every if section.entries]


def _entries(statements: Sequence[Statement]) -> list[Entry]:
    return [Entry("", statement.text, statement.actions) for statement in statements]


def _for_gm(topic: str, statements: Sequence[Statement]) -> Section:
    return Section(f"For the GM: {topic}", Layout.LIST, _entries(statements), for_gm=True)


def _previously(recap: Recap) -> list[Entry]:
    entries = []
    for passage in recap.previously:
        text = " ".join(sentence.text for sentence in passage.sentences)
        actions = tuple(number for sentence in passage.sentences for number in sentence.actions)
        entries.append(Entry(passage.title, text, actions))
    return entries or [Entry("", "Nothing has happened yet.")]


def _resume(now: State) -> Iterator[Entry]:
    spotlight = ", and the GM has the spotlight" if now.spotlight == Holder.GM else ""
    yield Entry("Fear", f"{now.fear}{spotlight}")
    for name, pc in (now.pcs | now.companions).items():
        yield Entry(name, _how_pc_stands(pc))
    foes = [_foe_with_remarks(name, foe) for name, foe in now.foes.items() if not foe.defeated]
    if foes:
        yield Entry("Still standing", listed(foes, most=10))
    for name, countdown in now.countdowns.items():
        if not countdown.finished:
            secret = ", secret" if countdown.secret else ""
            yield Entry(name, f"countdown at {countdown.value}{secret}")


def _how_pc_stands(pc: Pc) -> str:
    if pc.status in (Status.DEAD, Status.RETIRED):
        return pc.status
    tracks = (
        ("HP", pc.hp_marked, pc.hp_max),
        ("Stress", pc.stress_marked, pc.stress_max),
        ("armor", pc.armor_marked, pc.armor_score),
    )
    wounds = [f"{marked} of {slots} {track}" for track, marked, slots in tracks if marked]
    phrases = [
        f"{pc.hope} Hope" if pc.hope_max else "",
        f"{listed(wounds)} marked" if wounds else "unhurt",
        ", ".join(remarks(pc)),
    ]
    return "; ".join(phrase for phrase in phrases if phrase)


def _foe_with_remarks(name: str, foe: Foe) -> str:
    unusual = ", ".join(remarks(foe))
    return f"{name} ({unusual})" if unusual else name
