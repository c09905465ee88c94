"""Corrects a line from long ago through a window, where the effect dies out soon after."""

from collections.abc import Callable

from dh_events import diagnostics
from dh_events.application.entry import Entry, Sender
from dh_events.application.incoming import Incoming
from dh_events.application.values import Receipt
from dh_events.errors import NotUnderstood, Refused
from dh_events.history.records import GM
from dh_events.history.timeline import OutOfReach, Timeline
from dh_events.history.window import Window

_CORRECTIONS = ("undo", "redo", "amend", "insert", "retell", "pin", "omit", "unpin")
# The effect of half of all corrections is over within this many lines.
_AHEAD = 64
_TRIES = 4


def mend(
    now: Timeline, sent: Incoming, sender: Sender, *, around: int, window: Callable[[range], Window]
) -> Receipt | None:
    """Enters an exact correction to the line numbered `around`. None means that it needs the whole timeline."""
    line = sent.line
    if sender.seat != GM or sent.fault or not line.words or line.words[0].key not in _CORRECTIONS:
        return None
    numbers = range(around, around + _AHEAD)
    for _ in range(_TRIES):
        past = window(range(numbers.start, min(numbers.stop, now.first)))
        entry = Entry(past, sender)
        try:
            entry.add(line)
            entry.finish_step()
        except OutOfReach as wanted:
            if wanted.number >= now.first:
                return None
            numbers = range(min(numbers.start, wanted.number), max(numbers.stop, wanted.number + 1))
        except (NotUnderstood, Refused):
            # Speech and suggestions may look anywhere.
            return None
        else:
            return _settled(now, past, entry, preview=line.preview)
    return None


def _settled(now: Timeline, past: Window, entry: Entry, *, preview: bool) -> Receipt | None:
    """The receipt, if the correction's effect is over before the lines that `now` holds."""
    records = [comparison.record for comparison in entry.comparisons]
    if any(now.holds(revision.place) for record in records for revision in record.revisions):
        return None
    mended, edge = entry.after, (now.first,)
    if mended.table_before(mended.index(edge)) != past.table_before(past.index(edge)):
        return None
    for record in () if preview else records:
        now.add_settled(record)
        diagnostics.report("corrected", number=record.number, verb=record.verb, revised=len(record.revisions))
    return entry.receipt(preview=preview)
