"""Shows what a merge or a restore adds to a log, and asks the GM about the lines that need a choice."""

from collections.abc import Iterator

from dh_cli.terminal import lines, output, receipts
from dh_cli.terminal.receipts import INDENT
from dh_cli.terminal.text import paint
from dh_cli.wording.record_rows import record_rows
from dh_cli.wording.text import clean, cleaned
from dh_events.history.records import Standing, StoredRecord
from dh_events.history.repeats import Repeat
from dh_events.upkeep.merge import Merged
from dh_events.upkeep.restore import Plan
from dh_projections.lens import lens_for
from dh_projections.narration.net import net_changes
from dh_projections.narration.words import counted

_LINES_LISTED = 20


def ask_next(merged: Merged, keep: list[int | str], drop: list[int | str]) -> None:
    """Asks one question, and adds the answer to `keep` or `drop`. Repeats come first, since they cause conflicts."""
    if merged.repeats:
        _settle_repeat(merged.repeats, keep, drop)
    else:
        lines.settle_first(merged.conflicts, keep, drop)


def _settle_repeat(repeats: list[Repeat], keep: list[int | str], drop: list[int | str]) -> None:
    first = repeats[0]
    for_all = f"; oa or ta for all {len(repeats)}" if len(repeats) > 1 else ""
    while True:
        output.write([f"{paint('Typed into both copies:', 'bold')} {clean(first.line)} (#{first.ours} here)"])
        reply = lines.ask(f"Did it happen once or twice? [o/t{for_all}; Enter cancels] ")
        if reply in lines.CANCEL:
            raise lines.cancelled()
        if reply in ("o", "once", "oa", "t", "twice", "ta"):
            answered = repeats if reply in ("oa", "ta") else [first]
            (drop if reply.startswith("o") else keep).extend(repeat.number for repeat in answered)
            return


def changes(merged: Merged) -> tuple[str, ...]:
    """What the added lines do to the table."""
    return net_changes(merged.before, merged.timeline.head, lens_for("gm"))


def merge_account(merged: Merged, source: str, *, label: str) -> Iterator[str]:
    """The lines that a merge adds, what they change, and what is yet to be settled."""
    label = paint(label, "bold")
    if not merged.added:
        yield f"{label} {clean(source)} has no line that this log lacks."
        return
    yield f"{label} {counted(len(merged.added), 'line')} from {clean(source)}, after this log's own"
    yield from _listed(merged.added, {} if merged.conflicts else merged.statuses())
    yield from receipts.packed(cleaned(changes(merged)) or ["unchanged"], INDENT + paint("Table now: ", "bold"))
    yield from (INDENT + paint(f"! {clean(note)}", "dim") for note in merged.notes)
    yield from receipts.open_conflicts(cleaned(merged.conflicts))


def restore_account(plan: Plan, *, preview: bool) -> Iterator[str]:
    """The lines that a restore adds, and any that it takes out."""
    label = "Preview:" if preview else "Restoring:"
    if plan.merged:
        yield from merge_account(plan.merged, "the backup", label=label)
        return
    yield f"{paint(label, 'bold')} {counted(len(plan.added), 'line')} from the backup"
    yield from _listed(plan.added, {})
    if plan.removed:
        yield f"{paint('Taken out, and kept in a backup:', 'bold')} {counted(len(plan.removed), 'line')}"
        yield from _listed(plan.removed, {})


def _listed(records: list[StoredRecord], statuses: dict[int, Standing]) -> Iterator[str]:
    return (clean(INDENT + row) for row in record_rows(records, statuses, most=_LINES_LISTED))
