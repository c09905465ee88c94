"""Receipts, previews and errors, as rows of text."""

import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence

from dh_cli.terminal.text import paint, tinted, width
from dh_cli.wording.text import clean, cleaned, who_sees
from dh_events import CampaignError, Conflict
from dh_events.application.values import Outcome
from dh_events.history.records import RecordKind, Standing
from dh_projections.narration.narrate import LabelledLine, Narration, Revised

INDENT = "    "
_MOST_LISTED = 12
_WIDTH_OF_A_PIPE = 120
# How much of a line is quoted, before and after the start of its fault.
_QUOTED_BEFORE = 60
_QUOTED_AFTER = 100


def packed(phrases: Iterable[str], lead: str = INDENT) -> Iterator[str]:
    """Phrases joined by dots, broken between phrases to fit a terminal."""
    room = shutil.get_terminal_size().columns if sys.stdout.isatty() else _WIDTH_OF_A_PIPE
    row = ""
    for phrase in phrases:
        if not row:
            row = phrase
        elif width(f"{lead}{row} · {phrase}") < room:
            row += f" · {phrase}"
        else:
            yield lead + tinted(row)
            lead = " " * width(lead)
            row = phrase
    if row:
        yield lead + tinted(row)


def headed(label: str, headline: str, story: str = "") -> str:
    """The first row about an action: its label, its headline and its story."""
    return f"{paint(label, 'bold')} {tinted(headline)}{story_after(story)}"


def story_after(story: str) -> str:
    """A story as it follows a headline, or nothing if there is none."""
    return paint(f" — {story}", "cyan") if story else ""


def label_of(told: Narration) -> str:
    """What a receipt starts with: its number, or that it is only a preview."""
    if told.preview:
        return "Preview:"
    return f"#{told.number}" if told.first == told.number else f"#{told.first}-{told.number}"


def receipt(told: Narration, *, has_keys: bool = False) -> Iterator[str]:
    """What a line changed, what is now open, and what no longer fits. At the prompt, an offer `has_keys`."""
    if told.outcome == Outcome.ANSWERED:
        yield from (told.headline, *(INDENT + detail for detail in told.changes))
        return
    audience = paint(f"  [{who_sees(told.seen_by)}]", "dim") if told.seen_by and not told.question else ""
    yield headed(label_of(told), told.headline, told.story) + audience
    for revised in told.revised[:_MOST_LISTED]:
        yield from _revised(revised)
    if len(told.revised) > _MOST_LISTED:
        yield f"{INDENT}and {len(told.revised) - _MOST_LISTED} more; `--json` lists them all"

    if told.kind == RecordKind.CORRECTION or told.revised:
        yield from packed(told.changes or ["unchanged"], INDENT + paint("Table now: ", "bold"))
    else:
        yield from packed(told.changes)

    for reading in told.read_as:
        number = f"{reading.label} " if len(told.read_as) > 1 else ""
        yield INDENT + paint(f"= {number}{reading.line}", "dim")
    if told.question:
        yield from readings(told.question, told.offers, has_keys=has_keys)
    keys = {offer.line: f"[{offer.key}]" for offer in told.offers if has_keys}
    for one in told.waiting[:_MOST_LISTED]:
        yield INDENT + paint(f"{keys.get(one.line, '>')} {one}", "green")
    for note in told.notes[:_MOST_LISTED]:
        yield INDENT + paint(f"! {note}", "dim")
    yield from open_conflicts(told.conflicts)


def readings(question: str, offers: Sequence[LabelledLine], *, has_keys: bool) -> Iterator[str]:
    """Why a line is unsorted, and the ways to sort it: by a key, or else by a command."""
    *ways, story, _ = offers
    sort = story.line.removesuffix(" story")
    yield INDENT + paint(f"? {question}", "yellow")
    for place, way in enumerate(ways, 1):
        yield INDENT + paint(f"[{way.key}] {way.label}" if has_keys else f"{sort} {place}  {way.label}", "green")
    others = (
        "[s] story  [x] drop  or type on, and `sort` at the break" if has_keys else f"{sort} story | drop | as WORDS"
    )
    yield INDENT + paint(others, "dim")


def open_conflicts(conflicts: Sequence[Conflict]) -> Iterator[str]:
    """A preview's conflicts, and how to settle them."""
    if conflicts:
        yield from _indented_conflicts(conflicts[:_MOST_LISTED])
        yield f"{INDENT}Shown as though kept. Settle each with --keep N or --drop N, or with `all`."


def _revised(revised: Revised) -> Iterator[str]:
    """Only the first row bears the action's number."""
    label = f"{INDENT}#{revised.number} "
    blank = " " * len(label)
    if _needs_headline(revised):
        yield label + tinted(revised.headline)
        label = blank
    if revised.was:
        word = "was" if revised.now else "no longer"
        yield from packed(revised.was.split(" · "), label + paint(f"{word}  ", "dim"))
        label = blank
    if revised.now:
        yield from packed(revised.now.split(" · "), label + paint("now  ", "dim"))


def _needs_headline(revised: Revised) -> bool:
    """Whether `was` and `now` alone would leave it unclear which action this is."""
    if not revised.was:
        return True
    if revised.aimed and revised.status in (Standing.LIVE, Standing.KEPT):
        return False
    return not revised.now.startswith(revised.headline)


def conflict(unfit: Conflict) -> Iterator[str]:
    """A later action that no longer fits, and why."""
    label = paint(f"#{unfit.number} no longer fits:", "red")
    yield f"{label} {unfit.line}"
    for reason in unfit.reasons:
        yield INDENT + reason


def _indented_conflicts(conflicts: Iterable[Conflict]) -> Iterator[str]:
    for unfit in conflicts:
        for row in conflict(unfit):
            yield INDENT + row


def error(failure: CampaignError) -> Iterator[str]:
    """Where a line went wrong, why, and what to do next."""
    if failure.line is not None and (failure.span or failure.line_number):
        yield from _excerpt(clean(failure.line), failure.span, failure.line_number)
    elif failure.line_number:
        yield f"Line {failure.line_number}:"
    yield paint(clean(failure.message), "bold")
    yield from _indented_conflicts(cleaned(failure.conflicts))
    if failure.hint:
        yield clean(failure.hint)
    yield from _lines_to_try(failure)
    if failure.line_number:
        yield "None of the script was written."


def _lines_to_try(failure: CampaignError) -> Iterator[str]:
    if not failure.forceable and not failure.conflicts:  # whose hints say the same
        for line in failure.suggestions:
            yield f"Try: {clean(line)}"


def _excerpt(text: str, span: tuple[int, int] | None, line_number: int | None) -> Iterator[str]:
    """The text around a fault, with carets under the fault itself."""
    start, end = span or (0, 0)
    first = max(start - _QUOTED_BEFORE, 0)
    last = start + _QUOTED_AFTER
    lead = f"Line {line_number}: " if line_number else ""
    if first > 0:
        lead += "…"
    yield lead + text[first:last]
    if span:
        gap = " " * width(lead + text[first:start])
        carets = "^" * max(width(text[start : min(end, last)]), 1)
        yield gap + paint(carets, "red")
