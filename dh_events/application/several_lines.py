"""Enters the exact lines that one text comes to."""

from collections.abc import Sequence

from attrs import evolve

from dh_events.application.entry import Entry
from dh_events.application.situations import about_the_sentence
from dh_events.errors import CampaignError, NotUnderstood
from dh_events.grammar.words import Line, split, with_word
from dh_events.history.records import RecordKind
from dh_events.history.timeline import Timeline

# How a line says that it goes after the one entered just before it, whose number is not yet known.
AFTER_THE_LAST = "insert after it "


def in_secret(lines: Sequence[str]) -> list[str]:
    """The same exact lines, for the GM's eyes."""
    return [
        line if split(line).secret or line.startswith(("undo", "redo")) else with_word(line, "secret") for line in lines
    ]


def enter(entry: Entry, lines: Sequence[str], said: Line) -> None:
    """Adds exact lines to an entry, with the options of the text that they came from."""
    for text in lines:
        if text.partition(":")[0] in ("undo", "redo") and len(lines) > 1:
            text = _aimed_step(text, entry.after)
        text = (
            text.replace(AFTER_THE_LAST, f"insert after {entry.after.last} ")
            if text.startswith(AFTER_THE_LAST)
            else text
        )
        line = split(text)
        line = evolve(
            line,
            preview=said.preview,
            keep=line.keep + said.keep,
            drop=line.drop + said.drop,
            consenting=said.consenting,
        )
        try:
            entry.add(line if entry.comparisons else evolve(line, seen=said.seen, thrown=said.thrown))
        except CampaignError as error:
            raise about_the_sentence(error, text) from None


def _aimed_step(text: str, timeline: Timeline) -> str:
    """Beside other changes `undo` strikes by number, so that the next `undo` can take back the whole sentence."""
    last = timeline.next_undo()
    if text.startswith("redo") or last is None or last.kind not in (RecordKind.PLAY, RecordKind.FOLLOW_UP):
        raise NotUnderstood("unclear", "That steps over a correction.", "Enter it by itself.")
    numbers = " ".join(str(record.number) for record in timeline.entered_with(last))
    return text.replace("undo", f"undo {numbers}", 1)
