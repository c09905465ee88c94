"""The timeline, divided into sessions."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Protocol

from dh_events import Refused
from dh_events import events as e
from dh_events.history.records import Place
from dh_events.history.timeline import Timeline

# Which sessions a view covers. None is the latest.
Sessions = int | range | Literal["all"] | None


class Span(NamedTuple):
    """A session's actions, by index. Set-up belongs to the session before it, or else to the first."""

    number: int
    title: str
    secret: bool
    start: int
    stop: int


def chosen(timeline: Timeline, sessions: Sessions) -> list[Span]:
    """The spans of the sessions asked for. It refuses if there are none."""
    held = _spans(timeline)
    if sessions is None:
        if len(held) == 1 and not timeline.base.session:
            # The first session also holds the set-up before it.
            timeline.need(1)
        return held[-1:]

    wanted = range(sessions, sessions + 1) if isinstance(sessions, int) else sessions
    if not isinstance(wanted, range):
        timeline.need(1)
        return held

    spans = [span for span in held if span.number in wanted]
    may_start_earlier = wanted.start <= timeline.base.session or not timeline.base.session
    if not spans or (wanted.start <= held[0].number and (may_start_earlier or timeline.base.session_implicit)):
        timeline.need(1)
    if not spans:
        raise Refused("no_such_session", "There is no such session.", _which_there_are(held))
    return spans


def span_from(timeline: Timeline, place: Place) -> Span:
    """The first session that starts at this place or after it."""
    timeline.need(place[0])
    spans = _spans(timeline)
    span = next((span for span in spans if span.start >= timeline.index(place)), spans[-1])
    if span.stop == len(timeline.order):
        timeline.need_the_rest()
    return span


class Titled(Protocol):
    """A session, as far as its heading needs it."""

    @property
    def number(self) -> int: ...
    @property
    def title(self) -> str: ...
    @property
    def secret(self) -> bool: ...


def label(spans: Sequence[Titled], gm: bool) -> str:
    """A heading for these sessions. A secret title is only for the GM."""
    first, last = spans[0], spans[-1]
    if len(spans) > 1:
        return f"Sessions {first.number} to {last.number}"
    if first.title and (gm or not first.secret):
        return f"Session {first.number}: {first.title}"
    if first.number:
        return f"Session {first.number}"
    return "Before the first session"


def record_numbers(timeline: Timeline, span: Span) -> range:
    """The numbers of the records written during a session."""
    start = timeline.order[span.start][0] if span.start or timeline.first > 1 else 1
    stop = timeline.order[span.stop][0] if span.stop < len(timeline.order) else timeline.last + 1
    return range(start, stop)


def _spans(timeline: Timeline) -> list[Span]:
    """The sessions that the timeline holds whole. Before any has started, the set-up counts as session 0."""

    def is_secret(event: e.SessionStarted | e.SessionNamed) -> bool:
        return event.secret or timeline.head.veils(event.title)

    spans: list[Span] = []
    end = len(timeline.order)
    for index, action in enumerate(timeline.between()):
        for event in action.events:
            if isinstance(event, e.SessionStarted):
                start = index
                if spans:
                    spans[-1] = spans[-1]._replace(stop=index)
                elif timeline.first == 1:
                    start = 0
                spans.append(
                    Span(number=event.number, title=event.title, secret=is_secret(event), start=start, stop=end)
                )
            elif isinstance(event, e.SessionNamed) and spans:
                spans[-1] = spans[-1]._replace(number=event.number, title=event.title, secret=is_secret(event))
    if spans:
        return spans
    timeline.need(1)
    return [Span(number=0, title="", secret=False, start=0, stop=end)]


def _which_there_are(spans: Sequence[Span]) -> str:
    first, last = spans[0].number, spans[-1].number
    if not last:
        return "None has started yet."
    if first == last:
        return f"The only one is session {last}."
    return f"The sessions run from {first} to {last}."
