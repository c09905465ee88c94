"""Receipts, previews and errors."""

import shutil
import sys
from collections.abc import Iterable, Iterator

from dh_cli.terminal.text import clean, cleaned, paint, tinted, width
from dh_events import CampaignError, Conflict
from dh_projections.narration.narrate import Narration, Revised

LISTED = 12
INDENT = "    "


def packed(parts: Iterable[str], lead: str = INDENT) -> Iterator[str]:
    """Phrases joined by dots, broken between phrases to fit a terminal."""
    most = shutil.get_terminal_size().columns if sys.stdout.isatty() else 120
    line = ""
    for part in parts:
        if line and width(f"{lead}{line} · {part}") >= most:
            yield lead + tinted(line)
            line, lead = "", " " * width(lead)
        line += f" · {part}" if line else part
    if line:
        yield lead + tinted(line)


def headed(label: str, headline: str, story: str) -> str:
    return f"{paint(label, 'bold')} {tinted(headline)}" + (paint(f" — {story}", "cyan") if story else "")


def receipt(told: Narration) -> Iterator[str]:
    yield headed("Preview:" if told.preview else f"#{told.number}", told.headline, told.story)
    for revised in told.revised[:LISTED]:
        yield from _revised(revised)
    if len(told.revised) > LISTED:
        yield f"{INDENT}and {len(told.revised) - LISTED} more; `--json` lists them all"
    if told.kind == "correction" or told.revised:
        yield from packed(told.changes or ["unchanged"], INDENT + paint("Table now: ", "bold"))
    else:
        yield from packed(told.changes)
    yield from (INDENT + paint(f"> {line}", "green") for line in told.open[:LISTED])
    yield from (INDENT + paint(f"! {note}", "dim") for note in told.notes[:LISTED])
    for one in told.conflicts[:LISTED]:
        yield from (INDENT + line for line in conflict(one))
    if told.conflicts:
        yield f"{INDENT}Shown as though kept. Settle each with --keep N or --drop N, or with `all`."


def _revised(revised: Revised) -> Iterator[str]:
    label = f"{INDENT}#{revised.number} "
    if not revised.aimed or not revised.was or revised.status not in ("live", "kept"):
        changed_itself = revised.now.startswith(revised.headline) and revised.was
        if not changed_itself:
            yield label + tinted(revised.headline)
            label = " " * len(label)
    for word, phrases in (("was" if revised.now else "no longer", revised.was), ("now", revised.now)):
        if phrases:
            yield from packed(phrases.split(" · "), label + paint(f"{word}  ", "dim"))
            label = " " * len(label)


def conflict(one: Conflict) -> Iterator[str]:
    yield f"{paint(f'#{one.number} no longer fits:', 'red')} {one.line}"
    yield from (INDENT + reason for reason in one.reasons)


def error(failure: CampaignError) -> Iterator[str]:
    if failure.line is not None and (failure.span or failure.line_number):
        lead = f"Line {failure.line_number}: " if failure.line_number else ""
        start, end = failure.span or (0, 0)
        cut = max(start - 60, 0)
        line = clean(failure.line)
        yield f"{lead}{'…' * bool(cut)}{line[cut : start + 100]}"
        if failure.span:
            gap = " " * (len(lead) + bool(cut) + width(line[cut:start]))
            yield gap + paint("^" * max(width(line[start : min(end, start + 100)]), 1), "red")
    elif failure.line_number:
        yield f"Line {failure.line_number}:"
    yield paint(clean(failure.message), "bold")
    for one in cleaned(failure.conflicts):
        yield from (INDENT + line for line in conflict(one))
    yield from filter(None, [clean(failure.hint), "None of the script was written." * bool(failure.line_number)])
