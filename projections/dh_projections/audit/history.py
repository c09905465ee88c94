"""The undo view: numbered actions, and what was struck or amended and why."""

from collections.abc import Iterator
from datetime import datetime

from attrs import frozen

from dh_events import Campaign, NotUnderstood
from dh_events import events as e
from dh_events.application.campaign import view_of
from dh_events.events.vocabulary import Term
from dh_events.grammar.words import plain
from dh_events.history.records import Revision, Standing, StoredRecord
from dh_events.history.timeline import Timeline
from dh_projections.audit.claims import claims_in
from dh_projections.audit.corrections import CorrectionView, corrections_of
from dh_projections.audit.lookup import everything_named
from dh_projections.by_session import of_sessions
from dh_projections.lens import Audience, Lens, lens_for
from dh_projections.narration.action_summary import KINDS, Telling, kind_of, tell
from dh_projections.sessions import Sessions, Span
from dh_projections.steps import Step, steps_between

__all__ = ["CorrectionView", "FollowUpStatus", "FollowUpView", "History", "Next", "Row", "history"]

# The fields by which an event concerns a creature or a countdown. Each holds an id, or several.
_ID_FIELDS = ("who", "target", "source", "countdown", "partner", "foes")


class FollowUpStatus(Term):
    """Whether a follow-up counts. A dormant one no longer fits its action, and costs nothing."""

    LIVE = "live"
    DORMANT = "dormant"
    STRUCK = "struck"


@frozen
class FollowUpView:
    """A later line that joined an action."""

    number: int
    line: str
    status: FollowUpStatus


@frozen
class Row:
    """One action in a history. Its line, its follow-ups and its corrections are only for the GM."""

    number: int
    session: int
    kind: str
    status: str
    headline: str
    story: str
    changes: tuple[str, ...]
    line: str | None
    secret: bool
    by: str
    time: datetime
    follow_ups: tuple[FollowUpView, ...]
    corrections: tuple[CorrectionView, ...]
    # What a player's seat stated that is usually the GM's to say, such as a Difficulty.
    claims: tuple[str, ...] = ()
    # Whether it is pinned to recaps, or omitted from them.
    billing: str = ""


@frozen
class Next:
    """The line that a bare `undo` or `redo` would take."""

    number: int
    line: str


@frozen
class History:
    """Actions in their corrected order, as of the record with this number."""

    number: int
    actions: tuple[Row, ...]
    undo: Next | None
    redo: Next | None


def history(
    campaign: Campaign,
    session: Sessions = None,
    *,
    scene: str | None = None,
    creature: str | None = None,
    kind: str | None = None,
    text: str | None = None,
    audience: Audience = "gm",
) -> History:
    """The latest session's actions. A filter searches every session, unless one is given."""
    if kind is not None and kind not in KINDS:
        raise NotUnderstood("unknown_word", f"`{kind}` is not a kind of action.", f"Choose from {', '.join(KINDS)}.")
    if session is None and any(wanted is not None for wanted in (scene, creature, kind, text)):
        session = "all"
    view = view_of(campaign)
    with view.steady():
        ids = None if creature is None else everything_named(view, creature, audience).keys()
        sessions = of_sessions(view, session, "history", audience, _findable, list[_Findable])
        rows = [
            one.row
            for found in sessions
            for one in found.value
            if (ids is None or not ids.isdisjoint(one.concerns))
            and (scene is None or (one.scene is not None and plain(scene) in one.scene))
            and kind in (None, one.row.kind)
            and (text is None or plain(text) in one.words)
        ]
        return view.read(lambda timeline: _history(timeline, rows, lens_for(audience)))


@frozen
class _Findable:
    """A row, with the ids that it `concerns`, and the plain words of its `scene` and of itself."""

    row: Row
    concerns: tuple[str, ...]
    scene: str | None
    words: str


def _findable(timeline: Timeline, span: Span, lens: Lens) -> list[_Findable]:
    found = []
    for step in steps_between(timeline, span.start, span.stop):
        row, scene = row_of(timeline, step, session=span.number, lens=lens), step.after.scene
        title = plain(lens.text(scene.title, scene.secret, step.after)) if scene else None
        found.append(_Findable(row, tuple(dict.fromkeys(_concerned(timeline, step.action))), title, _words_of(row)))
    return found


def recent(campaign: Campaign, count: int, audience: Audience) -> History:
    """The last few actions, whatever their sessions, for a live screen."""

    def read(timeline: Timeline) -> History:
        lens = lens_for(audience, timeline.head)
        end = len(timeline.order)
        steps = steps_between(timeline, max(end - count, 0), end)
        rows = [row_of(timeline, step, session=step.after.session, lens=lens) for step in steps]
        return _history(timeline, rows, lens)

    return view_of(campaign).read(read)


def _history(timeline: Timeline, rows: list[Row], lens: Lens) -> History:
    """The history of these rows, less those with no headline, which the audience may know nothing of."""
    return History(
        number=timeline.last,
        actions=tuple(row for row in rows if row.headline),
        undo=_next(timeline.next_undo()) if lens.gm else None,
        redo=_next(timeline.next_redo()) if lens.gm else None,
    )


def _next(record: StoredRecord | None) -> Next | None:
    return Next(record.number, record.line) if record else None


def row_of(timeline: Timeline, step: Step, *, session: int, lens: Lens) -> Row:
    """The row for one step."""
    action = step.action
    record = timeline.record(action.number)
    if action.stands:
        telling = tell(step, lens)
    elif lens.gm:
        telling = Telling(headline=action.said.line)
    else:
        telling = Telling()
    return Row(
        number=action.number,
        session=session,
        kind=kind_of(_last_events(timeline, action)),
        status=action.status if lens.gm else Standing.LIVE,
        headline=telling.headline,
        story=telling.story,
        changes=telling.changes,
        line=action.said.line if lens.gm else None,
        secret=lens.gm and action.said.secret,
        by=lens.seat_name(record.seat, step.before),
        time=record.time,
        follow_ups=tuple(_follow_ups(action)) if lens.gm else (),
        corrections=corrections_of(timeline, action) if lens.gm else (),
        claims=claims_in(timeline, action) if lens.gm else (),
        billing=action.said.billing if lens.gm else "",
    )


def _follow_ups(action: Revision) -> Iterator[FollowUpView]:
    for part in action.follow_ups:
        if part.struck:
            status = FollowUpStatus.STRUCK
        elif action.took_effect(part.number):
            status = FollowUpStatus.LIVE
        else:
            status = FollowUpStatus.DORMANT
        yield FollowUpView(part.number, part.said.line, status)


def _last_events(timeline: Timeline, action: Revision) -> tuple[e.Event, ...]:
    """An action's events or, if it was struck, those that it had when it last stood."""
    if action.events:
        return action.events
    stood = [version for version in timeline.versions(action.number) if version.stands]
    return stood[-1].events if stood else ()


def _concerned(timeline: Timeline, action: Revision) -> Iterator[str]:
    for event in _last_events(timeline, action):
        for field in _ID_FIELDS:
            value = getattr(event, field, None)
            yield from filter(None, value if isinstance(value, tuple) else (value,))


def _words_of(row: Row) -> str:
    texts = [row.headline, row.story, row.line or ""]
    texts += [follow_up.line for follow_up in row.follow_ups]
    texts += [correction.reason for correction in row.corrections]
    return plain("\n".join(texts))
