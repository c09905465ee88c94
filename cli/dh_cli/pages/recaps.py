"""A recap's sections, and its Markdown and Discord forms."""

import re
import textwrap
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from typing import NamedTuple

from dh_cli.terminal.table import remarks
from dh_cli.terminal.text import dotted
from dh_events.language.names import listed
from dh_projections.story.previously import Statement
from dh_projections.story.recap import Recap
from dh_projections.table.state import State

DISCORD_LENGTH = 1_900


class Item(NamedTuple):
    lead: str
    text: str
    actions: tuple[int, ...] = ()


class Section(NamedTuple):
    """`style` is prose, ranked or list."""

    heading: str
    style: str
    items: Sequence[Item]


def _day(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def byline(recap: Recap) -> str:
    days = " to ".join(_day(day) for day in dict.fromkeys([recap.began, recap.ended]) if day)
    return dotted(recap.campaign, days, f"with {listed(recap.players)}" * bool(recap.players))


def sections(recap: Recap) -> list[Section]:
    def of(heading: str, statements: Sequence[Statement], style: str = "list") -> Section:
        return Section(heading, style, [Item("", one.text, one.actions) for one in statements])

    passages = [
        Item(
            one.title,
            " ".join(said.text for said in one.sentences),
            tuple(n for said in one.sentences for n in said.actions),
        )
        for one in recap.previously
    ]
    found = [
        Section("Previously", "prose", passages or [Item("", "Nothing has happened yet.")]),
        of("Turning points", recap.turning_points, "ranked"),
        of("In the spotlight", recap.moments),
        of("People met", recap.people),
        of("Loot", recap.loot),
        of("Open threads", recap.threads),
        Section("Resume with", "list", list(_resume(recap.resume))),
    ]
    if gm := recap.gm:
        found += [
            of("For the GM: secrets", gm.secrets),
            of("For the GM: Fear", gm.fear + gm.scenes),
            of("For the GM: the spotlight", gm.spotlight),
            of("For the GM: rulings", gm.rulings),
        ]
    return [section for section in found if section.items]


def _resume(table: State) -> Iterator[Item]:
    yield Item("Fear", str(table.fear) + ", and the GM has the spotlight" * (table.spotlight == "gm"))
    for name, pc in (table.pcs | table.companions).items():
        tracks = (
            ("HP", pc.hp_marked, pc.hp_max),
            ("Stress", pc.stress_marked, pc.stress_max),
            ("armor", pc.armor_marked, pc.armor_score),
        )
        marked = listed(f"{n} of {slots} {track}" for track, n, slots in tracks if n)
        parts = [
            f"{pc.hope} Hope" * bool(pc.hope_max),
            f"{marked} marked" if marked else "unhurt",
            ", ".join(remarks(pc)),
        ]
        yield Item(name, pc.status if pc.status in ("dead", "retired") else "; ".join(filter(None, parts)))
    foes = [
        name + f" ({', '.join(remarks(foe))})" * bool(remarks(foe))
        for name, foe in table.foes.items()
        if not foe.defeated
    ]
    if foes:
        yield Item("Still standing", listed(foes, most=10))
    for name, countdown in table.countdowns.items():
        if not countdown.finished:
            yield Item(name, f"countdown at {countdown.value}" + ", secret" * countdown.secret)


def escaped(text: str) -> str:
    """Users' words, so that Markdown shows them as they were typed."""
    text = re.sub(r"[\\`*_\[\]<>|~#&$]", r"\\\g<0>", text)
    return re.sub(r"^(\d+)([.)])|^(?=[-+=])", lambda found: f"{found[1] or ''}\\{found[2] or ''}", text)


def unpinged(text: str) -> str:
    return escaped(text).replace("@", "@\u200b").replace("://", ":\u200b//")


def markdown(recap: Recap, safe: Callable[[str], str] = escaped) -> Iterator[str]:
    yield from (f"# {safe(recap.title)}", "", f"*{safe(byline(recap))}*")
    for heading, style, items in sections(recap):
        yield from ("", f"## {heading}")
        for at, (lead, text, _) in enumerate(items, 1):
            yield from [""] * (style == "prose" or at == 1)
            stop = ":" if style != "prose" else "" if lead.endswith(tuple(".!?")) else "."
            bullet = {"prose": "", "ranked": f"{at}. ", "list": "- "}[style]
            yield bullet + f"**{safe(lead)}{stop}** " * bool(lead) + safe(text)


def discord(recap: Recap) -> list[str]:
    """Messages that fit Discord's limit, broken between sections where they can be."""
    messages = [""]
    for section in re.split(r"\n\n(?=## )", "\n".join(markdown(recap, unpinged))):
        pieces = [section] if _units(section) < DISCORD_LENGTH else section.split("\n")
        for at, piece in enumerate(pieces):
            for part in [piece] if _units(piece) < DISCORD_LENGTH else textwrap.wrap(piece, DISCORD_LENGTH // 2):
                gap = "\n" if at else "\n\n"
                if _units(messages[-1] + gap + part) >= DISCORD_LENGTH:
                    messages.append("")
                messages[-1] += gap + part
    return [message.strip() for message in messages if message.strip()]


def _units(text: str) -> int:
    """Discord counts UTF-16 units, so an emoji is two."""
    return len(text.encode("utf-16-le")) // 2
