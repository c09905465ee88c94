"""Folds the old part of a log as it streams past, so that years of play open in little memory."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from dh_events import diagnostics, limits
from dh_events.errors import newer
from dh_events.events.base import EVENTS
from dh_events.history.records import Place
from dh_events.state import Table
from dh_events.state.evolve import APPLY, TOLD
from dh_events.store import codec
from dh_events.store.codec import Plain
from dh_events.store.log import Log

Events = Iterable[Plain]
Inspect = Callable[[int, Table], None]
_APPLY = {tag: None if kind in TOLD else (APPLY[kind], codec.builder(kind)) for tag, kind in EVENTS.items()}


def expect(plain: Plain, number: int) -> None:
    if plain["n"] != number:
        raise ValueError(f"record {plain['n']} stands where {number} should")


def records(log: Log) -> Iterator[Plain]:
    for payload in log.read(log.start):
        yield from codec.unpack_commit(payload)


def _survey(log: Log, until: int | None) -> tuple[int, list[Plain]]:
    """The number of records, and the revisions that come too long after their action to wait for."""
    count, far = 0, []
    for payload in log.read(log.start):
        count += codec.commit_length(payload)
        # Unpacking only the commits that could hold one of these kinds keeps this pass short.
        if b"correction" in payload or b"undo" in payload or b"redo" in payload:
            for plain in codec.unpack_commit(payload):
                if "revisions" in plain and (until is None or plain["n"] <= until):
                    far += [one for one in plain["revisions"] if one["place"][0] < plain["n"] - limits.REACH]
    return count if until is None else min(count, until), far


def fold_before(
    log: Log, since: int | None, until: int | None = None, inspect: Inspect | None = None
) -> tuple[Table, int, Iterator[Plain]]:
    """The corrected table before record `since` (or before the recent ones), that number, and the records from it."""
    last, far = _survey(log, until)
    first = max(min(last + 1 - limits.REACH, last if since is None else since), 1)
    table, held = _fold(log, first, last, far, inspect)
    return table, first, (codec.unpack(held.popleft()) for _ in range(len(held)))


def _fold(log: Log, first: int, last: int, far: list[Plain], inspect: Inspect | None) -> tuple[Table, deque[bytes]]:
    table, held = Table(dict(log.header.switches)), deque[bytes]()
    played: dict[int, Events] = {}
    revised: dict[int, dict[Place, Events]] = {}
    final: dict[int, dict[Place, Events]] = {}
    for revision in far:
        final.setdefault(revision["place"][0], {})[revision["place"]] = revision["events"]

    def settle(number: int) -> None:
        events = played.pop(number, ())
        if number in revised or number in final:
            places = {(number,): events} | revised.pop(number, {}) | final.pop(number, {})
            events = [event for place in sorted(places) for event in places[place]]
        for plain in events:
            tag = plain.pop("t")
            if tag not in _APPLY:
                raise newer(f"an event tagged `{tag}`")
            if how := _APPLY[tag]:
                how[0](table, how[1](**plain))
        if inspect:
            inspect(number, table)

    # Stopping at `last` leaves what other writers have added since the survey for the next read.
    for number, plain in enumerate(islice(records(log), last), 1):
        expect(plain, number)
        if number >= first:
            held.append(codec.pack(plain))
        if "kind" in plain:
            codec.known_kind(plain)
            for revision in plain["revisions"]:
                if number - limits.REACH <= (root := revision["place"][0]) < first:
                    revised.setdefault(root, {})[revision["place"]] = revision["events"]
        elif number < first:
            played[number] = plain["events"]
        if first > 1 and 0 <= number - limits.REACH < first:
            settle(number - limits.REACH)
        if not number % 4096:
            diagnostics.progress("Reading the log", number, last)
    for number in range(max(last + 1 - limits.REACH, 0), first) if first > 1 else ():
        settle(number)
    return table, held
