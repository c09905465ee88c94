"""Views of the whole campaign, worked out a session at a time. What old sessions came to is kept beside the log."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date, datetime
from functools import cache
from hashlib import sha256
from typing import Any, Generic, TypeVar

from attrs import frozen
from cattrs import Converter

from dh_events.application.view import View
from dh_events.events.ids import made_by
from dh_events.events.vocabulary import Kind
from dh_events.history.records import Place
from dh_events.history.timeline import OutOfReach, Timeline
from dh_projections.lens import Audience, Lens, lens_for
from dh_projections.sessions import Sessions, Span, chosen, span_from

T = TypeVar("T")
# It may look at the span's own actions and at earlier ones. Of the table now, it may know only what its lens does.
Work = Callable[[Timeline, Span, Lens], T]

# A campaign of no more records than this is quicker to read afresh.
SHORT = 1_000
_RECORDS_AT_A_TIME = 2_048


@frozen
class OfSession(Generic[T]):
    """What one session came to. Its title may be `secret`."""

    number: int
    title: str
    secret: bool
    value: T


def by_session(view: View, name: str, audience: Audience, work: Work[T], kind: type[T]) -> list[OfSession[T]]:
    """The `work` of every session, in order. `name` says what the work is, and `kind` what it gives."""
    return of_sessions(view, "all", name, audience, work, kind)


def of_sessions(
    view: View, sessions: Sessions, name: str, audience: Audience, work: Work[T], kind: type[T]
) -> list[OfSession[T]]:
    """The same for the sessions asked for."""

    def afresh(timeline: Timeline) -> list[OfSession[T]]:
        lens = lens_for(audience, timeline.head)
        return [_worked_out(timeline, span, lens, work) for span in chosen(timeline, sessions)]

    with view.steady():
        if sessions != "all" or view.read(lambda timeline: timeline.last) <= SHORT:
            return view.read_sessions(sessions, afresh)
        return list(_Pass(view, f"{name}-{audience}", lens_for(audience, view.table()), work, kind).sessions())


def titles(view: View) -> list[OfSession[bool]]:
    """Every session's number and title."""
    return by_session(view, "titles", "gm", lambda *_: True, bool)


def _worked_out(timeline: Timeline, span: Span, lens: Lens, work: Work[T]) -> OfSession[T]:
    return OfSession(span.number, span.title, span.secret, work(timeline, span, lens))


class _Pass(Generic[T]):
    """One pass through a long campaign, which holds only a few sessions at once."""

    def __init__(self, view: View, name: str, lens: Lens, work: Work[T], kind: type[T]) -> None:
        self._view, self._lens, self._work, self._kind = view, lens, work, kind
        self._kept = view.kept(name)
        self._head = head = view.table()
        self._window: Timeline | None = None
        told_by: list[tuple[Any, ...]] = [
            *head.renamed.items(),
            *((id, "hidden") for id in head.hidden),
            *((id, "has a past") for id in head.with_a_past),
            *((pc.id, "plays") for pc in head.of_kind(Kind.PC)),
        ]
        self._told_by = [(self._kept.first_felt(made_by(fact[0])), repr(fact)) for fact in told_by]

    def sessions(self) -> Iterator[OfSession[T]]:
        start: Place | None = (0,)
        while start:
            session, start = self._as_kept(start) or self._afresh(start)
            yield session
        self._kept.save()

    def _hindsight(self, stop: Place, title: str) -> bytes:
        """The past is told under the latest names, and with what has been revealed. This changes whenever those do."""
        facts = [fact for first_felt, fact in self._told_by if first_felt <= stop[0]]
        return sha256(f"{facts} {self._head.veils(title)}".encode(errors="replace")).digest()

    def _as_kept(self, start: Place) -> tuple[OfSession[T], Place] | None:
        result = self._kept.get(start)
        with suppress(LookupError, TypeError, ValueError):
            if result and result.plain[0] == self._hindsight(result.stop, result.plain[2]):
                _, number, title, secret, value = result.plain
                return OfSession(number, title, secret, _converter().structure(value, self._kind)), result.stop
        return None

    def _afresh(self, start: Place) -> tuple[OfSession[T], Place | None]:
        numbers = range(start[0], start[0] + _RECORDS_AT_A_TIME)
        window = self._window if self._window and self._window.holds(start) else self._view.window(numbers)
        while True:
            try:
                span = span_from(window, start)
                session = _worked_out(window, span, self._lens, self._work)
                break
            except OutOfReach as wanted:
                ahead = numbers.stop + len(numbers) if wanted.number >= numbers.stop else numbers.stop
                numbers = range(min(numbers.start, wanted.number), ahead)
                window = self._view.window(numbers)
        self._window = window
        stop = window.order[span.stop] if span.stop < len(window.order) else None
        if stop and self._kept.takes(stop):
            value = _converter().unstructure(session.value, self._kind)
            self._kept.put(
                start, stop, (self._hindsight(stop, span.title), span.number, span.title, span.secret, value)
            )
        return session, stop


@cache
def _converter() -> Converter:
    converter = Converter(omit_if_default=True, detailed_validation=False)
    converter.register_structure_hook_func(lambda kind: kind == int | str | None, lambda value, _: value)
    for kind in (date, datetime):
        converter.register_unstructure_hook(kind, kind.isoformat)
        converter.register_structure_hook(kind, lambda text, kind: kind.fromisoformat(text))
    return converter
