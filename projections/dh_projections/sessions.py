"""Divides the timeline into sessions, and steps through them."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from dh_events import Refused
from dh_events import events as e
from dh_events.history.records import Revision
from dh_events.history.timeline import Timeline
from dh_events.state import Table, fold

# None is the latest.
Sessions = int | range | Literal["all"] | None


class Span(NamedTuple):
    """A session's actions, by index. Set-up belongs to the session before it, or else to the first."""

    number: int
    title: str
    secret: bool
    start: int
    stop: int


class Step(NamedTuple):
    action: Revision
    before: Table
    after: Table


def spans(timeline: Timeline) -> list[Span]:
    """Those that the timeline holds whole. Before any session, the set-up counts as session 0."""
    found: list[Span] = []
    end = len(timeline.order)
    for index, action in enumerate(timeline.between()):
        for event in action.events:
            if isinstance(event, e.SessionStarted):
                start = index if found or timeline.first > 1 else 0
                found[-1:] = [span._replace(stop=index) for span in found[-1:]]
                found.append(Span(event.number, event.title, event.secret, start, end))
            elif isinstance(event, e.SessionNamed) and found:
                found[-1] = found[-1]._replace(number=event.number, title=event.title, secret=event.secret)
    if not found:
        timeline.need(1)
    return found or [Span(0, "", False, 0, end)]


def chosen(timeline: Timeline, sessions: Sessions) -> list[Span]:
    known = spans(timeline)
    wanted = range(sessions, sessions + 1) if isinstance(sessions, int) else sessions
    if wanted is None:
        # The first session also holds the set-up before it.
        timeline.need(1 if len(known) == 1 and not timeline.base.session else timeline.first)
        return known[-1:]
    if not isinstance(wanted, range) or wanted.start <= known[0].number:
        timeline.need(1)
    found = [span for span in known if not isinstance(wanted, range) or span.number in wanted]
    if not found:
        timeline.need(1)
        first, last = spans(timeline)[0].number, known[-1].number
        hint = "None has started yet." if not last else f"The sessions run from {first} to {last}."
        hint = f"The only one is session {last}." if last and first == last else hint
        raise Refused("no_such_session", "There is no such session.", hint)
    return found


def steps(timeline: Timeline, start: int, stop: int) -> Iterator[Step]:
    table = timeline.table_before(start)
    for action in timeline.between(start, stop):
        after = fold(table.copy(), action.events) if action.events else table
        yield Step(action, table, after)
        table = after


def label(found: Sequence[Span], gm: bool) -> str:
    first, last = found[0], found[-1]
    if first is not last:
        return f"Sessions {first.number} to {last.number}"
    title = first.title if gm or not first.secret else ""
    return f"Session {first.number}{': ' * bool(title)}{title}" if first.number or title else "Before the first session"
