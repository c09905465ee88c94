"""A recap as Markdown, and as messages for Discord."""

import re
import textwrap
from collections.abc import Iterator

from dh_cli.pages.markdown import Escape, escaped, rows, unpinged
from dh_cli.pages.sections import document
from dh_cli.wording.stats import fear_summary
from dh_projections.narration.words import counted
from dh_projections.numbers.stats import Stats
from dh_projections.story.recap import Recap

DISCORD_LENGTH = 1_900


def markdown(recap: Recap, escape: Escape = escaped) -> Iterator[str]:
    """The recap, as rows of Markdown."""
    return rows(document(recap), escape)


def discord(recap: Recap) -> list[str]:
    """The recap, as messages."""
    return messages_of("\n".join(markdown(recap, unpinged)))


def messages_of(whole: str) -> list[str]:
    """Messages that fit Discord's limit, broken between sections where they can be."""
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
    lines = [f"**{unpinged(view.campaign)}: {unpinged(view.total.title)}**"]
    for pc in view.total.pcs:
        rolls = f"{counted(pc.rolls, 'roll')} ({pc.with_hope} Hope, {pc.with_fear} Fear, {pc.criticals} critical)"
        lines.append(f"- **{unpinged(pc.name)}:** {rolls}; dealt {pc.damage_dealt} damage, took {pc.damage_taken}")
    return "\n".join([*lines, fear_summary(view.total)])
