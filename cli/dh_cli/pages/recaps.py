"""A recap as Markdown, and as messages for Discord."""

import re
import textwrap
from collections.abc import Callable, Iterator

from dh_cli.pages.sections import Layout, Section, byline, sections
from dh_cli.wording.stats import fear_summary
from dh_projections.narration.words import counted
from dh_projections.numbers.stats import Stats
from dh_projections.story.recap import Recap

DISCORD_LENGTH = 1_900
_ZERO_WIDTH_SPACE = "\u200b"
Escape = Callable[[str], str]


def escaped(text: str) -> str:
    """Users' words, so that Markdown shows them as they were typed."""
    text = re.sub(r"[\\`*_\[\]<>|~#&$]", r"\\\g<0>", text)
    # These mean something only at the start, where they would begin a list or underline a heading.
    text = re.sub(r"^(\d+)([.)])", r"\1\\\2", text)
    return re.sub(r"^[-+=]", r"\\\g<0>", text)


def unpinged(text: str) -> str:
    """Users' words, so that Discord also makes no mention and no link of them."""
    return escaped(text).replace("@", f"@{_ZERO_WIDTH_SPACE}").replace("://", f":{_ZERO_WIDTH_SPACE}//")


def markdown(recap: Recap, escape: Escape = escaped) -> Iterator[str]:
    """The recap, as rows of Markdown."""
    yield f"# {escape(recap.title)}"
    yield ""
    yield f"*{escape(byline(recap))}*"
    for section in sections(recap):
        yield ""
        yield f"## {section.heading}"
        if section.layout is Layout.PROSE:
            yield from _paragraphs(section, escape)
        else:
            yield from _bullets(section, escape)


def _paragraphs(section: Section, escape: Escape) -> Iterator[str]:
    for entry in section.entries:
        stop = "" if entry.lead.endswith((".", "!", "?")) else "."
        lead = f"**{escape(entry.lead)}{stop}** " if entry.lead else ""
        yield ""
        yield lead + escape(entry.text)


def _bullets(section: Section, escape: Escape) -> Iterator[str]:
    yield ""
    for rank, entry in enumerate(section.entries, 1):
        bullet = f"{rank}." if section.layout is Layout.RANKED else "-"
        lead = f"**{escape(entry.lead)}:** " if entry.lead else ""
        yield f"{bullet} {lead}{escape(entry.text)}"


def discord(recap: Recap) -> list[str]:
    """Messages that fit Discord's limit, broken between sections where they can be."""
    whole = "\n".join(markdown(recap, unpinged))
    messages = [""]
    for section in re.split(r"\n\n(?=## )", whole):
        for piece in _pieces(section):
            if _fits(messages[-1] + piece):
                messages[-1] += piece
            else:
                messages.append(piece)
    return [message.strip() for message in messages if message.strip()]


def _pieces(section: str) -> Iterator[str]:
    """A section whole, or else by rows, or else by words. Each piece starts with the gap that goes before it."""
    if _fits(section):
        yield f"\n\n{section}"
        return
    gap = "\n\n"
    for row in section.split("\n"):
        parts = [row] if _fits(row) else textwrap.wrap(row, DISCORD_LENGTH // 2)
        for part in parts:
            yield gap + part
        gap = "\n"


def _fits(text: str) -> bool:
    """Discord counts UTF-16 units, so an emoji is two."""
    return len(text.encode("utf-16-le")) // 2 < DISCORD_LENGTH


def stats_for_chat(view: Stats) -> str:
    """A line for each PC, as a message."""
    rows = [f"**{unpinged(view.campaign)}: {unpinged(view.total.title)}**"]
    for pc in view.total.pcs:
        rolls = f"{counted(pc.rolls, 'roll')} ({pc.with_hope} Hope, {pc.with_fear} Fear, {pc.criticals} critical)"
        rows.append(f"- **{unpinged(pc.name)}:** {rolls}; dealt {pc.damage_dealt} damage, took {pc.damage_taken}")
    return "\n".join([*rows, fear_summary(view.total)])
